"""The catalogue on SQLite. A deleted document leaves only its id and last generation."""

from collections.abc import Sequence
from pathlib import Path

from buddy_ingest.entry import Entry
from buddy_shared.contracts.base import Event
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
    )
    """,
]


class Catalogue:
    def __init__(self, path: Path) -> None:
        self._database = Database(path, MIGRATIONS)
        self.outbox = SqliteOutbox(self._database)

    def get(self, space: str, document_id: str) -> Entry | None:
        found = self._entries("space = ? AND id = ?", space, document_id)
        return found[0] if found else None

    def in_space(self, space: str) -> list[Entry]:
        return sorted(self._entries("space = ?", space), key=lambda entry: entry.added_at)

    def everything(self) -> list[Entry]:
        return self._entries("TRUE")

    def last_generation(self, space: str, document_id: str) -> int:
        rows = self._database.read(
            "SELECT generation FROM documents WHERE space = ? AND id = ?", space, document_id
        )
        return int(rows[0]["generation"]) if rows else 0

    def deleted(self, space: str) -> dict[str, int]:
        """Give the last generation of each deleted document."""
        sql = "SELECT id, generation FROM documents WHERE space = ? AND entry IS NULL"
        return {row["id"]: row["generation"] for row in self._database.read(sql, space)}

    async def save(self, entry: Entry, *events: Event) -> None:
        await self.save_all([entry], events)

    async def save_all(self, entries: Sequence[Entry], events: Sequence[Event]) -> None:
        await self._put([(entry, entry.model_dump_json()) for entry in entries], events)

    async def remove(self, entry: Entry, *events: Event) -> None:
        await self._put([(entry, None)], events)
        await self._database.scrub()

    def close(self) -> None:
        self._database.close()

    async def _put(
        self, bodies: Sequence[tuple[Entry, str | None]], events: Sequence[Event]
    ) -> None:
        rows = [(entry.space, entry.id, entry.generation, body) for entry, body in bodies]
        await self.outbox.commit(
            lambda db: db.executemany("REPLACE INTO documents VALUES (?, ?, ?, ?)", rows), events
        )

    def _entries(self, where: str, *parameters: str) -> list[Entry]:
        sql = f"SELECT entry FROM documents WHERE entry IS NOT NULL AND {where}"
        return [Entry.model_validate_json(row[0]) for row in self._database.read(sql, *parameters)]
