"""Writes a download to a file, all of it or nothing."""

import os
from collections.abc import Iterable
from pathlib import Path
from tempfile import mkstemp

import httpx

from buddy_shared.errors import ConflictError, InvalidError, UnavailableError


def free_target(given: Path | None, name: str, *, force: bool) -> Path:
    """Give the file to write. `name` is for when a folder was given, or nothing."""
    place = given or Path()
    target = place / name if place.is_dir() else place
    if target.exists() and not (force and target.is_file()):
        raise ConflictError(f"{target} exists. Name another file, or replace it with --force.")
    return target


def write_whole(pieces: Iterable[bytes], target: Path) -> None:
    """Only its owner may read the file."""
    draft = None
    try:
        descriptor, draft = mkstemp(dir=target.parent, prefix=".buddy-", suffix=".part")
        with os.fdopen(descriptor, "wb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(target)
    except OSError as error:
        raise InvalidError(f"Cannot write {target}: {error.strerror}.") from error
    except httpx.TransportError as error:
        raise UnavailableError(
            f"Buddy broke off, so {target} was not written. Perhaps it stopped, or a document was "
            "deleted meanwhile. Try again."
        ) from error
    finally:
        if draft:
            Path(draft).unlink(missing_ok=True)
