"""Writes a download to a file, all of it or nothing."""

import os
from collections.abc import Iterable
from pathlib import Path
from tempfile import mkstemp

import httpx

from buddy_shared.errors import InvalidError, UnavailableError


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
