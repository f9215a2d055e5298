"""The graph as two SQLite tables, nodes and edges, each row holding its model as JSON."""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import TypeVar

from buddy_shared.contracts.base import Model
from buddy_shared.contracts.books import Book, Page
from buddy_shared.contracts.concepts import ConceptMap, Link, Mention, Term
from buddy_shared.contracts.events import (
    AnnotationDeleted,
    AnnotationSaved,
    DocumentEvent,
    ReaderSignalled,
    ReaderStuck,
)
from buddy_shared.contracts.graph import Outline
from buddy_shared.sqlite import Database

M = TypeVar("M", bound=Model)

# The ends of an edge have no foreign keys, because an edge may arrive before its nodes.
MIGRATIONS = [
    """
    CREATE TABLE nodes (
        space TEXT NOT NULL, document TEXT NOT NULL, generation INTEGER NOT NULL,
        kind TEXT NOT NULL, id TEXT NOT NULL, seq INTEGER NOT NULL, body TEXT,
        PRIMARY KEY (space, document, kind, id)
    );
    CREATE TABLE edges (
        space TEXT NOT NULL, document TEXT NOT NULL, generation INTEGER NOT NULL,
        kind TEXT NOT NULL, source TEXT NOT NULL, target TEXT NOT NULL, body TEXT,
        PRIMARY KEY (space, document, kind, source, target)
    );
    CREATE TABLE names (
        space TEXT NOT NULL, document TEXT NOT NULL, generation INTEGER NOT NULL,
        name TEXT NOT NULL,
        PRIMARY KEY (space, document, name)
    );
    CREATE INDEX names_in_space ON names (space, name);
    CREATE TABLE generations (
        space TEXT NOT NULL, document TEXT NOT NULL,
        ended INTEGER NOT NULL DEFAULT 0,
        book INTEGER NOT NULL DEFAULT 0,
        concepts INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (space, document)
    )
    """,
]

OF_DOCUMENT = "space = ? AND document = ?"


class _Transaction:
    """Writes the rows of one generation of one document."""

    def __init__(self, db: sqlite3.Connection, origin: DocumentEvent) -> None:
        self.db = db
        self.origin = origin
        self.document = (origin.space, origin.document_id)
        self.row = (*self.document, origin.generation)
        db.execute(
            "INSERT OR IGNORE INTO generations (space, document) VALUES (?, ?)", self.document
        )
        self.kept = db.execute(
            f"SELECT * FROM generations WHERE {OF_DOCUMENT}", self.document
        ).fetchone()

    def claim(self, part: str) -> bool:
        """Make this the generation of `part`, unless it or a later one already is."""
        if self.origin.generation <= self.kept[part]:
            return False
        sql = f"UPDATE generations SET {part} = ? WHERE {OF_DOCUMENT}"
        self.db.execute(sql, (self.origin.generation, *self.document))
        return True

    def clear(self, table: str, *kinds: str) -> None:
        sql = f"DELETE FROM {table} WHERE {OF_DOCUMENT} AND kind = ?"
        self.db.executemany(sql, [(*self.document, kind) for kind in kinds])

    def nodes(self, kind: str, bodies: Iterable[tuple[str, Model | None]]) -> None:
        self.db.executemany(
            "REPLACE INTO nodes VALUES (?, ?, ?, ?, ?, ?, ?)",
            ((*self.row, kind, name, self.origin.seq, _json(body)) for name, body in bodies),
        )

    def edges(self, edges: Iterable[tuple[str, str, str, Model | None]]) -> None:
        self.db.executemany(
            "REPLACE INTO edges VALUES (?, ?, ?, ?, ?, ?, ?)",
            ((*self.row, kind, start, end, _json(body)) for kind, start, end, body in edges),
        )


