"""The questions that graph answers."""

import asyncio
from functools import partial

from buddy_graph import views
from buddy_graph.book_graph import BookGraph
from buddy_graph.chapters import chapter
from buddy_graph.checking import check
from buddy_graph.names import phrases
from buddy_graph.places import place
from buddy_graph.prerequisites import chain, leading, used_on
from buddy_graph.reading_path import path_to_concept, path_to_page
from buddy_graph.rereading import Rereading
from buddy_graph.shelf import Shelf
from buddy_graph.store.port import GraphStore
from buddy_graph.waiting import reached
from buddy_shared.contracts import graph as api
from buddy_shared.contracts.base import Done
from buddy_shared.contracts.books import Page
from buddy_shared.errors import InvalidError, no_document

MAX_CHAIN = 60
CATCH_UP_SECONDS = 1.0


class Queries:
    def __init__(self, store: GraphStore) -> None:
        self._store = store
        self._shelf = Shelf(store)

    def drop(self, space: str) -> None:
        self._shelf.drop(space)

    async def outline(self, request: api.GetOutline) -> api.Outline:
        return (await self._shelf.get(request.space, request.document_id)).outline

    async def place(self, request: api.GetPlace) -> api.Place:
        return place(await self._shelf.get(request.space, request.document_id), request.page)

    async def chapter(self, request: api.GetChapter) -> api.Chapter:
        return chapter(await self._shelf.get(request.space, request.document_id), request.page)

    async def page(self, request: api.GetPage) -> api.PageView:
        graph, rereading = await self._open(request.space, request.document_id)
        pages = await self._pages(request.space, graph, request.page, reach=0)
        return views.page_view(graph, pages[request.page], rereading)

    async def pages(self, request: api.GetPages) -> api.Pages:
        graph = await self._shelf.get(request.space, request.document_id)
        first = graph.ref(request.first).page
        last = min(first + request.count - 1, len(graph.outline.labels))
        return api.Pages(
            pages=await self._store.pages(request.space, request.document_id, first, last)
        )

    async def surroundings(self, request: api.GetSurroundings) -> api.Surroundings:
        graph, rereading = await self._open(request.space, request.document_id)
        pages = await self._pages(request.space, graph, request.page, reach=1)
        key = graph.key_of(request.concept_id) if request.concept_id else None
        starts = {key: 1.0} if key else leading(graph, request.page)
        return api.Surroundings(
            page=views.page_view(graph, pages[request.page], rereading),
            place=place(graph, request.page),
            window=[api.PageText(page=n, label=p.label, text=p.text) for n, p in pages.items()],
            used=used_on(graph, request.page),
            prerequisites=chain(graph, starts, request.page, rereading)[:MAX_CHAIN],
            named=graph.concept(key) if key else None,
        )

    async def graph(self, request: api.GetGraph) -> api.Graph:
        graph, rereading = await self._open(request.space, request.document_id)
        confusions = await self._confusions(request.space, graph)
        return views.whole_graph(graph, rereading, confusions)

    async def concept(self, request: api.GetConcept) -> api.ConceptLinks:
        document_id, _ = api.split_concept_id(request.concept_id)
        graph, rereading = await self._open(request.space, document_id)
        confusions = await self._confusions(request.space, graph)
        return views.concept_links(graph, graph.key_of(request.concept_id), rereading, confusions)

    async def path(self, request: api.GetPath) -> api.ReadingPath:
        graph = await self._shelf.get(request.space, request.document_id)
        if request.concept_id:
            return path_to_concept(graph, graph.key_of(request.concept_id), request.understood)
        if request.page is None:
            raise InvalidError("Say what the path leads to, with page or concept_id.")
        return path_to_page(graph, graph.ref(request.page).page, request.understood)

    async def find(self, request: api.FindConcepts) -> api.Concepts:
        if request.document_id:
            documents = [request.document_id]
        else:
            keys = {key for _, key in phrases(request.text)}
            documents = await self._store.documents_naming(request.space, keys)
        found = []
        for document_id in documents:
            if graph := await self._shelf.find(request.space, document_id):
                found += [
                    api.NamedConcept(**dict(graph.concept(key)), as_named=phrase)
                    for key, phrase in graph.marked.names.found_in(request.text).items()
                ]
        return api.Concepts(concepts=found)

    async def interests(self, request: api.GetInterests) -> api.Interests:
        asked = await self._store.asked_since(request.space, request.since)
        return api.Interests(names=sorted({api.split_concept_id(each)[1] for each in asked}))

    async def check(self, request: api.CheckCorrection) -> api.Concepts:
        document_id, _ = api.split_concept_id(request.correction.concept_id)
        graph = await self._shelf.get(request.space, document_id)
        keys = check(graph, request.correction)
        return api.Concepts(
            concepts=[api.NamedConcept(**dict(graph.concept(key)), as_named=key) for key in keys]
        )

    async def catch_up(self, request: api.CatchUp) -> Done:
        last_seq = partial(self._store.last_seq, request.space, request.document_id)
        await reached(last_seq, request.seq, CATCH_UP_SECONDS)
        return Done()

    async def _open(self, space: str, document_id: str) -> tuple[BookGraph, Rereading]:
        graph = await self._shelf.get(space, document_id)
        return graph, Rereading(await self._store.readings(space, document_id))

    async def _confusions(self, space: str, graph: BookGraph) -> dict[str, int]:
        """Count by concept id, in this document and in those that share a concept with it."""
        documents = (graph.document_id, *sorted(graph.linked_documents))
        found = await asyncio.gather(*(self._store.confusions(space, each) for each in documents))
        return {concept: count for counts in found for concept, count in counts.items()}

    async def _pages(self, space: str, graph: BookGraph, page: int, reach: int) -> dict[int, Page]:
        graph.ref(page)
        pages = await self._store.pages(space, graph.document_id, page - reach, page + reach)
        if not pages:
            raise no_document(space, graph.document_id)
        return {each.number: each for each in pages}
