"""Memories, what was observed in them, and the reader's events, on SQLite."""

import asyncio
import json
import sqlite3
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import get_args

from buddy_profile.coverage import Tally
from buddy_profile.entries import Source, source_of
from buddy_profile.observations import Observation
from buddy_profile.store.port import Change, Kept, ReadingEvent
from buddy_shared.amendments import Amendments, memory_id_of
from buddy_shared.contracts import events
from buddy_shared.contracts.memory import OWNER_HOLDER
from buddy_shared.contracts.records import Memory
from buddy_shared.holdings import HOLDING_TABLES, amend, amendments, claim, drop_amendments
from buddy_shared.holds import HOLDS_TABLE, drop_settings, rehold
from buddy_shared.sqlite import Database

# A row of `ends` has the last generation of a document that was deleted or, with no document,
# the `seq` at which the journal was last replayed.
MIGRATIONS = [
    HOLDING_TABLES
    + HOLDS_TABLE
    + """
    CREATE TABLE memories (
        n INTEGER PRIMARY KEY AUTOINCREMENT, space TEXT NOT NULL, id TEXT NOT NULL,
        kind TEXT NOT NULL, source TEXT NOT NULL, day TEXT NOT NULL, body TEXT NOT NULL,
        method TEXT, observation TEXT, UNIQUE (space, id)
    );
    CREATE INDEX memories_by_day ON memories (space, kind, source, day);
    CREATE TABLE owners (space TEXT PRIMARY KEY, names TEXT NOT NULL);
    CREATE TABLE reading (
        space TEXT NOT NULL, id TEXT NOT NULL, document TEXT NOT NULL, generation INTEGER NOT NULL,
        seq INTEGER NOT NULL, topic TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (space, id)
    );
    CREATE TABLE ends (
        space TEXT NOT NULL, document TEXT NOT NULL, at INTEGER NOT NULL,
        PRIMARY KEY (space, document)
    )
    """,
]
END = "INSERT INTO ends VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET at = max(at, excluded.at)"
REMOVE = "DELETE FROM memories WHERE space = ? AND id = ?"
BY_TOPIC: dict[str, type[ReadingEvent]] = {each.topic: each for each in get_args(ReadingEvent)}


