"""What retrieve consumes and answers."""

import asyncio
from functools import partial

import numpy as np

from buddy_retrieve.finding import find
from buddy_retrieve.memory.recalling import Recaller
from buddy_retrieve.search import Searcher
from buddy_retrieve.store.memory_port import MemoryStore
from buddy_retrieve.store.port import Embedded, PassageIndex
from buddy_shared.bus.client import Bus
from buddy_shared.bus.erasures import Erasures
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.events import (
    DocumentDeleted,
    DocumentParsed,
    PassagesEmbedded,
    SpaceForgotten,
    StageFinished,
)
from buddy_shared.contracts.memory import Find, GetMemory, ListPayments, Recall
from buddy_shared.contracts.records import Study
from buddy_shared.contracts.retrieve import Compare, Embed, Search
from buddy_shared.text.passages import passages


def register(
    bus: Bus, index: PassageIndex, searcher: Searcher, memories: MemoryStore, recaller: Recaller
) -> None:
    erasures = Erasures(bus.notices, "retrieve", recaller.drop)

    async def index_keywords(event: DocumentParsed) -> None:
        book = await bus.blobs.load(event.book, Book)
        await index.add(event, await asyncio.to_thread(passages, event.document_id, book))
        await bus.publish(StageFinished.following(event, stage="index"))

    async def index_vectors(event: PassagesEmbedded) -> None:
        if event.passages:
            vectors = np.frombuffer(event.vectors, dtype="<f4").reshape(len(event.passages), -1)
            await index.add(event, event.passages, Embedded(event.model, vectors))
        await bus.publish(
            StageFinished.following(event, stage="embed", part=event.part, parts=event.parts)
        )

    async def remove(event: DocumentDeleted) -> None:
        await index.remove(event)
        nothing = Study(memories=[], facts=[])
        await memories.hold(
            event.space, event.document_id, event.version_held, nothing, imported=True
        )
        await erasures.announce(event.space)

    async def start_afresh(event: SpaceForgotten) -> None:
        await memories.drop_amendments(event)
        await erasures.announce(event.space)

    bus.answer(Recall, recaller.recall)
    bus.answer(GetMemory, recaller.get)
    bus.answer(ListPayments, recaller.payments)
    bus.answer(Find, partial(find, searcher, recaller))
    bus.answer(Search, searcher.search)
    bus.answer(Compare, searcher.compare)
    bus.answer(Embed, searcher.embed_all)
    bus.consume(DocumentParsed, index_keywords, stage="index")
    bus.consume(PassagesEmbedded, index_vectors, stage="embed")
    bus.consume(DocumentDeleted, remove)
    bus.consume(SpaceForgotten, start_afresh)
