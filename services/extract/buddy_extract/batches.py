"""Embedding in batches, so that several workers share one book."""

import asyncio
import math
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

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

# Under a second of work: little to lose in a crash, and a small message.
BATCH_PASSAGES = 24
# A busy core still gives such a thread a tenth of its time, so nothing starves.
NICENESS = 10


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


class Embedding:
    """Works on threads of its own, which give way to readers and to the concepts."""

    def __init__(self, embedder: Embedder, threads: int) -> None:
        # A second batch keeps the threads busy while the first is sent off.
        self.at_once = min(threads, 2)
        self._embedder = embedder
        self._threads = threads
        self._pool = ThreadPoolExecutor(threads, initializer=_give_way)

    async def passages(self, batch: PassagesQueued) -> PassagesEmbedded | StageFinished:
        place = {"part": batch.part, "parts": batch.parts}
        try:
            vectors = await self._vectors([passage.searchable for passage in batch.passages])
        except UnavailableError as error:
            return StageFinished.following(batch, stage="embed", skipped=str(error), **place)
        return PassagesEmbedded.following(
            batch, passages=batch.passages, model=self._embedder.name, vectors=vectors, **place
        )

    async def memories(self, batch: MemoriesQueued) -> MemoriesEmbedded | StageFinished:
        place = {"part": batch.part, "parts": batch.parts}
        try:
            vectors = await self._vectors(list(batch.texts.values()))
        except UnavailableError as error:
            return StageFinished.following(batch, stage="embed", skipped=str(error), **place)
        return MemoriesEmbedded.following(
            batch, texts=batch.texts, model=self._embedder.name, vectors=vectors, **place
        )

    async def _vectors(self, texts: list[str]) -> bytes:
        while not await self._embedder.ready(within=1):
            if problem := self._embedder.problem:
                raise UnavailableError(problem)
        # Every thread has a share of the batch, so none is idle through a book's last one.
        size, loop = math.ceil(len(texts) / self._threads) or 1, asyncio.get_running_loop()
        shares = await asyncio.gather(
            *(
                loop.run_in_executor(
                    self._pool, copy_context().run, self._embedder.embed, texts[at : at + size]
                )
                for at in range(0, len(texts), size)
            )
        )
        return b"".join(each.astype("<f4").tobytes() for each in shares)


def _give_way() -> None:
    # Elsewhere a priority is the whole process's.
    if sys.platform == "linux":
        os.nice(NICENESS)
