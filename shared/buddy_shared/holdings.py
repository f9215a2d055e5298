"""The SQLite tables that keep a derived store of memories right, whatever order events come in."""

import sqlite3

from buddy_shared.amendments import memory_id_of
from buddy_shared.contracts.events import MemoryAmended, SpaceForgotten
from buddy_shared.contracts.memory import FORGETTING_HOLDER

# A holder is an import or a record of the journal. An amendment with no text is a forgetting.
HOLDING_TABLES = """
    CREATE TABLE holders (
        space TEXT NOT NULL, holder TEXT NOT NULL, version INTEGER NOT NULL,
        PRIMARY KEY (space, holder)
    );
    CREATE TABLE amendments (
        space TEXT NOT NULL, target TEXT NOT NULL, seq INTEGER NOT NULL, text TEXT,
        PRIMARY KEY (space, target)
    );
"""


def claim(db: sqlite3.Connection, space: str, holder: str, version: int) -> bool:
    """Record a holder's version, and tell whether it is newer than any before."""
    sql = (
        "INSERT INTO holders VALUES (?, ?, ?) ON CONFLICT (space, holder) "
        "DO UPDATE SET version = excluded.version WHERE version < excluded.version"
    )
    return db.execute(sql, (space, holder, version)).rowcount > 0


def amend(db: sqlite3.Connection, event: MemoryAmended) -> None:
    """Nothing undoes a forgetting, and a forgotten memory takes its corrections with it."""
    sql = "SELECT 1 FROM holders WHERE space = ? AND holder = ? AND version > ?"
    if db.execute(sql, (event.space, FORGETTING_HOLDER, event.seq)).fetchall():
        return
    db.execute(
        "INSERT INTO amendments VALUES (?, ?, ?, ?) ON CONFLICT (space, target) "
        "DO UPDATE SET seq = max(seq, excluded.seq), text = excluded.text "
        "WHERE excluded.text IS NULL OR (text IS NOT NULL AND seq < excluded.seq)",
        (event.space, event.target, event.seq, event.text),
    )
    db.execute(
        "DELETE FROM amendments WHERE space = ?1 AND target LIKE ?2 || '-%' "
        "AND EXISTS (SELECT 1 FROM amendments WHERE space = ?1 AND target = ?2)",
        (event.space, memory_id_of(event.target)),
    )


def drop_amendments(db: sqlite3.Connection, event: SpaceForgotten) -> None:
    claim(db, event.space, FORGETTING_HOLDER, event.seq)
    db.execute("DELETE FROM amendments WHERE space = ? AND seq < ?", (event.space, event.seq))


def amendments(db: sqlite3.Connection, space: str) -> dict[str, str | None]:
    sql = "SELECT target, text FROM amendments WHERE space = ? ORDER BY seq"
    return {row[0]: row[1] for row in db.execute(sql, (space,))}
