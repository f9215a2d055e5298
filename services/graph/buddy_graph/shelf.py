"""Keeps the graphs of the documents being read in memory."""

from dataclasses import dataclass, replace

from cachetools import LRUCache

from buddy_graph.book_graph import BookGraph
from buddy_graph.marking import mark
from buddy_graph.store.port import GraphStore, Revision
from buddy_graph.twins import Twin, find_twins
from buddy_shared.contracts.concepts import ConceptMap
from buddy_shared.contracts.graph import Outline
from buddy_shared.errors import NotFoundError
from buddy_shared.turns import Turns

# Enough for a class, each reader with a textbook of their own. A thousand pages take about 20 MB.
MAX_PAGES = 16_000
# However short a document is, its graph takes about as much as this many pages.
LEAST_PAGES = 20


@dataclass(frozen=True)
class _Extracted:
    """The part of a graph that a highlight or a correction does not make us load again."""

    outline: Outline
    concept_map: ConceptMap
    twins: dict[str, list[Twin]]


@dataclass(frozen=True)
class _Kept:
    revision: Revision
    extracted: _Extracted
    graph: BookGraph

    def size(self) -> int:
        return min(max(len(self.graph.outline.labels), LEAST_PAGES), MAX_PAGES)


class Shelf:
    def __init__(self, store: GraphStore) -> None:
        self._store = store
        self._kept: LRUCache[tuple[str, str], _Kept] = LRUCache(MAX_PAGES, _Kept.size)
        self._loading = Turns()

    async def find(self, space: str, document_id: str) -> BookGraph | None:
        """Ask the store for its revision each time, since any replica may have changed it."""
        key, revision = (space, document_id), await self._store.revision(space, document_id)
        # Requests that come together share one load.
        async with self._loading.at(*key):
            kept = self._kept.pop(key, None)
            if kept is None or kept.revision != revision:
                kept = await self._refresh(space, document_id, revision, kept)
            if kept is None:
                return None
            self._kept[key] = kept
        return kept.graph

    async def get(self, space: str, document_id: str) -> BookGraph:
        if graph := await self.find(space, document_id):
            return graph
        raise NotFoundError(
            f"The space {space!r} has no pages of a document {document_id!r}. "
            "`buddy list` shows whether it is there, and whether it has been parsed."
        )

    def drop(self, space: str) -> None:
        for key in [key for key in self._kept if key[0] == space]:
            del self._kept[key]

    async def _refresh(
        self, space: str, document_id: str, revision: Revision, kept: _Kept | None
    ) -> _Kept | None:
        if kept and kept.revision.library == revision.library:
            found: _Extracted | None = kept.extracted
        else:
            found = await self._load(space, document_id)
        if found is None:
            return None
        marks = await self._store.marks(space, document_id)
        # A newer parser may have found fewer pages than a model once read.
        pages = len(found.outline.labels)
        fitting = [each for each in marks.enrichments if each.last_page <= pages]
        marked = mark(found.concept_map, replace(marks, enrichments=fitting))
        summaries = found.concept_map.summaries
        graph = BookGraph(document_id, found.outline, summaries, marked, found.twins)
        return _Kept(revision, found, graph)

    async def _load(self, space: str, document_id: str) -> _Extracted | None:
        if not (outline := await self._store.outline(space, document_id)):
            return None
        concept_map = await self._store.concept_map(space, document_id)
        if any(mention.page > len(outline.labels) for mention in concept_map.mentions):
            # These belong to another generation, whose pages are still on their way.
            concept_map = ConceptMap()
        twins = await find_twins(self._store, space, document_id, concept_map)
        return _Extracted(outline, concept_map, twins)
