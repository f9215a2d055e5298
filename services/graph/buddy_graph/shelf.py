"""Keeps the graphs of the documents being read in memory."""

from collections import OrderedDict

from buddy_graph.book_graph import BookGraph
from buddy_graph.store.port import GraphStore
from buddy_shared.contracts.concepts import ConceptMap
from buddy_shared.errors import NotFoundError

# A textbook's graph takes a few megabytes.
MAX_GRAPHS = 32


class Shelf:
    def __init__(self, store: GraphStore) -> None:
        self._store = store
        self._graphs: OrderedDict[tuple[str, str], tuple[int, BookGraph]] = OrderedDict()

    async def find(self, space: str, document_id: str) -> BookGraph | None:
        revision = await self._store.revision(space, document_id)
        kept_revision, graph = self._graphs.pop((space, document_id), (None, None))
        if graph is None or kept_revision != revision:
            if not (outline := await self._store.outline(space, document_id)):
                return None
            concept_map = await self._store.concept_map(space, document_id)
            if any(mention.page > len(outline.labels) for mention in concept_map.mentions):
                # These belong to another generation, whose pages are still on their way.
                concept_map = ConceptMap()
            graph = BookGraph(document_id, outline, concept_map)
        self._graphs[space, document_id] = (revision, graph)
        if len(self._graphs) > MAX_GRAPHS:
            self._graphs.popitem(last=False)
        return graph

    async def get(self, space: str, document_id: str) -> BookGraph:
        if graph := await self.find(space, document_id):
            return graph
        raise NotFoundError(
            f"The space {space!r} has no pages of a document {document_id!r}. "
            "`buddy list` shows whether it is there, and whether it has been parsed."
        )
