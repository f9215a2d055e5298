"""Wires the retrieve service."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from buddy_retrieve import handlers
from buddy_retrieve.search import Searcher
from buddy_retrieve.store.edge import EdgeIndex
from buddy_shared.bus.client import Bus
from buddy_shared.embedding import Embedder
from buddy_shared.settings import Settings


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    with closing(EdgeIndex(settings.data / "retrieve")) as index:
        embedder = Embedder(settings)
        bus = Bus("retrieve", settings, warnings=embedder.warnings)
        handlers.register(bus, index, Searcher(index, embedder, bus))
        async with bus:
            # Start loading the model now, so that the first search does not wait for it.
            await embedder.ready(within=0)
            yield
