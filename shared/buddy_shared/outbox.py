"""Events that are saved with the change they tell of, and published afterwards."""

import asyncio
import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Protocol, Self
from uuid import uuid4

from opentelemetry.propagate import inject
from pydantic import Field

from buddy_shared.contracts.base import Event, Model
from buddy_shared.errors import TooLargeError
from buddy_shared.sqlite import Database

# Part of the first migration of each store that has an outbox.
OUTBOX_TABLES = """
CREATE TABLE outbox (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    subject TEXT NOT NULL,
    body BLOB NOT NULL,
    trace TEXT NOT NULL
);
CREATE TABLE sequences (space TEXT PRIMARY KEY, last INTEGER NOT NULL);
CREATE TABLE receipt (one INTEGER PRIMARY KEY CHECK (one = 1), body TEXT NOT NULL);
"""

BATCH = 100
# The broker takes 1 MiB, headers included. A larger letter would hold up all behind it for good.
MAX_LETTER_BYTES = 1_000_000


@dataclass(frozen=True)
class Letter:
    """An event ready to send, with the trace of the request that caused it."""

    id: str
    subject: str
    body: bytes
    trace: dict[str, str]

    @classmethod
    def of(cls, event: Event) -> Self:
        trace: dict[str, str] = {}
        inject(trace)
        if len(body := event.model_dump_json().encode()) > MAX_LETTER_BYTES:
            raise TooLargeError("That is over 1 MB, and was not saved. Send it in smaller parts.")
        return cls(uuid4().hex, event.subject(), body, trace)


class Receipt(Model):
    """Where in its stream the broker put a letter. That of the last one shows any loss."""

    letter: str
    place: int
    at: datetime = Field(default_factory=lambda: datetime.now(UTC))


class Outbox(Protocol):
    async def next_letters(self) -> Sequence[Letter]:
        """Wait until there are unsent letters, and give the oldest."""

    async def mark_sent(self, letters: Sequence[Letter], receipt: Receipt) -> None:
        """Drop letters that `next_letters` gave. Another replica may have done so already."""

    async def receipt(self) -> Receipt | None:
        """Give the one that `mark_sent` was last given."""


class SqliteOutbox:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._written = asyncio.Event()

    async def commit(
        self, change: Callable[[sqlite3.Connection], object], events: Iterable[Event] = ()
    ) -> int:
        """Save a change and its events together, or neither. Give the last event's `seq`."""

        def both(db: sqlite3.Connection) -> int:
            change(db)
            return max((_post(db, event) for event in events), default=0)

        seq = await self._database.write(both)
        self._written.set()
        return seq

    async def next_letters(self) -> Sequence[Letter]:
        while True:
            self._written.clear()
            if rows := self._database.read("SELECT * FROM outbox ORDER BY position LIMIT ?", BATCH):
                return [
                    Letter(r["id"], r["subject"], r["body"], json.loads(r["trace"])) for r in rows
                ]
            await self._written.wait()

    async def mark_sent(self, letters: Sequence[Letter], receipt: Receipt) -> None:
        def change(db: sqlite3.Connection) -> None:
            db.executemany("DELETE FROM outbox WHERE id = ?", [(each.id,) for each in letters])
            db.execute("REPLACE INTO receipt VALUES (1, ?)", (receipt.model_dump_json(),))

        await self._database.write(change)

    async def receipt(self) -> Receipt | None:
        rows = self._database.read("SELECT body FROM receipt")
        return Receipt.model_validate_json(rows[0]["body"]) if rows else None

    def is_empty(self) -> bool:
        return not self._database.read("SELECT 1 FROM outbox LIMIT 1")


def _post(db: sqlite3.Connection, event: Event) -> int:
    db.execute(
        "INSERT INTO sequences VALUES (?, 1) ON CONFLICT (space) DO UPDATE SET last = last + 1",
        (event.space,),
    )
    (seq,) = db.execute("SELECT last FROM sequences WHERE space = ?", (event.space,)).fetchone()
    letter = Letter.of(event.model_copy(update={"seq": seq}))
    db.execute(
        "INSERT INTO outbox (id, subject, body, trace) VALUES (?, ?, ?, ?)",
        (letter.id, letter.subject, letter.body, json.dumps(letter.trace)),
    )
    return int(seq)
