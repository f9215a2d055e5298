"""Wires the retrieve service."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from buddy_retrieve import handlers
from buddy_retrieve.memory.indexing import Indexer
from buddy_retrieve.memory.recalling import Recaller
from buddy_retrieve.search import Searcher
from buddy_retrieve.store.edge import EdgeIndex
from buddy_retrieve.store.memory_sqlite import SqliteMemories
from buddy_shared.bus.client import Bus
from buddy_shared.embedding import Embedder
from buddy_shared.settings import Settings


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    with (
        closing(EdgeIndex(settings.data / "retrieve")) as index,
        closing(SqliteMemories(settings.data / "retrieve" / "memories.sqlite")) as memories,
    ):
        embedder = Embedder(settings)
        bus = Bus("retrieve", settings, warnings=embedder.warnings)
        searcher = Searcher(index, embedder, bus)
        recaller = Recaller(memories, embedder, searcher.embed, bus)
        handlers.register(bus, index, searcher, memories, recaller)
        indexer = Indexer(bus, memories, embedder.name)
        async with bus:
            # Start loading the model now, so that the first search does not wait for it.
            await embedder.ready(within=0)
            await indexer.catch_up()
            yield
