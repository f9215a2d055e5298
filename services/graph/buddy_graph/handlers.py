"""What graph consumes and answers."""

from buddy_graph.queries import Queries
from buddy_graph.store.port import GraphStore
from buddy_shared.bus.client import Bus
from buddy_shared.contracts import events
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.concepts import ConceptMap
from buddy_shared.contracts.graph import (
    FindConcepts,
    GetGraph,
    GetOutline,
    GetPage,
    GetSurroundings,
)


def register(bus: Bus, store: GraphStore, queries: Queries) -> None:
    async def keep_pages(event: events.DocumentParsed) -> None:
        await store.put_book(event, await bus.blobs.load(event.book, Book))
        await bus.publish(events.StageFinished.following(event, stage="parse"))

    async def keep_concepts(event: events.ConceptsExtracted) -> None:
        await store.put_concepts(event, await bus.blobs.load(event.concept_map, ConceptMap))
        await bus.publish(events.StageFinished.following(event, stage="concepts"))

    bus.answer(GetOutline, queries.outline)
    bus.answer(GetPage, queries.page)
    bus.answer(GetSurroundings, queries.surroundings)
    bus.answer(GetGraph, queries.graph)
    bus.answer(FindConcepts, queries.find)
    bus.consume(events.DocumentParsed, keep_pages, stage="parse")
    bus.consume(events.ConceptsExtracted, keep_concepts, stage="concepts")
    bus.consume(events.ReaderStuck, store.put_signal)
    bus.consume(events.ReaderRecovered, store.put_signal)
    bus.consume(events.AnnotationSaved, store.put_annotation)
    bus.consume(events.AnnotationDeleted, store.put_annotation)
    bus.consume(events.DocumentDeleted, store.remove)