class SqliteProfiles:
    def __init__(self, path: Path) -> None:
        self._database = Database(path, MIGRATIONS)

    async def hold(
        self, space: str, holder: str, version: int, held: Sequence[Memory], *, imported: bool
    ) -> Change:
        def change(db: sqlite3.Connection) -> Change:
            if not claim(db, space, holder, version):
                return Change(happened=False, erased=False)
            amended = Amendments(amendments(db, space))
            moved = rehold(db, space, holder, held, amended, imported=imported)
            for memory in held:
                if memory.id not in moved.outranked:
                    _put(db, space, memory, amended)
            for memory_id, setting in moved.released.items():
                if setting and (body := _body(db, space, memory_id)):
                    _put(db, space, Memory.model_validate_json(body).within(setting), amended)
                else:
                    db.execute(REMOVE, (space, memory_id))
            return Change(happened=bool(moved.released or held), erased=bool(moved.released))

        made = await self._database.write(change)
        if made.erased:
            await self._database.scrub()
        return made

    async def amend(self, event: events.MemoryAmended) -> None:
        def change(db: sqlite3.Connection) -> None:
            amend(db, event)
            if body := _body(db, event.space, memory_id_of(event.target)):
                amended = Amendments(amendments(db, event.space))
                _put(db, event.space, Memory.model_validate_json(body), amended)

        await self._database.write(change)
        await self._database.scrub()

    async def drop_amendments(self, event: events.SpaceForgotten) -> None:
        await self._database.write(lambda db: drop_amendments(db, event))
        await self._database.scrub()

    async def name_owner(self, event: events.OwnerNamed) -> None:
        def change(db: sqlite3.Connection) -> None:
            if claim(db, event.space, OWNER_HOLDER, event.seq):
                sql = "REPLACE INTO owners VALUES (?, ?)"
                db.execute(sql, (event.space, json.dumps(event.names)))

        await self._database.write(change)
        await self._database.scrub()

    async def put_reading(self, event: ReadingEvent) -> None:
        sql = (
            "REPLACE INTO reading SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7 "
            "WHERE NOT EXISTS (SELECT 1 FROM reading WHERE space = ?1 AND id = ?2 AND seq >= ?5) "
            "AND NOT EXISTS (SELECT 1 FROM ends WHERE space = ?1 "
            "AND (document = ?3 AND at >= ?4 OR document = '' AND at > ?5))"
        )
        row = (event.space, event.id, event.document_id, event.generation, event.seq, event.topic)
        await self._database.write(lambda db: db.execute(sql, (*row, event.model_dump_json())))

    async def forget_reader(self, replay: events.JournalReplayed) -> None:
        def change(db: sqlite3.Connection) -> None:
            db.execute(END, (replay.space, "", replay.seq))
            db.execute(
                "DELETE FROM reading WHERE space = ? AND seq < ?", (replay.space, replay.seq)
            )

        await self._database.write(change)

    async def remove(self, deleted: events.DocumentDeleted) -> None:
        space, document_id = deleted.space, deleted.document_id

        def change(db: sqlite3.Connection) -> None:
            ended = (space, document_id, deleted.generation)
            db.execute(END, ended)
            sql = "DELETE FROM reading WHERE space = ? AND document = ? AND generation <= ?"
            db.execute(sql, ended)

        await self._database.write(change)
        await self.hold(space, document_id, deleted.version_held, [], imported=True)
        await self._database.scrub()

    async def put_observations(self, method: str, by_row: Mapping[int, Observation]) -> None:
        sql = "UPDATE memories SET method = ?, observation = ? WHERE n = ?"
        rows = ((method, o.model_dump_json(exclude_defaults=True), n) for n, o in by_row.items())
        await self._database.write(lambda db: db.executemany(sql, rows))

    async def owner(self, space: str) -> list[str]:
        found = self._database.read("SELECT names FROM owners WHERE space = ?", space)
        return [name for row in found for name in json.loads(row[0])]

    async def tally(self, space: str) -> Tally:
        sql = "SELECT kind, source, day, count(*) FROM memories WHERE space = ? GROUP BY 1, 2, 3"
        tally: defaultdict[Source, dict[date, int]] = defaultdict(dict)
        for kind, source, day, count in self._database.read(sql, space):
            tally[Source(kind, source)][date.fromisoformat(day)] = count
        return dict(tally)

    async def rows(
        self, space: str, source: Source, first: date, last: date
    ) -> list[tuple[date, int]]:
        found = self._database.read(
            "SELECT day, n FROM memories "
            "WHERE space = ? AND kind = ? AND source = ? AND day BETWEEN ? AND ?",
            *(space, *source, first.isoformat(), last.isoformat()),
        )
        return [(date.fromisoformat(day), n) for day, n in found]

    async def get(self, rows: Sequence[int], method: str) -> list[Kept]:
        found = self._database.read(
            "SELECT n, body, (SELECT max(holder) FROM holds h WHERE h.space = m.space "
            "AND h.memory = m.id AND imported = 1), CASE method WHEN ? THEN observation END "
            "FROM memories m WHERE n IN (SELECT value FROM json_each(?))",
            *(method, json.dumps(list(rows))),
        )
        return await asyncio.to_thread(lambda: [_kept(*row) for row in found])

    async def reading(self, space: str) -> list[ReadingEvent]:
        found = self._database.read("SELECT topic, body FROM reading WHERE space = ?", space)
        parsed = (BY_TOPIC[topic].model_validate_json(body) for topic, body in found)
        return await asyncio.to_thread(lambda: sorted(parsed, key=lambda e: (e.at, e.seq)))

    def close(self) -> None:
        self._database.close()


def _kept(row: int, body: str, holder: str | None, observed: str | None) -> Kept:
    observation = Observation.model_validate_json(observed) if observed else None
    return Kept(row, Memory.model_validate_json(body), holder or "", observation)


def _body(db: sqlite3.Connection, space: str, memory_id: str) -> str | None:
    sql = "SELECT body FROM memories WHERE space = ? AND id = ?"
    return next((row[0] for row in db.execute(sql, (space, memory_id)).fetchall()), None)


def _put(db: sqlite3.Connection, space: str, original: Memory, amended: Amendments) -> None:
    if not (memory := amended.memory(original)):
        db.execute(REMOVE, (space, original.id))
        drop_settings(db, space, original.id)
    elif (body := memory.model_dump_json()) != _body(db, space, memory.id):
        db.execute(
            "REPLACE INTO memories VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL, NULL)",
            (
                space,
                memory.id,
                *source_of(memory.record),
                memory.record.ts.date().isoformat(),
                body,
            ),
        )
