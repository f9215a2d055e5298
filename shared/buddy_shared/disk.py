"""Room on the disk: a refusal before it runs out, and one error for all the ways that it can."""

import errno
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from buddy_shared.errors import DiskFull

MEGABYTE = 1_000_000
REMEDY = "Free some room, or delete a document."
# SQLite says the second when it cannot grow the index of its log.
_SQLITE_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)


def free_bytes(folder: Path) -> int:
    """The folder need not exist yet."""
    return shutil.disk_usage(next(p for p in (folder, *folder.parents) if p.exists())).free


def require_room(folder: Path, keep_mb: float, wanted_bytes: int = 0) -> None:
    if (free := free_bytes(folder)) - wanted_bytes < keep_mb * MEGABYTE:
        needs = f" This needs about {-(-wanted_bytes // MEGABYTE)} MB." if wanted_bytes else ""
        raise DiskFull(
            f"The disk is nearly full: {free // MEGABYTE} MB are free, and Buddy keeps some for "
            f"notes and deletes (BUDDY_MIN_FREE_MB).{needs} {REMEDY}"
        )


def is_out_of_room(error: BaseException | None) -> bool:
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorcode", None) in _SQLITE_CODES
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def disk_full() -> DiskFull:
    return DiskFull(f"The disk is full, so this was not saved. {REMEDY}")


@contextmanager
def disk_faults() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if is_out_of_room(error):
            raise disk_full() from error
        raise
