"""The passage index on Qdrant Edge, with a small SQLite file for its format and generations."""

import asyncio
import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from uuid import NAMESPACE_OID, uuid5

import qdrant_edge as edge

from buddy_retrieve.store.keywords import KEYWORDS, Keywords
from buddy_retrieve.store.port import MOST_MODELS, Coverage, Embedded, Match
from buddy_retrieve.store.shards import Shards
from buddy_shared.contracts.events import DocumentEvent
from buddy_shared.contracts.retrieve import Passage
from buddy_shared.embedders.port import Vectors
from buddy_shared.sqlite import Database

# The version of this file is also the version of the shards beside it.
MIGRATIONS = [
    """
    CREATE TABLE generations (
        space TEXT NOT NULL,
        document TEXT NOT NULL,
        oldest_alive INTEGER NOT NULL,
        PRIMARY KEY (space, document)
    )
    """,
]

# Edge holds the interpreter while it writes; between batches, searches and heartbeats get a turn.
WRITE_BATCH = 64
# With no corpus named, Edge counts deleted passages too in a word's rarity.
_AMONG_THE_LIVING = edge.SearchParams(idf=edge.IdfParams(corpus=edge.Filter(must=[])))


class EdgeIndex:
    def __init__(self, folder: Path) -> None:
        self._database = Database(folder / "index.sqlite", MIGRATIONS)
        self._shards = Shards(folder / "shards")
        self._writing = asyncio.Lock()
        self._keywords = Keywords()

    async def add(
        self, origin: DocumentEvent, passages: Sequence[Passage], embedded: Embedded | None = None
    ) -> None:
        mode = edge.UpdateMode.InsertOnly if embedded is None else edge.UpdateMode.Upsert
        async with self._writing:
            oldest_alive = self._oldest_alive(origin)
            if origin.generation < oldest_alive:
                return
            if origin.generation > oldest_alive:
                await self._end_before(origin, origin.generation)
            before = self._makers(origin.space, None) if embedded else {}
            if embedded:
                size = embedded.vectors.shape[1]
                field = _field(_maker(embedded.model, embedded.vectors))
                self._shards.get(origin.space).update(
                    edge.UpdateOperation.create_dense_vector(field, size, edge.Distance.Cosine)
                )
            for start in range(0, len(passages), WRITE_BATCH):
                points = [
                    self._point(origin, passages[row], embedded, row)
                    for row in range(start, min(start + WRITE_BATCH, len(passages)))
                ]
                operation = edge.UpdateOperation.upsert_points(points, update_mode=mode)
                self._shards.get(origin.space).update(operation)
                await asyncio.sleep(0)
            if embedded:
                self._drop_unused_fields(origin.space, before)
            self._shards.get(origin.space).flush()

    async def remove(self, origin: DocumentEvent) -> None:
        async with self._writing:
            if origin.generation >= self._oldest_alive(origin):
                await self._end_before(origin, origin.generation + 1)
            # A shard's files keep the bytes of deleted points, so one with no others goes whole.
            shard = self._shards.existing(origin.space)
            if not (shard and shard.count(edge.CountRequest(exact=True))):
                self._shards.discard(origin.space)

    async def by_keyword(
        self, space: str, query: str, limit: int, document_id: str | None
    ) -> list[Match]:
        terms = self._keywords.of_query(query)
        if not terms.indices:
            return []
        return self._query(
            space,
            edge.Query.Nearest(terms, using=KEYWORDS),
            limit,
            _only(document=document_id or None),
            _AMONG_THE_LIVING,
        )

    async def by_vector(
        self, space: str, query: Vectors, limit: int, document_id: str | None, model: str
    ) -> list[Match]:
        maker = _maker(model, query)
        if maker not in self._makers(space, None):
            return []
        nearest = edge.Query.Nearest(query.tolist(), using=_field(maker))
        return self._query(space, nearest, limit, _only(document=document_id or None, model=maker))

    async def coverage(
        self, space: str, query: Vectors, document_id: str | None, model: str
    ) -> Coverage:
        counts = self._makers(space, document_id or None)
        comparable = counts.pop(_maker(model, query), 0)
        return Coverage(comparable, outdated=sum(counts.values()))

    def close(self) -> None:
        self._shards.close()
        self._database.close()

    def _makers(self, space: str, document_id: str | None) -> dict[str, int]:
        """Count the passages whose vectors each model made."""
        if not (shard := self._shards.existing(space)):
            return {}
        scope = _only(document=document_id) if document_id else None
        found = shard.facet(edge.FacetRequest("model", MOST_MODELS, exact=True, filter=scope))
        return {str(hit.value): hit.count for hit in found.hits if hit.count}

    def _drop_unused_fields(self, space: str, makers: Iterable[str]) -> None:
        for maker in set(makers).difference(self._makers(space, None)):
            self._shards.get(space).update(edge.UpdateOperation.delete_vector_name(_field(maker)))

    def _oldest_alive(self, origin: DocumentEvent) -> int:
        rows = self._database.read(
            "SELECT oldest_alive FROM generations WHERE space = ? AND document = ?",
            origin.space,
            origin.document_id,
        )
        return int(rows[0][0]) if rows else 1

    async def _end_before(self, origin: DocumentEvent, generation: int) -> None:
        # Points go first: after a crash in between, the event comes again and repeats both steps.
        if shard := self._shards.existing(origin.space):
            shard.update(
                edge.UpdateOperation.delete_points_by_filter(_only(document=origin.document_id))
            )
            shard.flush()
            self._shards.compact(origin.space)
        row = (origin.space, origin.document_id, generation)
        await self._database.write(
            lambda db: db.execute("REPLACE INTO generations VALUES (?, ?, ?)", row)
        )

    def _point(
        self, origin: DocumentEvent, passage: Passage, embedded: Embedded | None, row: int
    ) -> edge.Point:
        name = f"{origin.document_id}/{passage.ref.page}/{passage.start}"
        made_by = {"model": _maker(embedded.model, embedded.vectors)} if embedded else {}
        dense = {_field(made_by["model"]): embedded.vectors[row].tolist()} if embedded else {}
        return edge.Point(
            str(uuid5(NAMESPACE_OID, name)),
            {KEYWORDS: self._keywords.of_passage(passage), **dense},
            {"document": origin.document_id, "passage": passage.model_dump_json(), **made_by},
        )

    def _query(
        self,
        space: str,
        query: edge.Query,
        limit: int,
        scope: edge.Filter,
        params: edge.SearchParams | None = None,
    ) -> list[Match]:
        if not (shard := self._shards.existing(space)):
            return []
        request = edge.QueryRequest(
            limit, query=query, filter=scope, params=params, with_payload=True
        )
        return [
            Match(str(each.id), Passage.model_validate_json(each.payload["passage"]), each.score)
            for each in shard.query(request)
            if each.payload
        ]


def _maker(model: str, vectors: Vectors) -> str:
    """A server can put another model under the same name, which often shows in its width."""
    return f"{model}, {vectors.shape[-1]} dimensions"


def _field(maker: str) -> str:
    """Each model's vectors have a field of their own, since a field's width is fixed."""
    return "dense-" + hashlib.sha256(maker.encode()).hexdigest()[:16]


def _only(**fields: str | None) -> edge.Filter:
    """Keep to the points that have these values. A field with no value narrows nothing."""
    return edge.Filter(
        must=[
            edge.FieldCondition(name, match=edge.MatchValue(value))
            for name, value in fields.items()
            if value is not None
        ]
    )
