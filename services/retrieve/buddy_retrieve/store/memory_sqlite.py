"""Memories, their facts and their vectors on SQLite."""

import asyncio
import json
import sqlite3
from collections import defaultdict
from pathlib import Path

from pydantic import TypeAdapter

from buddy_retrieve.memory.keys import key_of, texts_to_embed
from buddy_retrieve.store.memory_port import Changes, Kept, Key, Mark
from buddy_shared.amendments import Amendments, memory_id_of
from buddy_shared.contracts.events import MemoriesEmbedded, MemoryAmended
from buddy_shared.contracts.records import Fact, Memory, Study
from buddy_shared.holdings import HOLDING_TABLES, amend, amendments, claim
from buddy_shared.sqlite import Database

# A row of `texts` is a memory or a fact to embed. A row of `facts` has one memory's.
MIGRATIONS = [
    HOLDING_TABLES
    + """
    CREATE TABLE memories (
        n INTEGER PRIMARY KEY AUTOINCREMENT, space TEXT NOT NULL, id TEXT NOT NULL,
        key TEXT NOT NULL, body TEXT NOT NULL, UNIQUE (space, id)
    );
    CREATE INDEX memories_in_order ON memories (space, n);
    CREATE TABLE facts (
        space TEXT NOT NULL, memory TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (space, memory)
    );
    CREATE TABLE holds (
        space TEXT NOT NULL, holder TEXT NOT NULL, memory TEXT NOT NULL, imported INTEGER NOT NULL,
        PRIMARY KEY (space, holder, memory)
    );
    CREATE INDEX holds_of_memory ON holds (space, memory);
    CREATE TABLE texts (
        n INTEGER PRIMARY KEY AUTOINCREMENT, space TEXT NOT NULL, memory TEXT NOT NULL,
        id TEXT NOT NULL, text TEXT NOT NULL, model TEXT, vector BLOB, UNIQUE (space, memory, id)
    );
    CREATE INDEX vectors_in_order ON texts (space, model, n);
    CREATE TABLE epochs (space TEXT PRIMARY KEY, epoch INTEGER NOT NULL)
    """,
]
_FACTS = TypeAdapter(list[Fact])


class SqliteMemories:
    def __init__(self, path: Path) -> None:
        self._database = Database(path, MIGRATIONS)

    async def hold(
        self, space: str, holder: str, version: int, study: Study, *, imported: bool
    ) -> None:
        def change(db: sqlite3.Connection) -> bool:
            if not claim(db, space, holder, version):
                return False
            rows, facts = _Rows(db, space), defaultdict(list)
            for fact in study.facts:
                facts[fact.memory_id].append(fact)
            sql = "SELECT memory FROM holds WHERE space = ? AND holder = ?"
            before = [row[0] for row in db.execute(sql, (space, holder))]
            db.execute("DELETE FROM holds WHERE space = ? AND holder = ?", (space, holder))
            db.executemany(
                "REPLACE INTO holds VALUES (?, ?, ?, ?)",
                ((space, holder, each.id, imported) for each in study.memories),
            )
            for memory in study.memories:
                rows.put(memory, facts[memory.id])
            for memory_id in before:
                sql = "SELECT 1 FROM holds WHERE space = ? AND memory = ?"
                if not db.execute(sql, (space, memory_id)).fetchone():
                    rows.remove(memory_id)
            return rows.finish()

        if await self._database.write(change):
            await self._database.scrub()

    async def amend(self, event: MemoryAmended) -> None:
        def change(db: sqlite3.Connection) -> None:
            amend(db, event)
            rows = _Rows(db, event.space)
            if found := rows.stored(memory_id_of(event.target)):
                rows.put(Memory.model_validate_json(found[1]), _FACTS.validate_json(found[2]))
            rows.finish()

        await self._database.write(change)
        await self._database.scrub()

    async def put_vectors(self, event: MemoriesEmbedded) -> None:
        size = len(event.vectors) // (len(event.texts) or 1)
        # Replacing the row gives it a new number, by which those who follow the store find it.
        sql = (
            "REPLACE INTO texts (space, memory, id, text, model, vector) "
            "SELECT space, memory, id, text, ?1, ?2 FROM texts "
            "WHERE space = ?3 AND memory = ?4 AND id = ?5 AND text = ?6 AND model IS NOT ?1"
        )
        rows = [
            (
                event.model,
                event.vectors[n * size : (n + 1) * size],
                event.space,
                memory_id_of(name),
                name,
                text,
            )
            for n, (name, text) in enumerate(event.texts.items())
        ]
        await self._database.write(lambda db: db.executemany(sql, rows))

    async def unembedded(
        self, space: str, model: str, *, holder: str | None = None, memory_id: str | None = None
    ) -> dict[str, str]:
        column, value = ("holder", holder) if holder else ("memory", memory_id)
        rows = self._database.read(
            "SELECT id, text FROM holds JOIN texts USING (space, memory) WHERE space = ? "
            f"AND {column if value else 'imported'} = ? AND model IS NOT ?",
            *(space, value or False, model),
        )
        return {row[0]: row[1] for row in rows}

    async def spaces(self) -> list[str]:
        return [row[0] for row in self._database.read("SELECT DISTINCT space FROM holders")]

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
            "SELECT id, m.body, f.body, (SELECT max(holder) FROM holds h "
            "WHERE h.space = m.space AND h.memory = m.id AND imported) "
            "FROM memories m JOIN facts f ON f.space = m.space AND f.memory = m.id "
            "WHERE m.space = ? AND id IN (SELECT value FROM json_each(?))",
            *(space, json.dumps(memory_ids)),
        )
        return {
            name: Kept(Memory.model_validate_json(body), _FACTS.validate_json(facts), holder or "")
            for name, body, facts, holder in rows
        }

    async def held_by(self, space: str, holder: str) -> list[str]:
        sql = "SELECT memory FROM holds WHERE space = ? AND holder = ?"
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
        self._amendments = Amendments(amendments(db, space))
        self._removed = False

    def stored(self, memory_id: str) -> tuple[str, str, str] | None:
        row = self._db.execute(
            "SELECT key, m.body, f.body FROM memories m JOIN facts f "
            "ON f.space = m.space AND f.memory = m.id WHERE m.space = ? AND id = ?",
            (self._space, memory_id),
        ).fetchone()
        return (row[0], row[1], row[2]) if row else None

    def put(self, original: Memory, extracted: list[Fact]) -> None:
        if not (memory := self._amendments.memory(original)):
            self.remove(original.id)
            return
        facts = [fact for each in extracted if (fact := self._amendments.fact(each))]
        row = (
            key_of(memory, facts).model_dump_json(),
            memory.model_dump_json(),
            _FACTS.dump_json(facts).decode(),
        )
        if (before := self.stored(memory.id)) == row:
            return
        db, of_it, texts = self._db, (self._space, memory.id), texts_to_embed(memory, facts)
        db.execute("REPLACE INTO memories VALUES (NULL, ?, ?, ?, ?)", (*of_it, *row[:2]))
        db.execute("REPLACE INTO facts VALUES (?, ?, ?)", (*of_it, row[2]))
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
