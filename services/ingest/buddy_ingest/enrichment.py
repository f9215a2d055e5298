"""Starts the `enrich` stage, and keeps what comes of it: a model's output cannot be made again."""

from buddy_ingest.entry import EXTRA, Entry
from buddy_ingest.library import Library
from buddy_ingest.store.catalogue import Catalogue
from buddy_shared.contracts.base import Done
from buddy_shared.contracts.events import DocumentEvent, EnrichmentAccepted, EnrichmentRequested
from buddy_shared.contracts.ingest import Accept, Accepted, Document, Enrich, GetAccepted
from buddy_shared.errors import ConflictError, no_model
from buddy_shared.settings import Settings


class Enrichment:
    def __init__(self, library: Library, catalogue: Catalogue, settings: Settings) -> None:
        self._library = library
        self._catalogue = catalogue
        self._settings = settings

    async def start_if_due(self, cause: DocumentEvent) -> None:
        async with self._library.changing:
            if (entry := self._library.current(cause)) and entry.awaits_enrichment:
                await self._start(entry)

    async def again(self, request: Enrich) -> Document:
        async with self._library.changing:
            entry = self._library.entry(request.space, request.document_id)
            stages = entry.view().stages
            if not self._settings.llm_url:
                raise no_model()
            if stages.get("concepts") != "done":
                raise ConflictError(f"{entry.title!r} has no concepts to add to yet.")
            return (entry if stages[EXTRA] == "running" else await self._start(entry)).view()

    async def accept(self, request: Accept) -> Done:
        async with self._library.changing:
            entry = self._library.entry(request.space, request.document_id)
            output = request.model_dump(include={"key", "model", "body"})
            await self._catalogue.accept(entry.event(EnrichmentAccepted, **output))
        return Done()

    async def accepted(self, request: GetAccepted) -> Accepted:
        kept = self._catalogue.accepted(self._library.entry(request.space, request.document_id))
        return Accepted(bodies={e.key: e.body for e in kept if e.key.startswith(request.prefix)})

    async def _start(self, entry: Entry) -> Entry:
        parts = 1 + self._settings.llm_call_budget
        started = entry.enriching(parts)
        await self._catalogue.save(started, entry.event(EnrichmentRequested, parts=parts))
        return started
