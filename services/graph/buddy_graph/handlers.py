"""What graph consumes and answers."""

from buddy_graph.queries import Queries
from buddy_graph.store.life_port import LifeStore
from buddy_graph.store.port import GraphStore
from buddy_shared.bus.client import Bus
from buddy_shared.bus.erasures import Erasures
from buddy_shared.contracts import events, graph
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.concepts import ENRICHMENT_KEY, ConceptMap, Enrichment

READER_EVENTS = (
    events.PageRead,
    events.ReaderStuck,
    events.ReaderRecovered,
    events.ConceptAsked,
    events.ConceptCorrected,
    events.CorrectionUndone,
    events.AnnotationSaved,
    events.AnnotationDeleted,
)


def register(
    bus: Bus, store: GraphStore, life: LifeStore, queries: Queries, erasures: Erasures
) -> None:
    async def keep_pages(event: events.DocumentParsed) -> None:
        await store.put_book(event, await bus.blobs.load(event.book, Book))
        await bus.publish(events.StageFinished.following(event, stage="parse"))

    async def keep_concepts(event: events.ConceptsExtracted) -> None:
        await store.put_concepts(event, await bus.blobs.load(event.concept_map, ConceptMap))
        await bus.publish(events.StageFinished.following(event, stage="concepts"))

    async def keep_enrichment(event: events.EnrichmentAccepted) -> None:
        if event.key.startswith(ENRICHMENT_KEY):
            await store.put_enrichment(event, event.key, Enrichment.model_validate_json(event.body))

    async def remove(event: events.DocumentDeleted) -> None:
        await store.remove(event)
        await life.hold(event.space, event.document_id, event.version_held, [])
        await erasures.announce(event.space)

    bus.answer(graph.GetOutline, queries.outline)
    bus.answer(graph.GetPlace, queries.place)
    bus.answer(graph.GetChapter, queries.chapter)
    bus.answer(graph.GetPage, queries.page)
    bus.answer(graph.GetPages, queries.pages)
    bus.answer(graph.GetSurroundings, queries.surroundings)
    bus.answer(graph.GetGraph, queries.graph)
    bus.answer(graph.GetConcept, queries.concept)
    bus.answer(graph.GetPath, queries.path)
    bus.answer(graph.FindConcepts, queries.find)
    bus.answer(graph.GetInterests, queries.interests)
    bus.answer(graph.CheckCorrection, queries.check)
    bus.answer(graph.CatchUp, queries.catch_up)
    bus.consume(events.DocumentParsed, keep_pages, stage="parse")
    bus.consume(events.ConceptsExtracted, keep_concepts, stage="concepts")
    bus.consume(events.EnrichmentAccepted, keep_enrichment)
    bus.consume(events.DocumentDeleted, remove)
    bus.consume(events.JournalReplayed, store.forget_reader)
    for event_type in READER_EVENTS:
        bus.consume(event_type, store.put_reader_event)
