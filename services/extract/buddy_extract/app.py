"""Wires one extract worker."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from buddy_extract import handlers
from buddy_extract.batches import Embedding
from buddy_extract.concepts.mapping import map_concepts
from buddy_extract.concepts.model import SHIPPED, load_weights
from buddy_extract.enrichment.enricher import Enricher
from buddy_shared.bus.client import Bus
from buddy_shared.embedding import Embedder
from buddy_shared.llm.model import LanguageModel
from buddy_shared.settings import Settings


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[None]:
    weights = settings.concept_weights or SHIPPED
    load_weights(weights)  # A bad file stops the start, and not every book.
    embedder = Embedder(settings)
    bus = Bus("extract", settings, warnings=embedder.warnings)
    embedding = Embedding(embedder, settings.threads_to_embed)
    handlers.register(bus, embedding, partial(map_concepts, weights=weights))
    handlers.register_memory(bus, embedding)
    enricher = Enricher(bus, LanguageModel.named_in(settings, bus))
    handlers.register_enrichment(bus, enricher, settings.llm_concurrency)
    async with bus:
        yield
