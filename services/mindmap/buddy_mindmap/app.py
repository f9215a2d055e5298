"""Wires the mindmap service."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from buddy_mindmap import handlers
from buddy_mindmap.jobs import Jobs
from buddy_mindmap.making import Maker
from buddy_mindmap.queries import Queries
from buddy_mindmap.store.sqlite import SqliteMaps
from buddy_mindmap.written.writing import Writer
from buddy_shared.bus.client import Bus
from buddy_shared.llm.model import LanguageModel
from buddy_shared.settings import Settings


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    with closing(SqliteMaps(settings.data / "mindmap" / "maps.sqlite")) as store:
        bus, jobs = Bus("mindmap", settings), Jobs()
        model = LanguageModel.named_in(settings, bus)
        writer = Writer(model, bus, settings.max_direct_tokens) if model else None
        maker = Maker(store, bus.blobs, jobs, writer)
        handlers.register(bus, store, maker, Queries(store, jobs, bus, bus.publish))
        async with bus:
            yield
