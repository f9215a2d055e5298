"""A SQLite file with a format version, numbered migrations and one writer."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import structlog

from buddy_shared.disk import disk_faults, is_out_of_room
from buddy_shared.errors import DiskFull, SetupError

log = structlog.get_logger()

T = TypeVar("T")


class Database:
    """Reads run at once on the event loop; writes wait for the disk on a thread.

    `migrations[n]` takes the file from format `n` to `n + 1`. A released one is never edited.
    """

    def __init__(self, path: Path, migrations: Sequence[str]) -> None:
        self._turn = threading.Lock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._writer = _connect(path)
            try:
                _migrate(self._writer, path, migrations)
                # A crash may have come between a delete and its `scrub`.
                with suppress(DiskFull):
                    self._empty_log()
            except BaseException:
                self._writer.close()
                raise
        except (sqlite3.DatabaseError, OSError) as error:
            # That may pass, and must not stop the other services.
            if is_out_of_room(error):
                raise DiskFull(f"Cannot open the store {path}: the disk is full.") from error
            raise SetupError(f"Cannot open the store {path}: {error}.") from error
        self._reader = _connect(path)

    def read(self, sql: str, *parameters: object) -> list[sqlite3.Row]:
        return self._reader.execute(sql, parameters).fetchall()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Make several reads see the same state. Do not `await` inside."""
        with self._reader:
            self._reader.execute("BEGIN")
            yield

    async def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` in one transaction, which is on disk when this returns."""

        def transact() -> T:
            with disk_faults(), self._turn, self._writer:
                self._writer.execute("BEGIN IMMEDIATE")
                return work(self._writer)

        return await asyncio.to_thread(transact)

    async def scrub(self) -> None:
        """Call this after deleting the user's words: the write-ahead log still holds them."""
        await asyncio.to_thread(self._empty_log)

    def close(self) -> None:
        with self._turn:
            self._reader.close()
            self._writer.close()

    def _empty_log(self) -> None:
        with disk_faults(), self._turn:
            busy, _, _ = self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if busy:
            log.warning("another program reads the store, so its log was not emptied")


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    return connection


def _migrate(connection: sqlite3.Connection, path: Path, migrations: Sequence[str]) -> None:
    (found,) = connection.execute("PRAGMA user_version").fetchone()
    if found > len(migrations):
        raise SetupError(
            f"{path} is in format {found}, from a newer Buddy; this one reads formats up to "
            f"{len(migrations)}. Upgrade Buddy. The file was not changed."
        )
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    # Deleted text is overwritten, not left in free pages.
    connection.execute("PRAGMA secure_delete = ON")
    for version, script in enumerate(migrations[found:], start=found + 1):
        connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {version}; COMMIT")