class SqliteGraph:
    def __init__(self, path: Path) -> None:
        self._database = Database(path, MIGRATIONS)

    async def put_book(self, origin: DocumentEvent, book: Book) -> None:
        def change(write: _Transaction) -> None:
            if write.claim("book"):
                write.clear("nodes", "PageChunk")
                write.nodes("Document", [(origin.document_id, Outline.of(book))])
                write.nodes("PageChunk", ((_page_id(page.number), page) for page in book.pages))

        await self._write(origin, change)

    async def put_concepts(self, origin: DocumentEvent, concept_map: ConceptMap) -> None:
        terms, mentions, links = concept_map.terms, concept_map.mentions, concept_map.links

        def change(write: _Transaction) -> None:
            if not write.claim("concepts"):
                return
            write.clear("nodes", "Concept")
            write.clear("edges", "mentions", "depends_on", "explains")
            write.nodes("Concept", ((term.key, term) for term in terms))
            write.edges(("mentions", _page_id(each.page), each.key, each) for each in mentions)
            write.edges((link.type, link.source, link.target, link) for link in links)
            write.db.execute(f"DELETE FROM names WHERE {OF_DOCUMENT}", write.document)
            write.db.executemany(
                "REPLACE INTO names VALUES (?, ?, ?, ?)",
                ((*write.row, name) for term in terms for name in (term.key, *term.aliases)),
            )

        await self._write(origin, change)

    async def put_signal(self, signal: ReaderSignalled) -> None:
        def change(write: _Transaction) -> None:
            write.nodes("UserSignal", [(signal.signal_id, signal)])
            if isinstance(signal, ReaderStuck):
                write.edges(
                    ("confused_at", signal.signal_id, to, None) for to in signal.concept_ids
                )

        await self._write(signal, change)

    async def put_annotation(self, event: AnnotationSaved | AnnotationDeleted) -> None:
        def change(write: _Transaction) -> None:
            this = (*write.document, event.annotation_id)
            kept = write.db.execute(
                f"SELECT seq FROM nodes WHERE {OF_DOCUMENT} AND kind = 'UserAnnotation' AND id = ?",
                this,
            ).fetchone()
            if kept and kept["seq"] >= event.seq:
                return
            write.db.execute(
                f"DELETE FROM edges WHERE {OF_DOCUMENT} AND kind = 'annotated' AND source = ?", this
            )
            if isinstance(event, AnnotationSaved):
                write.nodes("UserAnnotation", [(event.annotation_id, event)])
                write.edges([("annotated", event.annotation_id, _page_id(event.page), None)])
            else:
                # The emptied node keeps its `seq`, so that a late save cannot bring it back.
                write.nodes("UserAnnotation", [(event.annotation_id, None)])

        await self._write(event, change)

    async def remove(self, origin: DocumentEvent) -> None:
        def change(write: _Transaction) -> None:
            write.claim("ended")
            for table in ("nodes", "edges", "names"):
                sql = f"DELETE FROM {table} WHERE {OF_DOCUMENT} AND generation <= ?"
                write.db.execute(sql, write.row)

        await self._write(origin, change)

    async def revision(self, space: str, document_id: str) -> int:
        sql = f"SELECT ended + book + concepts FROM generations WHERE {OF_DOCUMENT}"
        return sum(row[0] for row in self._database.read(sql, space, document_id))

    async def outline(self, space: str, document_id: str) -> Outline | None:
        return next(iter(self._load(Outline, "nodes", "Document", space, document_id)), None)

    async def pages(self, space: str, document_id: str, first: int, last: int) -> list[Page]:
        rows = self._database.read(
            f"SELECT body FROM nodes WHERE {OF_DOCUMENT} AND kind = 'PageChunk' "
            "AND id BETWEEN ? AND ? ORDER BY id",
            *(space, document_id, _page_id(first), _page_id(last)),
        )
        return [Page.model_validate_json(row["body"]) for row in rows]

    async def concept_map(self, space: str, document_id: str) -> ConceptMap:
        document = (space, document_id)
        with self._database.snapshot():
            return ConceptMap(
                terms=self._load(Term, "nodes", "Concept", *document),
                mentions=self._load(Mention, "edges", "mentions", *document),
                links=self._load(Link, "edges", "depends_on", *document)
                + self._load(Link, "edges", "explains", *document),
            )

    async def documents_naming(self, space: str, keys: Collection[str]) -> list[str]:
        rows = self._database.read(
            "SELECT DISTINCT document FROM names INDEXED BY names_in_space "
            "WHERE space = ? AND name IN (SELECT value FROM json_each(?))",
            *(space, json.dumps(list(keys))),
        )
        return sorted(row["document"] for row in rows)

    async def confusions(self, space: str, document_id: str) -> dict[str, int]:
        rows = self._database.read(
            f"SELECT target, count(*) FROM edges WHERE {OF_DOCUMENT} AND kind = 'confused_at' "
            "GROUP BY target",
            *(space, document_id),
        )
        return {row[0]: row[1] for row in rows}

    async def annotations(self, space: str, document_id: str) -> list[AnnotationSaved]:
        return self._load(AnnotationSaved, "nodes", "UserAnnotation", space, document_id)

    def close(self) -> None:
        self._database.close()

    async def _write(self, origin: DocumentEvent, change: Callable[[_Transaction], None]) -> None:
        def unless_ended(db: sqlite3.Connection) -> None:
            write = _Transaction(db, origin)
            if origin.generation > write.kept["ended"]:
                change(write)

        await self._database.write(unless_ended)

    def _load(self, model: type[M], table: str, kind: str, space: str, document_id: str) -> list[M]:
        sql = f"SELECT body FROM {table} WHERE {OF_DOCUMENT} AND kind = ? AND body IS NOT NULL"
        rows = self._database.read(sql, space, document_id, kind)
        return [model.model_validate_json(row["body"]) for row in rows]


def _page_id(number: int) -> str:
    """Pad the number, so that ids sort in reading order."""
    return f"{number:07}"


def _json(body: Model | None) -> str | None:
    return body.model_dump_json() if body else None
