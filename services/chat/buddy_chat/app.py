"""Wires the chat service."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing

from buddy_chat import handlers
from buddy_chat.scribe import Scribe
from buddy_chat.store.port import Journal
from buddy_chat.store.sqlite import SqliteJournal
from buddy_shared.bus.client import Bus
from buddy_shared.errors import SetupError
from buddy_shared.llm.model import LanguageModel
from buddy_shared.settings import Settings


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    async with _stored(settings) as (journal, bus):
        model = LanguageModel.named_in(settings, bus)
        handlers.register(bus, journal, model, settings)
        bus.relay(journal.outbox, Scribe(journal, bus).retell)
        async with bus:
            yield


def _stored(settings: Settings) -> AbstractAsyncContextManager[tuple[Journal, Bus]]:
    return _on_redis(settings, settings.redis_url) if settings.redis_url else _on_sqlite(settings)


@asynccontextmanager
async def _on_sqlite(settings: Settings) -> AsyncIterator[tuple[Journal, Bus]]:
    with closing(SqliteJournal(settings.data / "chat" / "journal.sqlite")) as journal:
        yield journal, Bus("chat", settings)


@asynccontextmanager
async def _on_redis(settings: Settings, url: str) -> AsyncIterator[tuple[Journal, Bus]]:
    try:
        from buddy_chat.store.redis import upkeep
        from buddy_chat.store.redis.journal import open_journal
    except ModuleNotFoundError as error:
        raise SetupError(
            "BUDDY_REDIS_URL needs the Redis driver. Run `pip install 'buddy-reader[servers]'`."
        ) from error
    async with open_journal(url) as journal:
        bus = Bus("chat", settings, warnings=journal.upkeep.warnings)
        bus.every(upkeep.INSPECT_SECONDS, journal.upkeep.inspect)
        bus.every(upkeep.SCRUB_SECONDS, journal.upkeep.scrub)
        yield journal, bus
