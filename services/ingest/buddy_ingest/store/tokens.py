"""The tokens' digests, in a file of their own: they belong to no space, and go into no archive."""

import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from buddy_shared.contracts.access import AddToken, Token
from buddy_shared.errors import ConflictError, NotFoundError
from buddy_shared.sqlite import Database

MIGRATIONS = [
    """CREATE TABLE tokens (
        digest TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE, access TEXT NOT NULL, body TEXT NOT NULL
    )"""
]


class TokenStore:
    def __init__(self, path: Path) -> None:
        self._database = Database(path, MIGRATIONS)

    def find(self, digest: str) -> Token | None:
        rows = self._database.read("SELECT body FROM tokens WHERE digest = ?", digest)
        return _token(rows[0]) if rows else None

    def all(self) -> list[Token]:
        return [*map(_token, self._database.read("SELECT body FROM tokens ORDER BY name"))]

    async def add(self, request: AddToken) -> tuple[Token, list[str]]:
        """Give the token, and the digest of any that it replaced. Asking twice adds it once."""
        grant = request.grant

        def change(db: sqlite3.Connection) -> tuple[Token, list[str]]:
            def having(column: str, value: str) -> list[sqlite3.Row]:
                return db.execute(f"SELECT * FROM tokens WHERE {column} = ?", (value,)).fetchall()

            if same := having("digest", request.digest):
                return _token(same[0]), []
            if request.mode == "first" and having("access", "owner"):
                raise ConflictError("Buddy already has an owner's token.")
            if (namesakes := having("name", grant.name)) and request.mode == "new":
                raise ConflictError(
                    f"There is already a token named {grant.name!r}. "
                    "Revoke it, or choose another name."
                )
            token = Token(**dict(grant), created_at=datetime.now(UTC))
            row = (request.digest, token.name, token.access, token.model_dump_json())
            db.execute("INSERT OR REPLACE INTO tokens VALUES (?, ?, ?, ?)", row)
            return token, [each["digest"] for each in namesakes]

        return await self._database.write(change)

    async def remove(self, name: str) -> tuple[Token, str]:
        """Give the token and its digest."""

        def change(db: sqlite3.Connection) -> tuple[Token, str]:
            row = db.execute("SELECT * FROM tokens WHERE name = ?", (name,)).fetchone()
            if not row:
                raise NotFoundError(f"There is no token {name!r}. `buddy token list` shows them.")
            db.execute("DELETE FROM tokens WHERE name = ?", (name,))
            return _token(row), row["digest"]

        return await self._database.write(change)

    def close(self) -> None:
        self._database.close()


def _token(row: sqlite3.Row) -> Token:
    return Token.model_validate_json(row["body"])
