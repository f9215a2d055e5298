"""Wires the graph service."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from importlib.util import find_spec

from buddy_graph import handlers
from buddy_graph.life import handlers as life_handlers
from buddy_graph.life.queries import LifeQueries
from buddy_graph.queries import Queries
from buddy_graph.store.life_port import LifeStore
from buddy_graph.store.life_sqlite import SqliteLife
from buddy_graph.store.port import GraphStore
from buddy_graph.store.sqlite import SqliteGraph
from buddy_shared.bus.client import Bus
from buddy_shared.bus.erasures import Erasures
from buddy_shared.errors import SetupError
from buddy_shared.settings import Settings

Stores = tuple[GraphStore, LifeStore]


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    async with open_stores(settings) as (store, life):
        bus = Bus("graph", settings)
        queries, life_queries = Queries(store), LifeQueries(life)
        erasures = Erasures(bus.notices, "graph", queries.drop, life_queries.drop)
        handlers.register(bus, store, life, queries, erasures)
        life_handlers.register(bus, life, life_queries, erasures)
        async with bus:
            yield


def open_stores(settings: Settings) -> AbstractAsyncContextManager[Stores]:
    return _on_neo4j(settings.neo4j_url, settings) if settings.neo4j_url else _on_sqlite(settings)


@asynccontextmanager
async def _on_sqlite(settings: Settings) -> AsyncIterator[Stores]:
    with (
        closing(SqliteGraph(settings.data / "graph" / "graph.sqlite")) as store,
        closing(SqliteLife(settings.data / "graph" / "life.sqlite")) as life,
    ):
        yield store, life


@asynccontextmanager
async def _on_neo4j(url: str, settings: Settings) -> AsyncIterator[Stores]:
    if not find_spec("neo4j"):
        raise SetupError(
            "BUDDY_NEO4J_URL is set, but Neo4j's driver is not installed. "
            "Run `pip install 'buddy-reader[servers]'`."
        )
    from buddy_graph.store.neo4j.graph import Neo4jGraph
    from buddy_graph.store.neo4j.life import Neo4jLife
    from buddy_graph.store.neo4j.server import connected

    async with connected(url, settings) as server:
        yield Neo4jGraph(server), Neo4jLife(server)
