"""The embedding queue, with a real broker and a model that can be held up."""

import asyncio
from contextlib import asynccontextmanager

import numpy as np

from buddy_extract import handlers
from buddy_extract.batches import BATCH_PASSAGES, Embedding
from buddy_shared.bus.client import Bus
from buddy_shared.bus.topology import SHORT_BOOK_BATCHES
from buddy_shared.contracts.events import (
    DocumentEvent,
    DocumentParsed,
    PassagesEmbedded,
    StageFailed,
)
from buddy_shared.contracts.ingest import BOOK
from tests.support.books import book_of
from tests.support.waiting import eventually

LONG_PARTS = SHORT_BOOK_BATCHES + 1
LONG = book_of(*["Bees hum all day."] * (LONG_PARTS * BATCH_PASSAGES))


class HeldModel:
    """Holds up the first batch until it is released."""

    name = "held"

    def __init__(self):
        self.reached, self.released = asyncio.Event(), asyncio.Event()

    async def ready(self, within):
        if not self.reached.is_set():
            self.reached.set()
            await self.released.wait()
        return True

    def embed(self, texts):
        return np.zeros((len(texts), 4), dtype=np.float32)


@asynccontextmanager
async def long_book_under_way(settings, threads=1):
    model, outcomes = HeldModel(), []

    async def note(event):
        if isinstance(event, PassagesEmbedded) or event.stage == "embed":
            outcomes.append((event.document_id, type(event)))

    worker, retrieve, ingest = (Bus(name, settings) for name in ("extract", "retrieve", "ingest"))
    handlers.register(worker, Embedding(model, threads), lambda book: book)
    retrieve.consume(PassagesEmbedded, note, stage="embed")
    ingest.consume(StageFailed, note)
    async with worker, retrieve, ingest:
        blob = await parsed(ingest, "long", LONG)
        await eventually(model.reached.is_set)
        yield ingest, blob, model, outcomes


async def parsed(bus, name, book):
    cause = DocumentEvent(space="me", document_id=name, generation=1)
    await bus.blobs.save(cause.blob(BOOK), book)
    await bus.publish(DocumentParsed.following(cause, book=cause.blob(BOOK)))
    return cause.blob(BOOK)


async def test_a_short_book_does_not_wait_for_a_long_one(settings):
    async with long_book_under_way(settings) as (bus, _, model, outcomes):
        await parsed(bus, "short", book_of("Wasps nest in walls."))
        assert await eventually(lambda: outcomes) == [("short", PassagesEmbedded)]
        model.released.set()
        await eventually(lambda: outcomes.count(("long", PassagesEmbedded)) == LONG_PARTS)


async def test_the_rest_of_a_deleted_book_is_not_embedded(settings):
    async with long_book_under_way(settings) as (bus, blob, model, outcomes):
        await bus.blobs.delete(blob)
        model.released.set()
        await eventually(lambda: len(outcomes) >= LONG_PARTS)
    assert outcomes.count(("long", PassagesEmbedded)) <= 1


async def test_with_two_threads_a_slow_batch_holds_up_no_other(settings):
    async with long_book_under_way(settings, threads=2) as (_, _, model, outcomes):
        await eventually(lambda: len(outcomes) == LONG_PARTS - 1)
        model.released.set()
        await eventually(lambda: outcomes == [("long", PassagesEmbedded)] * LONG_PARTS)
