"""Memories, their facts and their vectors on SQLite."""

import asyncio
import json
import sqlite3
from pathlib import Path

from buddy_retrieve.store.memory_port import Changes, Kept, Key, Mark
from buddy_retrieve.store.memory_rows import Row, vectors_of, with_facts
from buddy_shared.amendments import Amendments, memory_id_of
from buddy_shared.contracts.events import MemoriesEmbedded, MemoryAmended, SpaceForgotten
from buddy_shared.contracts.records import Fact, Memory, Study
from buddy_shared.holdings import HOLDING_TABLES, amend, amendments, claim, drop_amendments
from buddy_shared.holds import HOLDS_TABLE, drop_settings, rehold
from buddy_shared.sqlite import Database

# A row of `texts` is a memory or a fact to embed. A row of `facts` has one memory's.
MIGRATIONS = [
    HOLDING_TABLES
    + HOLDS_TABLE
    + """
    CREATE TABLE memories (
        n INTEGER PRIMARY KEY AUTOINCREMENT, space TEXT NOT NULL, id TEXT NOT NULL,
        key TEXT NOT NULL, body TEXT NOT NULL, UNIQUE (space, id)
    );
    CREATE INDEX memories_in_order ON memories (space, n);
    CREATE TABLE facts (
        space TEXT NOT NULL, memory TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (space, memory)
    );
    CREATE TABLE texts (
        n INTEGER PRIMARY KEY AUTOINCREMENT, space TEXT NOT NULL, memory TEXT NOT NULL,
        id TEXT NOT NULL, text TEXT NOT NULL, model TEXT, vector BLOB, UNIQUE (space, memory, id)
    );
    CREATE INDEX vectors_in_order ON texts (space, model, n);
    CREATE TABLE epochs (space TEXT PRIMARY KEY, epoch INTEGER NOT NULL)
    """,
]


class SqliteMemories:
    def __init__(self, path: Path) -> None:
        self._database = Database(path, MIGRATIONS)

    async def hold(
        self, space: str, holder: str, version: int, study: Study, *, imported: bool
    ) -> None:
        def change(db: sqlite3.Connection) -> bool:
            if not claim(db, space, holder, version):
                return False
            rows = _Rows(db, space)
            moved = rehold(db, space, holder, study.memories, rows.amendments, imported=imported)
            for memory, facts in with_facts(study):
                if memory.id not in moved.outranked:
                    rows.put(memory, facts)
            for memory_id, setting in moved.released.items():
                if setting and (found := rows.stored(memory_id)):
                    memory, facts = found.parsed()
                    rows.put(memory.within(setting), facts)
                else:
                    rows.remove(memory_id)
            return rows.finish()

        if await self._database.write(change):
            await self._database.scrub()

    async def amend(self, event: MemoryAmended) -> None:
        def change(db: sqlite3.Connection) -> None:
            amend(db, event)
            rows = _Rows(db, event.space)
            if found := rows.stored(memory_id_of(event.target)):
                rows.put(*found.parsed())
            rows.finish()

        await self._database.write(change)
        await self._database.scrub()

    async def drop_amendments(self, event: SpaceForgotten) -> None:
        await self._database.write(lambda db: drop_amendments(db, event))
        await self._database.scrub()

    async def put_vectors(self, event: MemoriesEmbedded) -> None:
        # Replacing the row gives it a new number, by which those who follow the store find it.
        sql = (
            "REPLACE INTO texts (space, memory, id, text, model, vector) "
            "SELECT space, memory, id, text, ?1, ?2 FROM texts "
            "WHERE space = ?3 AND memory = ?4 AND id = ?5 AND text = ?6 AND model IS NOT ?1"
        )
        rows = [
            (event.model, vector, event.space, memory_id_of(name), name, text)
            for name, text, vector in vectors_of(event)
        ]
        await self._database.write(lambda db: db.executemany(sql, rows))

    async def unembedded(
        self, space: str, model: str, *, holder: str | None = None, memory_id: str | None = None
    ) -> dict[str, str]:
        column, value = ("holder", holder) if holder else ("memory", memory_id)
        rows = self._database.read(
            "SELECT id, text FROM holds CROSS JOIN texts USING (space, memory) WHERE space = ? "
            f"AND {column if value else 'imported'} = ? AND model IS NOT ?",
            *(space, value or False, model),
        )
        return {row[0]: row[1] for row in rows}

    async def unembedded_spaces(self, model: str) -> list[str]:
        sql = (
            "SELECT DISTINCT space FROM holds JOIN texts USING (space, memory) "
            "WHERE NOT imported AND model IS NOT ?"
        )
        return [row[0] for row in self._database.read(sql, model)]

    async def changes(self, space: str, model: str, since: Mark) -> Changes:
        read = self._database.read
        with self._database.snapshot():
            epoch = next((r[0] for r in read("SELECT epoch FROM epochs WHERE space = ?", space)), 0)
            since = since if epoch == since.epoch else Mark(epoch)
            sql = "SELECT n, key FROM memories WHERE space = ? AND n > ? ORDER BY n"
            keys = read(sql, space, since.key)
            sql = "SELECT n, memory, vector FROM texts WHERE space = ? AND model = ? AND n > ?"
            vectors = read(f"{sql} ORDER BY n", space, model, since.vector)
        mark = Mark(
            epoch, keys[-1][0] if keys else since.key, vectors[-1][0] if vectors else since.vector
        )
        parsed = await asyncio.to_thread(_keys, keys) if keys else []
        return Changes(mark, parsed, [(row[1], row[2]) for row in vectors])

    async def get(self, space: str, memory_ids: list[str]) -> dict[str, Kept]:
        rows = self._database.read(
            "SELECT id, key, m.body, f.body, (SELECT max(holder) FROM holds h "
            "WHERE h.space = m.space AND h.memory = m.id AND imported) "
            "FROM memories m JOIN facts f ON f.space = m.space AND f.memory = m.id "
            "WHERE m.space = ? AND id IN (SELECT value FROM json_each(?))",
            *(space, json.dumps(memory_ids)),
        )
        return {name: Kept(*Row(*row).parsed(), holder or "") for name, *row, holder in rows}

    async def held_by(self, space: str, holder: str) -> list[str]:
        sql = (
            "SELECT memory FROM holds JOIN facts USING (space, memory) "
            "WHERE space = ? AND holder = ?"
        )
        return [row[0] for row in self._database.read(sql, space, holder)]

    def close(self) -> None:
        self._database.close()


