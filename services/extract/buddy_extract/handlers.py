"""What extract consumes. Work runs on threads, so that heartbeats go on meanwhile."""

import asyncio
from collections.abc import Callable

from buddy_extract import batches
from buddy_extract.enrichment.enricher import Enricher
from buddy_extract.studying import study_log, study_noted
from buddy_shared.bus.client import Bus
from buddy_shared.bus.topology import SHORT_BOOKS
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.concepts import ConceptMap
from buddy_shared.contracts.events import (
    ConceptsExtracted,
    DocumentParsed,
    EmbeddingRequested,
    EnrichmentContinued,
    EnrichmentRequested,
    FactsExtracted,
    MemoriesQueued,
    MemoryNoted,
    MemoryStudied,
    PassagesQueued,
    RecordsImported,
    StageFinished,
)
from buddy_shared.contracts.ingest import BOOK, CONCEPTS, STUDY
from buddy_shared.contracts.records import Log

# Some work is on a whole file at a time. A second slot lets a small file pass a huge one.
WHOLE_FILES = 2
LANES = (None, SHORT_BOOKS)


def register(
    bus: Bus, embedding: batches.Embedding, map_concepts: Callable[[Book], ConceptMap]
) -> None:
    async def extract_concepts(event: DocumentParsed) -> None:
        book = await bus.blobs.load(event.book, Book)
        blob = event.blob(CONCEPTS)
        await bus.blobs.save(blob, await asyncio.to_thread(map_concepts, book))
        await bus.publish(ConceptsExtracted.following(event, concept_map=blob))

    async def queue_passages(event: DocumentParsed | EmbeddingRequested) -> None:
        book = await bus.blobs.load(event.book, Book)
        for batch in await asyncio.to_thread(batches.plan, event, book):
            await bus.publish(batch, batches.lane(batch))

    async def embed_passages(batch: PassagesQueued) -> None:
        # A book that was deleted or begun anew is not worth the work.
        await bus.blobs.require(batch.blob(BOOK))
        await bus.publish(await embedding.passages(batch))

    bus.consume(DocumentParsed, extract_concepts, stage="concepts", at_once=WHOLE_FILES)
    bus.consume(DocumentParsed, queue_passages, stage="embed")
    bus.consume(EmbeddingRequested, queue_passages, stage="embed")
    for lane in LANES:
        bus.consume(
            PassagesQueued, embed_passages, stage="embed", lane=lane, at_once=embedding.at_once
        )


def register_enrichment(bus: Bus, enricher: Enricher, at_once: int) -> None:
    bus.consume(EnrichmentRequested, enricher.begin, stage="enrich")
    bus.consume(EnrichmentContinued, enricher.step, stage="enrich", at_once=at_once)


def register_memory(bus: Bus, embedding: batches.Embedding) -> None:
    async def study_import(event: RecordsImported) -> None:
        log, blob = await bus.blobs.load(event.log, Log), event.blob(STUDY)
        await bus.blobs.save(blob, await asyncio.to_thread(study_log, log))
        await bus.publish(FactsExtracted.following(event, study=blob))

    async def study_memory(event: MemoryNoted) -> None:
        study = await asyncio.to_thread(study_noted, event.memory)
        await bus.publish(
            MemoryStudied(space=event.space, holder=event.holder, noted=event.seq, study=study)
        )

    async def embed(batch: MemoriesQueued) -> None:
        if batch.document_id:
            await bus.blobs.require(batch.blob(STUDY))
        done = await embedding.memories(batch)
        if batch.document_id or not isinstance(done, StageFinished):
            await bus.publish(done)

    bus.consume(RecordsImported, study_import, stage="facts", at_once=WHOLE_FILES)
    bus.consume(MemoryNoted, study_memory)
    for lane in LANES:
        bus.consume(MemoriesQueued, embed, stage="embed", lane=lane, at_once=embedding.at_once)
