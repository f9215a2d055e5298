"""The journal on SQLite: one table of records, each holding its model as JSON."""

import asyncio
import sqlite3
from collections.abc import Sequence
from pathlib import Path

from buddy_chat.records import MessageRecord, Record
from buddy_chat.store.parsing import parse
from buddy_chat.store.port import R, filed_at
from buddy_shared.contracts.base import Event
from buddy_shared.errors import no_document
from buddy_shared.outbox import OUTBOX_TABLES, SqliteOutbox
from buddy_shared.sqlite import Database
from buddy_shared.turns import Turns

MIGRATIONS = [
    OUTBOX_TABLES
    + """
    CREATE TABLE records (
        position INTEGER PRIMARY KEY,
        space TEXT NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL,
        document TEXT NOT NULL, generation INTEGER NOT NULL, session TEXT NOT NULL,
        at REAL NOT NULL, body TEXT NOT NULL,
        UNIQUE (space, kind, id)
    );
    CREATE INDEX records_of_space ON records (space, kind, at);
    CREATE INDEX records_of_document ON records (space, document, kind, at);
    CREATE INDEX records_of_session ON records (space, session, kind, at);
    CREATE TABLE tombstones (
        space TEXT NOT NULL, document TEXT NOT NULL, generation INTEGER NOT NULL,
        PRIMARY KEY (space, document, generation)
    )
    """,
]
SEAL = "REPLACE INTO tombstones VALUES (?, ?, ?)"


class SqliteJournal:
    def __init__(self, path: Path) -> None:
        self._database = Database(path, MIGRATIONS)
        self.outbox = SqliteOutbox(self._database)
        self._turns = Turns()

    def revising(self, space: str, part: str = "") -> asyncio.Lock:
        return self._turns.at(space, part)

    async def commit(
        self,
        save: Sequence[Record] = (),
        *,
        remove: Sequence[Record] = (),
        events: Sequence[Event] = (),
    ) -> int:
        def change(db: sqlite3.Connection) -> None:
            for record in save:
                _save(db, record)
            db.executemany(
                "DELETE FROM records WHERE space = ? AND kind = ? AND id = ?",
                [(record.space, record.kind, record.id) for record in remove],
            )

        # A message is saved again to take a deleted quote out of it.
        messages = (each for each in save if isinstance(each, MessageRecord))
        rewritten = [await self.get(MessageRecord, each.space, each.id) for each in messages]
        seq = await self.outbox.commit(change, events)
        if remove or any(rewritten):
            await self._database.scrub()
        return seq

    async def get(self, kind: type[R], space: str, record_id: str) -> R | None:
        sql = "SELECT body FROM records WHERE space = ? AND kind = ? AND id = ?"
        rows = self._database.read(sql, space, kind.kind, record_id)
        return kind.model_validate_json(rows[0]["body"]) if rows else None

    async def find(
        self,
        kind: type[R],
        space: str,
        *,
        document_id: str | None = None,
        session_id: str | None = None,
        last: int | None = None,
    ) -> list[R]:
        given = {"space": space, "kind": kind.kind, "document": document_id, "session": session_id}
        wanted = {column: value for column, value in given.items() if value is not None}
        where = " AND ".join(f"{column} = ?" for column in wanted)
        rows = self._database.read(
            f"SELECT body FROM records WHERE {where} ORDER BY at DESC, position DESC LIMIT ?",
            *wanted.values(),
            -1 if last is None else last,
        )
        return [parse(kind, row[0]) for row in reversed(rows)]

    async def spaces(self) -> list[str]:
        return [row["space"] for row in self._database.read("SELECT DISTINCT space FROM records")]

    async def seal(self, space: str, document_id: str, generation: int) -> None:
        await self._database.write(lambda db: db.execute(SEAL, (space, document_id, generation)))

    async def forget(self, space: str, document_id: str, generation: int) -> None:
        def change(db: sqlite3.Connection) -> None:
            ended = (space, document_id, generation)
            db.execute(SEAL, ended)
            db.execute(
                "DELETE FROM records WHERE space = ? AND document = ? AND generation <= ?", ended
            )

        await self._database.write(change)
        await self._database.scrub()

    def close(self) -> None:
        self._database.close()


def _save(db: sqlite3.Connection, record: Record) -> None:
    owner = (record.space, record.document_id, record.generation)
    if db.execute(
        "SELECT 1 FROM tombstones WHERE space = ? AND document = ? AND generation >= ? "
        "AND NOT EXISTS (SELECT 1 FROM records WHERE space = ? AND kind = ? AND id = ?)",
        (*owner, record.space, record.kind, record.id),
    ).fetchone():
        raise no_document(record.space, record.document_id)
    db.execute(
        "INSERT INTO records (space, document, generation, kind, id, session, at, body) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?) "
        "ON CONFLICT (space, kind, id) "
        "DO UPDATE SET at = min(at, excluded.at), body = excluded.body",
        (
            *owner,
            *(record.kind, record.id, record.session_id),
            *(filed_at(record), record.model_dump_json()),
        ),
    )
