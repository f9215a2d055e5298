"""Wires the ingest service."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial

from buddy_ingest import handlers
from buddy_ingest.access import handlers as access
from buddy_ingest.attachments import Attachments
from buddy_ingest.enrichment import Enrichment
from buddy_ingest.library import Library
from buddy_ingest.ocr import handlers as ocr
from buddy_ingest.ocr.tesseract import is_at_hand
from buddy_ingest.parser import Parser
from buddy_ingest.spaces import handlers as spaces
from buddy_ingest.store.catalogue import Catalogue
from buddy_ingest.upkeep import handlers as upkeep
from buddy_ingest.upkeep.holdups import Holdups
from buddy_ingest.upkeep.reembedding import reembed
from buddy_ingest.upkeep.reserve import Reserve
from buddy_ingest.upkeep.sweeping import sweep
from buddy_shared.bus.client import Bus
from buddy_shared.contracts.ingest import Stage
from buddy_shared.embedders.identity import identity
from buddy_shared.embedding_settings import NO_MODEL
from buddy_shared.settings import Settings


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    with closing(Catalogue(settings.data / "ingest" / "catalogue.sqlite")) as catalogue:
        bus = Bus("ingest", settings)
        holdups, reserve = Holdups(bus.census.replicas, settings), Reserve(settings)
        library = Library(catalogue, bus.blobs, _switched_off(settings), reserve.draw_on)
        tidy = partial(sweep, catalogue, bus.blobs)
        parser = Parser(library, bus.blobs, settings)
        enrichment = Enrichment(library, catalogue, settings)
        attachments = Attachments(library, catalogue, bus.blobs)
        handlers.register(bus, library, parser, enrichment, attachments, holdups, tidy)
        ocr.register(bus, library, catalogue, settings)
        spaces.register(bus, library, catalogue)
        upkeep.register(bus, library, catalogue, holdups, reserve, settings)
        await reembed(library, catalogue, identity(settings))
        with access.registered(bus, settings):
            async with bus:
                yield


def _switched_off(settings: Settings) -> list[Stage]:
    on: dict[Stage, bool] = {
        "embed": settings.embedding_model != NO_MODEL,
        "ocr": is_at_hand(settings),
    }
    return [stage for stage, is_on in on.items() if not is_on]
