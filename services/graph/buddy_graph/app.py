"""Wires the graph service."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from buddy_graph import handlers
from buddy_graph.queries import Queries
from buddy_graph.store.sqlite import SqliteGraph
from buddy_shared.bus.client import Bus
from buddy_shared.settings import Settings


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    with closing(SqliteGraph(settings.data / "graph" / "graph.sqlite")) as store:
        bus = Bus("graph", settings)
        handlers.register(bus, store, Queries(store))
        async with bus:
            yield
