"""Which imports and journal records hold each memory, for the SQLite stores that keep memories.

Two exports may give one record other tags, or another place in its conversation. The setting shown
is that of the holder with the greatest name, so it depends on no order and goes with its file.
"""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass

from buddy_shared.amendments import Amendments
from buddy_shared.contracts.records import Memory

HOLDS_TABLE = """
    CREATE TABLE holds (
        space TEXT NOT NULL, holder TEXT NOT NULL, memory TEXT NOT NULL, imported INTEGER NOT NULL,
        setting TEXT, PRIMARY KEY (space, holder, memory)
    );
    CREATE INDEX holds_of_memory ON holds (space, memory, holder, imported);
"""
_OUTRANKED = """
    SELECT memory FROM holds own WHERE space = ?1 AND holder = ?2 AND EXISTS (
        SELECT 1 FROM holds WHERE space = ?1 AND memory = own.memory AND holder > ?2
    )
"""
_SHOWN = "SELECT setting FROM holds WHERE space = ? AND memory = ? ORDER BY holder DESC LIMIT 1"


@dataclass(frozen=True)
class Rehold:
    """`outranked` has the memories whose setting is another holder's.

    `released` has those that the holder let go, each with its setting now, or None if it is to go.
    """

    outranked: set[str]
    released: dict[str, str | None]


def rehold(
    db: sqlite3.Connection,
    space: str,
    holder: str,
    held: Sequence[Memory],
    amended: Amendments,
    *,
    imported: bool,
) -> Rehold:
    sql = "DELETE FROM holds WHERE space = ? AND holder = ? RETURNING memory"
    before = {row[0] for row in db.execute(sql, (space, holder)).fetchall()}
    db.executemany(
        "REPLACE INTO holds VALUES (?, ?, ?, ?, ?)",
        ((space, holder, m.id, imported, m.setting() if amended.memory(m) else None) for m in held),
    )
    released = {
        name: next((row[0] for row in db.execute(_SHOWN, (space, name)).fetchall()), None)
        for name in sorted(before.difference(each.id for each in held))
    }
    return Rehold({row[0] for row in db.execute(_OUTRANKED, (space, holder))}, released)


def drop_settings(db: sqlite3.Connection, space: str, memory_id: str) -> None:
    """A forgotten memory's settings may hold some of its words, such as a mail's subject."""
    db.execute("UPDATE holds SET setting = NULL WHERE space = ? AND memory = ?", (space, memory_id))
