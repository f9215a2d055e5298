"""The maps on SQLite. A deleted document leaves only its id and last generation."""

import json
import sqlite3
from pathlib import Path

from buddy_mindmap.store.port import Kept
from buddy_shared.contracts.events import DocumentEvent
from buddy_shared.contracts.mindmap import MindMap
from buddy_shared.sqlite import Database

MIGRATIONS = [
    """
    CREATE TABLE maps (
        space TEXT NOT NULL, document TEXT NOT NULL, kind TEXT NOT NULL,
        generation INTEGER NOT NULL, number INTEGER NOT NULL, body TEXT NOT NULL,
        PRIMARY KEY (space, document, kind)
    );
    CREATE TABLE tombstones (
        space TEXT NOT NULL, document TEXT NOT NULL, generation INTEGER NOT NULL,
        PRIMARY KEY (space, document)
    )
    """,
]
# The kind of a row that holds no map. Any other kind is a method.
REMARKS = "remarks"

PUT = """
    INSERT INTO maps SELECT :space, :document_id, :kind, :generation, :number, :body
    WHERE NOT EXISTS (
        SELECT 1 FROM tombstones
        WHERE space = :space AND document = :document_id AND generation >= :generation
    )
    ON CONFLICT DO UPDATE SET generation = :generation, number = :number, body = :body
    WHERE (generation, number) <= (:generation, :number)
"""
END = """
    INSERT INTO tombstones VALUES (?, ?, ?)
    ON CONFLICT DO UPDATE SET generation = max(generation, excluded.generation)
"""


class SqliteMaps:
    def __init__(self, path: Path) -> None:
        self._database = Database(path, MIGRATIONS)

    async def put(self, origin: DocumentEvent, mind_map: MindMap, number: int = 0) -> None:
        await self._put(origin, mind_map.method, mind_map.model_dump_json(), number)

    async def remark(self, origin: DocumentEvent, remarks: list[str]) -> None:
        await self._put(origin, REMARKS, json.dumps(remarks), 0)

    async def remove(self, origin: DocumentEvent) -> None:
        def change(db: sqlite3.Connection) -> None:
            ended = (origin.space, origin.document_id, origin.generation)
            db.execute(END, ended)
            db.execute(
                "DELETE FROM maps WHERE space = ? AND document = ? AND generation <= ?", ended
            )

        await self._database.write(change)
        await self._database.scrub()

    async def get(self, space: str, document_id: str) -> Kept:
        sql = "SELECT kind, generation, body FROM maps WHERE space = ? AND document = ?"
        rows = {row["kind"]: row for row in self._database.read(sql, space, document_id)}
        generation = max((row["generation"] for row in rows.values()), default=0)
        last = rows.pop(REMARKS, None)
        maps = {kind: MindMap.model_validate_json(row["body"]) for kind, row in rows.items()}
        is_current = last and last["generation"] == generation
        return Kept(generation, maps, json.loads(last["body"]) if last and is_current else None)

    def close(self) -> None:
        self._database.close()

    async def _put(self, origin: DocumentEvent, kind: str, body: str, number: int) -> None:
        row = origin.model_dump() | {"kind": kind, "body": body, "number": number}
        await self._database.write(lambda db: db.execute(PUT, row))