def _keys(rows: list[sqlite3.Row]) -> list[Key]:
    return [Key.model_validate_json(row[1]) for row in rows]


class _Rows:
    """Writes one space's memories, as the owner's amendments leave them, in one transaction."""

    def __init__(self, db: sqlite3.Connection, space: str) -> None:
        self._db = db
        self._space = space
        self.amendments = Amendments(amendments(db, space))
        self._removed = False

    def stored(self, memory_id: str) -> Row | None:
        row = self._db.execute(
            "SELECT key, m.body, f.body FROM memories m JOIN facts f "
            "ON f.space = m.space AND f.memory = m.id WHERE m.space = ? AND id = ?",
            (self._space, memory_id),
        ).fetchone()
        return Row(*row) if row else None

    def put(self, memory: Memory, facts: list[Fact]) -> None:
        if not (amended := Row.amended(memory, facts, self.amendments)):
            self.remove(memory.id)
            drop_settings(self._db, self._space, memory.id)
            return
        row, texts = amended
        if (before := self.stored(memory.id)) == row:
            return
        db, of_it = self._db, (self._space, memory.id)
        db.execute("REPLACE INTO memories VALUES (NULL, ?, ?, ?, ?)", (*of_it, row.key, row.memory))
        db.execute("REPLACE INTO facts VALUES (?, ?, ?)", (*of_it, row.facts))
        if before:
            self._removed = True
            sql = "SELECT n, id, text FROM texts WHERE space = ? AND memory = ?"
            stale = [(n,) for n, name, text in db.execute(sql, of_it) if texts.get(name) != text]
            db.executemany("DELETE FROM texts WHERE n = ?", stale)
        db.executemany(
            "INSERT OR IGNORE INTO texts (space, memory, id, text) VALUES (?, ?, ?, ?)",
            ((*of_it, name, text) for name, text in texts.items()),
        )

    def remove(self, memory_id: str) -> None:
        of_it = (self._space, memory_id)
        gone = self._db.execute("DELETE FROM memories WHERE space = ? AND id = ?", of_it)
        self._removed |= gone.rowcount > 0
        for table in ("facts", "texts"):
            self._db.execute(f"DELETE FROM {table} WHERE space = ? AND memory = ?", of_it)

    def finish(self) -> bool:
        """Tell whether anything was removed or replaced, which starts a new epoch."""
        if self._removed:
            self._db.execute(
                "INSERT INTO epochs VALUES (?, 1) "
                "ON CONFLICT (space) DO UPDATE SET epoch = epoch + 1",
                (self._space,),
            )
        return self._removed
