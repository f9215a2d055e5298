"""The questions that graph answers."""

from collections import Counter

from buddy_graph.book_graph import BookGraph, phrases
from buddy_graph.prerequisites import chain
from buddy_graph.shelf import Shelf
from buddy_graph.store.port import GraphStore
from buddy_shared.contracts.books import Page
from buddy_shared.contracts.graph import (
    LEADING_CONCEPTS,
    Concepts,
    Edge,
    FindConcepts,
    GetGraph,
    GetOutline,
    GetPage,
    GetSurroundings,
    Graph,
    GraphConcept,
    NamedConcept,
    Outline,
    PageText,
    PageView,
    Surroundings,
)
from buddy_shared.errors import NotFoundError

CONCEPTS_ON_A_PAGE = 10


class Queries:
    def __init__(self, store: GraphStore) -> None:
        self._store = store
        self._shelf = Shelf(store)

    async def outline(self, request: GetOutline) -> Outline:
        return (await self._shelf.get(request.space, request.document_id)).outline

    async def page(self, request: GetPage) -> PageView:
        graph = await self._shelf.get(request.space, request.document_id)
        (page,) = await self._pages(request.space, graph, request.page, reach=0)
        return _view(graph, page)

    async def surroundings(self, request: GetSurroundings) -> Surroundings:
        graph = await self._shelf.get(request.space, request.document_id)
        window = await self._pages(request.space, graph, request.page, reach=1)
        starts = {m.key: m.weight for m in graph.mentions(request.page)[:LEADING_CONCEPTS]}
        named = None
        if request.concept_id:
            if not (key := graph.key_of(request.concept_id)):
                raise NotFoundError(
                    f"{graph.outline.title!r} has no concept {request.concept_id!r}. "
                    "Use an id from the page's concepts."
                )
            starts, named = {key: 1.0}, graph.concept(key)
        return Surroundings(
            page=next(_view(graph, page) for page in window if page.number == request.page),
            window=[
                PageText(page=page.number, label=page.label, text=page.text) for page in window
            ],
            prerequisites=chain(graph, starts),
            named=named,
        )

    async def graph(self, request: GetGraph) -> Graph:
        document = (request.space, request.document_id)
        graph = await self._shelf.get(*document)
        confusions = await self._store.confusions(*document)
        annotations = Counter(
            key
            for annotation in await self._store.annotations(*document)
            for key in graph.named_in(f"{annotation.quote}\n{annotation.note}")
        )
        return Graph(
            concepts=[
                GraphConcept(
                    **dict(graph.concept(term.key)),
                    confusions=confusions.get(graph.id_of(term.key), 0),
                    annotations=annotations[term.key],
                )
                for term in sorted(graph.terms.values(), key=lambda term: (term.page, term.key))
            ],
            edges=[
                Edge(
                    source=graph.id_of(link.source),
                    target=graph.id_of(link.target),
                    type=link.type,
                    confidence=link.confidence,
                    evidence=link.evidence.text,
                    page=link.evidence.page,
                )
                for link in graph.links
            ],
        )

    async def find(self, request: FindConcepts) -> Concepts:
        if request.document_id:
            documents = [request.document_id]
        else:
            keys = {key for _, key in phrases(request.text)}
            documents = await self._store.documents_naming(request.space, keys)
        found = []
        for document_id in documents:
            if graph := await self._shelf.find(request.space, document_id):
                found += [
                    NamedConcept(**dict(graph.concept(key)), as_named=phrase)
                    for key, phrase in graph.named_in(request.text).items()
                ]
        return Concepts(concepts=found)

    async def _pages(self, space: str, graph: BookGraph, number: int, reach: int) -> list[Page]:
        count = len(graph.outline.labels)
        if 1 <= number <= count and (
            pages := await self._store.pages(
                space, graph.document_id, number - reach, number + reach
            )
        ):
            return pages
        raise NotFoundError(
            f"{graph.outline.title!r} has pages 1 to {count}, and no page {number}."
        )


def _view(graph: BookGraph, page: Page) -> PageView:
    section = graph.section(page.number, len(page.text))
    return PageView(
        page=page.number,
        label=page.label,
        text=page.text,
        ref=graph.ref(page.number),
        section=section.title if section else "",
        summary="",
        concepts=graph.page_concepts(page.number, CONCEPTS_ON_A_PAGE),
    )
