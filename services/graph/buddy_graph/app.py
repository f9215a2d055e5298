"""Wires the graph service."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from buddy_graph import handlers
from buddy_graph.life import handlers as life_handlers
from buddy_graph.queries import Queries
from buddy_graph.store.life_sqlite import SqliteLife
from buddy_graph.store.sqlite import SqliteGraph
from buddy_shared.bus.client import Bus
from buddy_shared.settings import Settings


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    with (
        closing(SqliteGraph(settings.data / "graph" / "graph.sqlite")) as store,
        closing(SqliteLife(settings.data / "graph" / "life.sqlite")) as life,
    ):
        bus = Bus("graph", settings)
        handlers.register(bus, store, life, Queries(store))
        life_handlers.register(bus, life)
        async with bus:
            yield
