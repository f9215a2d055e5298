"""The graph on SQLite: nodes and edges, each row holding its model as JSON."""

import json
import sqlite3
from collections.abc import Callable, Collection
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from buddy_graph.store.port import Marks, Revision
from buddy_graph.store.reader_nodes import marks_from, node_for
from buddy_graph.store.sqlite_rows import BY_A_MODEL, MIGRATIONS, OF_DOCUMENT, TABLES, Rows, page_id
from buddy_shared.contracts.base import Model
from buddy_shared.contracts.books import Book, Page
from buddy_shared.contracts.concepts import ConceptMap, Enrichment, Link, Mention, Summary, Term
from buddy_shared.contracts.events import DocumentEvent, JournalReplayed, ReaderEvent
from buddy_shared.contracts.graph import Outline
from buddy_shared.sqlite import Database

M = TypeVar("M", bound=Model)

NAMED = "names.space = ? AND name IN (SELECT value FROM json_each(?))"


class SqliteGraph:
    def __init__(self, path: Path) -> None:
        self._database = Database(path, MIGRATIONS)

    async def put_book(self, origin: DocumentEvent, book: Book) -> None:
        def change(rows: Rows) -> None:
            if rows.claim("book"):
                rows.clear("nodes", "PageChunk")
                rows.nodes("Document", [(origin.document_id, Outline.of(book))])
                rows.nodes("PageChunk", ((page_id(page.number), page) for page in book.pages))

        await self._write(origin, change)

    async def put_concepts(self, origin: DocumentEvent, concept_map: ConceptMap) -> None:
        terms, mentions, links = concept_map.terms, concept_map.mentions, concept_map.links

        def change(rows: Rows) -> None:
            if not rows.claim("concepts"):
                return
            rows.clear("nodes", "Concept", "Summary")
            rows.clear("edges", "mentions", "depends_on", "explains")
            rows.run(f"DELETE FROM names WHERE {OF_DOCUMENT} AND seq = 0")
            rows.nodes("Concept", ((term.key, term) for term in terms))
            rows.nodes("Summary", ((page_id(n), s) for n, s in enumerate(concept_map.summaries)))
            rows.edges(("mentions", page_id(each.page), each.key, each) for each in mentions)
            rows.edges((link.type, link.source, link.target, link) for link in links)
            rows.names((name, term.key) for term in terms for name in (term.key, *term.aliases))

        await self._write(origin, change)

    async def put_enrichment(self, origin: DocumentEvent, key: str, added: Enrichment) -> None:
        seq = BY_A_MODEL - origin.seq

        def change(rows: Rows) -> None:
            superseded = rows.run(
                f"SELECT 1 FROM nodes WHERE {OF_DOCUMENT} AND kind = 'Enrichment' AND id = ? "
                "AND (generation, -seq) > (?, ?)",
                *(key, origin.generation, -seq),
            ).fetchone()
            if not superseded:
                rows.mark("Enrichment", key, added, (term.key for term in added.terms))
                rows.note("marks", rows.kept["marks"] + 1)

        await self._write(origin, change, seq)

    async def put_reader_event(self, event: ReaderEvent) -> None:
        node = node_for(event)

        def change(rows: Rows) -> None:
            superseded = rows.run(
                f"SELECT 1 FROM nodes WHERE {OF_DOCUMENT} AND kind = ? AND id = ? AND seq >= ? "
                "UNION SELECT 1 FROM replays WHERE space = ? AND seq > ?",
                *(node.kind, event.id, event.seq, event.space, event.seq),
            ).fetchone()
            if superseded:
                return
            sql = f"DELETE FROM edges WHERE {OF_DOCUMENT} AND kind = ? AND source = ?"
            rows.run(sql, node.edge, event.id)
            names = [node.name] if node.name else []
            rows.mark(node.kind, event.id, None if node.removed else event, names)
            targets = [page_id(node.page)] if node.page else node.concepts
            rows.edges((node.edge, event.id, target, None) for target in targets)
            if node.is_a_mark:
                rows.note("marks", rows.kept["marks"] + 1)
                rows.note("last_seq", max(rows.kept["last_seq"], event.seq))

        await self._write(event, change, event.seq)
        if node.removed:
            await self._database.scrub()

    async def forget_reader(self, replay: JournalReplayed) -> None:
        def change(db: sqlite3.Connection) -> None:
            before = (replay.space, replay.seq)
            db.execute("REPLACE INTO replays VALUES (?, ?)", before)
            latest = "SELECT max(seq) FROM replays WHERE space = ?1"
            db.execute(
                f"DELETE FROM replays WHERE space = ?1 AND seq < ({latest})", (replay.space,)
            )
            db.execute("UPDATE documents SET marks = marks + 1 WHERE space = ?", (replay.space,))
            for table in TABLES:
                db.execute(f"DELETE FROM {table} WHERE space = ? AND seq > 0 AND seq < ?", before)

        await self._database.write(change)

    async def remove(self, origin: DocumentEvent) -> None:
        def change(rows: Rows) -> None:
            rows.claim("ended")
            for table in TABLES:
                sql = f"DELETE FROM {table} WHERE {OF_DOCUMENT} AND generation <= ?"
                rows.run(sql, origin.generation)

        await self._write(origin, change)
        await self._database.scrub()

    async def revision(self, space: str, document_id: str) -> Revision:
        ((library, marks),) = self._database.read(
            "SELECT total(ended + book + concepts), total(marks * (document = ?)) "
            "FROM documents WHERE space = ?",
            *(document_id, space),
        )
        return Revision(int(library), int(marks))

    async def last_seq(self, space: str, document_id: str) -> int:
        sql = f"SELECT last_seq FROM documents WHERE {OF_DOCUMENT}"
        return sum(row[0] for row in self._database.read(sql, space, document_id))

    async def outline(self, space: str, document_id: str) -> Outline | None:
        return next(iter(self._load(Outline, "nodes", "Document", space, document_id)), None)

    async def pages(self, space: str, document_id: str, first: int, last: int) -> list[Page]:
        rows = self._database.read(
            f"SELECT body FROM nodes WHERE {OF_DOCUMENT} AND kind = 'PageChunk' "
            "AND id BETWEEN ? AND ? ORDER BY id",
            *(space, document_id, page_id(first), page_id(last)),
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
                summaries=self._load(Summary, "nodes", "Summary", *document),
            )

    async def marks(self, space: str, document_id: str) -> Marks:
        return marks_from(lambda kind: self._bodies("nodes", kind, space, document_id))

    async def documents_naming(self, space: str, keys: Collection[str]) -> list[str]:
        sql = f"SELECT DISTINCT document FROM names WHERE {NAMED}"
        return sorted(row[0] for row in self._database.read(sql, space, json.dumps(list(keys))))

    async def terms_named(
        self, space: str, keys: Collection[str], outside: str
    ) -> list[tuple[str, Term]]:
        rows = self._database.read(
            "SELECT DISTINCT document, body FROM names CROSS JOIN nodes USING (space, document) "
            f"WHERE {NAMED} AND document != ? AND kind = 'Concept' AND id = key ORDER BY 1, 2",
            *(space, json.dumps(list(keys)), outside),
        )
        return [(row["document"], Term.model_validate_json(row["body"])) for row in rows]

    async def asked_since(self, space: str, since: datetime) -> list[str]:
        rows = self._database.read(
            "SELECT DISTINCT value FROM nodes, json_each(body, '$.concept_ids') WHERE space = ? "
            "AND kind = 'UserQuestion' AND julianday(json_extract(body, '$.at')) >= julianday(?)",
            *(space, since.isoformat()),
        )
        return sorted(row[0] for row in rows)

    async def confusions(self, space: str, document_id: str) -> dict[str, int]:
        return self._count("confused_at", space, document_id)

    async def readings(self, space: str, document_id: str) -> dict[int, int]:
        return {int(page): n for page, n in self._count("read", space, document_id).items()}

    def close(self) -> None:
        self._database.close()

    async def _write(
        self, origin: DocumentEvent, change: Callable[[Rows], None], seq: int = 0
    ) -> None:
        def unless_ended(db: sqlite3.Connection) -> None:
            rows = Rows(db, origin, seq)
            if origin.generation > rows.kept["ended"]:
                change(rows)

        await self._database.write(unless_ended)

    def _load(self, model: type[M], table: str, kind: str, space: str, document_id: str) -> list[M]:
        bodies = self._bodies(table, kind, space, document_id)
        return [model.model_validate_json(body) for body in bodies]

    def _bodies(self, table: str, kind: str, space: str, document_id: str) -> list[str]:
        order = "id" if table == "nodes" else "source, target"
        rows = self._database.read(
            f"SELECT body FROM {table} WHERE {OF_DOCUMENT} AND kind = ? AND body IS NOT NULL "
            f"ORDER BY {order}",
            *(space, document_id, kind),
        )
        return [row["body"] for row in rows]

    def _count(self, kind: str, space: str, document_id: str) -> dict[str, int]:
        sql = f"SELECT target, count(*) FROM edges WHERE {OF_DOCUMENT} AND kind = ? GROUP BY target"
        return {row[0]: row[1] for row in self._database.read(sql, space, document_id, kind)}
