"""The catalogue on SQLite. A deleted document leaves only its id and last generation."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

from buddy_ingest.entry import Entry
from buddy_shared.contracts.base import Event
from buddy_shared.contracts.events import DocumentDeleted, EnrichmentAccepted
from buddy_shared.contracts.spaces import Written
from buddy_shared.outbox import OUTBOX_TABLES, SqliteOutbox
from buddy_shared.sqlite import Database

MIGRATIONS = [
    OUTBOX_TABLES
    + """
    CREATE TABLE documents (
        space TEXT NOT NULL,
        id TEXT NOT NULL,
        generation INTEGER NOT NULL,
        entry TEXT,
        PRIMARY KEY (space, id)
    );
    CREATE TABLE accepted (
        space TEXT NOT NULL, document TEXT NOT NULL, key TEXT NOT NULL,
        model TEXT NOT NULL, body TEXT NOT NULL,
        PRIMARY KEY (space, document, key)
    )
    """,
]
PUT = "REPLACE INTO documents VALUES (?, ?, ?, ?)"
ACCEPT = "REPLACE INTO accepted VALUES (?, ?, ?, ?, ?)"


class Catalogue:
    def __init__(self, path: Path) -> None:
        self._database = Database(path, MIGRATIONS)
        self.outbox = SqliteOutbox(self._database)

    def get(self, space: str, document_id: str) -> Entry | None:
        found = self._entries("space = ? AND id = ?", space, document_id)
        return found[0] if found else None

    def in_space(self, space: str) -> list[Entry]:
        return sorted(self._entries("space = ?", space), key=lambda entry: entry.added_at)

    def spaces(self) -> list[str]:
        sql = "SELECT DISTINCT space FROM documents WHERE entry IS NOT NULL ORDER BY space"
        return [row["space"] for row in self._database.read(sql)]

    def everything(self) -> list[Entry]:
        return self._entries("TRUE")

    def last_generation(self, space: str, document_id: str) -> int:
        rows = self._database.read(
            "SELECT generation FROM documents WHERE space = ? AND id = ?", space, document_id
        )
        return int(rows[0]["generation"]) if rows else 0

    def deletes(self) -> list[DocumentDeleted]:
        """Give the event that ended each deleted document, in any space."""
        sql = "SELECT space, id AS document_id, generation FROM documents WHERE entry IS NULL"
        return [DocumentDeleted(**row) for row in self._database.read(sql)]

    async def save(self, entry: Entry, *events: Event) -> None:
        await self.save_all([entry], events)

    async def save_all(self, entries: Sequence[Entry], events: Sequence[Event]) -> None:
        rows = [(e.space, e.id, e.generation, e.model_dump_json()) for e in entries]
        await self.outbox.commit(lambda db: db.executemany(PUT, rows), events)

    async def restore(self, entry: Entry, written: Sequence[Written], *events: Event) -> None:
        def change(db: sqlite3.Connection) -> None:
            db.execute(PUT, (entry.space, entry.id, entry.generation, entry.model_dump_json()))
            rows = [(entry.space, entry.id, each.key, each.model, each.body) for each in written]
            db.executemany(ACCEPT, rows)

        await self.outbox.commit(change, events)

    async def remove(self, entry: Entry, *events: Event) -> None:
        await self.remove_all([entry], events)

    async def remove_all(self, entries: Sequence[Entry], events: Sequence[Event]) -> None:
        def change(db: sqlite3.Connection) -> None:
            for entry in entries:
                document = (entry.space, entry.id)
                db.execute(PUT, (*document, entry.generation, None))
                db.execute("DELETE FROM accepted WHERE space = ? AND document = ?", document)

        await self.outbox.commit(change, events)
        await self._database.scrub()

    async def accept(self, event: EnrichmentAccepted) -> None:
        row = (event.space, event.document_id, event.key, event.model, event.body)
        await self.outbox.commit(lambda db: db.execute(ACCEPT, row), [event])

    def accepted(self, entry: Entry) -> list[EnrichmentAccepted]:
        """Give all that models have made of a document, as events of its present generation."""
        rows = self._database.read(
            "SELECT key, model, body FROM accepted WHERE space = ? AND document = ? ORDER BY rowid",
            *(entry.space, entry.id),
        )
        return [entry.event(EnrichmentAccepted, **row) for row in rows]

    def close(self) -> None:
        self._database.close()

    def _entries(self, where: str, *parameters: str) -> list[Entry]:
        sql = f"SELECT entry FROM documents WHERE entry IS NOT NULL AND {where}"
        return [Entry.model_validate_json(row[0]) for row in self._database.read(sql, *parameters)]
