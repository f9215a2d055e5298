"""Embedding in batches, so that several workers share one book."""

import asyncio

from buddy_shared.bus.topology import embedding_lane
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.events import (
    DocumentEvent,
    MemoriesEmbedded,
    MemoriesQueued,
    PassagesEmbedded,
    PassagesQueued,
    StageFinished,
)
from buddy_shared.embedding import Embedder
from buddy_shared.errors import UnavailableError
from buddy_shared.text.passages import passages

# About a second of work: little to lose in a crash, and a small message.
BATCH_PASSAGES = 24


def plan(event: DocumentEvent, book: Book) -> list[PassagesQueued]:
    """A book with no passages still gets one batch, so that its stage ends."""
    found = passages(event.document_id, book)
    starts = range(0, len(found) or 1, BATCH_PASSAGES)
    return [
        PassagesQueued.following(
            event, part=part, parts=len(starts), passages=found[start : start + BATCH_PASSAGES]
        )
        for part, start in enumerate(starts)
    ]


def lane(batch: PassagesQueued) -> str | None:
    return embedding_lane(batch.parts)


async def embed(batch: PassagesQueued, embedder: Embedder) -> PassagesEmbedded | StageFinished:
    place = {"part": batch.part, "parts": batch.parts}
    try:
        vectors = await _vectors([passage.searchable for passage in batch.passages], embedder)
    except UnavailableError as error:
        return StageFinished.following(batch, stage="embed", skipped=str(error), **place)
    return PassagesEmbedded.following(
        batch, passages=batch.passages, model=embedder.name, vectors=vectors, **place
    )


async def embed_memories(
    batch: MemoriesQueued, embedder: Embedder
) -> MemoriesEmbedded | StageFinished:
    place = {"part": batch.part, "parts": batch.parts}
    try:
        vectors = await _vectors(list(batch.texts.values()), embedder)
    except UnavailableError as error:
        return StageFinished.following(batch, stage="embed", skipped=str(error), **place)
    return MemoriesEmbedded.following(
        batch, texts=batch.texts, model=embedder.name, vectors=vectors, **place
    )


async def _vectors(texts: list[str], embedder: Embedder) -> bytes:
    while not await embedder.ready(within=1):
        if problem := embedder.problem:
            raise UnavailableError(problem)
    return (await asyncio.to_thread(embedder.embed, texts)).astype("<f4").tobytes()
