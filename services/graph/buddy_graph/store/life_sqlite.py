"""Facts on SQLite."""

import asyncio
import json
import sqlite3
from pathlib import Path

from buddy_graph.store.life_port import Said, Statement
from buddy_shared.amendments import Amendments, memory_id_of
from buddy_shared.contracts.events import MemoryAmended, OwnerNamed, SpaceForgotten
from buddy_shared.contracts.memory import OWNER_HOLDER
from buddy_shared.holdings import HOLDING_TABLES, amend, amendments, claim, drop_amendments
from buddy_shared.sqlite import Database

MIGRATIONS = [
    HOLDING_TABLES
    + """
    CREATE TABLE facts (
        space TEXT NOT NULL, holder TEXT NOT NULL, id TEXT NOT NULL,
        memory TEXT NOT NULL, body TEXT NOT NULL,
        PRIMARY KEY (space, holder, id)
    );
    CREATE INDEX facts_of_memory ON facts (space, memory);
    CREATE TABLE spaces (
        space TEXT PRIMARY KEY, revision INTEGER NOT NULL DEFAULT 0,
        owner TEXT NOT NULL DEFAULT '[]', owner_seq INTEGER NOT NULL DEFAULT 0
    )
    """,
]
REVISE = (
    "INSERT INTO spaces (space, revision) VALUES (?, 1) "
    "ON CONFLICT (space) DO UPDATE SET revision = revision + 1"
)


class SqliteLife:
    def __init__(self, path: Path) -> None:
        self._database = Database(path, MIGRATIONS)

    async def hold(self, space: str, holder: str, version: int, held: list[Statement]) -> None:
        def change(db: sqlite3.Connection) -> int:
            if not claim(db, space, holder, version):
                return 0
            amended = Amendments(amendments(db, space))
            sql = "DELETE FROM facts WHERE space = ? AND holder = ?"
            removed = db.execute(sql, (space, holder)).rowcount
            rows = [
                (space, holder, each.fact.id, each.fact.memory_id, each.model_dump_json())
                for each in held
                if amended.fact(each.fact)
            ]
            db.executemany("REPLACE INTO facts VALUES (?, ?, ?, ?, ?)", rows)
            if removed or rows:
                db.execute(REVISE, (space,))
            return removed

        if await self._database.write(change):
            await self._database.scrub()

    async def amend(self, event: MemoryAmended) -> None:
        def change(db: sqlite3.Connection) -> None:
            amend(db, event)
            claim(db, event.space, event.target, event.seq)
            amended, memory = Amendments(amendments(db, event.space)), memory_id_of(event.target)
            sql = "SELECT rowid, body FROM facts WHERE space = ? AND memory = ?"
            for rowid, body in db.execute(sql, (event.space, memory)).fetchall():
                if not amended.fact(Statement.model_validate_json(body).fact):
                    db.execute("DELETE FROM facts WHERE rowid = ?", (rowid,))
            db.execute(REVISE, (event.space,))

        await self._database.write(change)
        await self._database.scrub()

    async def drop_amendments(self, event: SpaceForgotten) -> None:
        def change(db: sqlite3.Connection) -> None:
            drop_amendments(db, event)
            db.execute(REVISE, (event.space,))

        await self._database.write(change)
        await self._database.scrub()

    async def name_owner(self, event: OwnerNamed) -> None:
        def change(db: sqlite3.Connection) -> None:
            claim(db, event.space, OWNER_HOLDER, event.seq)
            db.execute(REVISE, (event.space,))
            db.execute(
                "UPDATE spaces SET owner = ?1, owner_seq = ?2 WHERE space = ?3 AND owner_seq < ?2",
                (json.dumps(event.names), event.seq, event.space),
            )

        await self._database.write(change)
        await self._database.scrub()

    async def version(self, space: str, holder: str) -> int:
        sql = "SELECT version FROM holders WHERE space = ? AND holder = ?"
        return next((row[0] for row in self._database.read(sql, space, holder)), 0)

    async def held_by(self, space: str, holder: str) -> list[str]:
        sql = "SELECT id FROM facts WHERE space = ? AND holder = ?"
        return [row[0] for row in self._database.read(sql, space, holder)]

    async def revision(self, space: str) -> int:
        sql = "SELECT revision FROM spaces WHERE space = ?"
        return next((row[0] for row in self._database.read(sql, space)), 0)

    async def said(self, space: str) -> Said:
        read = self._database.read
        with self._database.snapshot():
            rows = read("SELECT min(body) FROM facts WHERE space = ? GROUP BY id", space)
            texts = read("SELECT target, text FROM amendments WHERE space = ? ORDER BY seq", space)
            owner = read("SELECT owner FROM spaces WHERE space = ?", space)
        statements = await asyncio.to_thread(
            lambda: [Statement.model_validate_json(row[0]) for row in rows]
        )
        names = json.loads(owner[0][0]) if owner else []
        return Said(statements, {row["target"]: row["text"] for row in texts}, names)

    def close(self) -> None:
        self._database.close()
