"""Spends a document's budget of calls, one excerpt at a time, nearest to the reader first."""

import asyncio
from contextlib import suppress

from buddy_extract.enrichment.asking import ask
from buddy_extract.enrichment.checking import Checker
from buddy_extract.enrichment.excerpts import Excerpt, excerpts
from buddy_shared.bus.client import Bus
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.concepts import ENRICHMENT_KEY, ConceptMap, Enrichment
from buddy_shared.contracts.events import EnrichmentContinued, EnrichmentRequested, StageFinished
from buddy_shared.contracts.ingest import BOOK, CONCEPTS, Accept, GetAccepted
from buddy_shared.contracts.timeline import GetTimeline
from buddy_shared.errors import UnavailableError, no_model
from buddy_shared.llm.faults import ModelError, NonsenseError
from buddy_shared.llm.model import LanguageModel

# A model that fails this many excerpts running would only waste the rest of the budget.
MAX_FAILURES_RUNNING = 5

ALL_FAILED = "None of the text was enriched. Try a larger model."


class Enricher:
    def __init__(self, bus: Bus, model: LanguageModel | None) -> None:
        self._bus = bus
        self._model = model

    async def begin(self, event: EnrichmentRequested) -> None:
        if event.parts > 1:
            await self._bus.publish(EnrichmentContinued.following(event, part=1, parts=event.parts))

    async def step(self, event: EnrichmentContinued) -> None:
        document = {"space": event.space, "document_id": event.document_id}
        book = await self._bus.blobs.load(event.blob(BOOK), Book)
        done = (await self._bus.ask(GetAccepted(prefix=ENRICHMENT_KEY, **document))).bodies
        tried = {*done, *event.failed}
        left = [each for each in await asyncio.to_thread(excerpts, book) if each.key not in tried]
        if not left:
            return await self._end(event, ALL_FAILED if event.failed and not done else None)
        found = await self._bus.blobs.load(event.blob(CONCEPTS), ConceptMap)
        page = await self._page_being_read(event) or min((t.page for t in found.terms), default=1)
        excerpt = min(left, key=lambda each: each.distance_from(page))
        added = [t for body in done.values() for t in Enrichment.model_validate_json(body).terms]
        try:
            await self._enrich(event, excerpt, Checker(book, excerpt, [*added, *found.terms]))
        except NonsenseError as error:
            if event.failures_running + 1 >= MAX_FAILURES_RUNNING:
                return await self._end(event, f"Enrichment stopped. {error} Try a larger model.")
            warning = f"Part of the text was not enriched, and keeps the rules' results. {error}"
            return await self._go_on(event, excerpt.key, warning)
        except ModelError as error:
            return await self._end(event, f"Enrichment stopped. {error} `buddy enrich` goes on.")
        return await self._go_on(event)

    async def _enrich(self, event: EnrichmentContinued, excerpt: Excerpt, checker: Checker) -> None:
        if not self._model:
            raise ModelError(str(no_model()))
        reading = await ask(self._model, excerpt, checker.earlier())
        kept = await asyncio.to_thread(checker.check, reading)
        await self._bus.ask(
            Accept(
                space=event.space,
                document_id=event.document_id,
                key=excerpt.key,
                model=self._model.name,
                body=kept.model_dump_json(),
            )
        )

    async def _page_being_read(self, event: EnrichmentContinued) -> int | None:
        with suppress(UnavailableError):
            latest = GetTimeline(space=event.space, document_id=event.document_id, sessions=1)
            return next((each.page for each in (await self._bus.ask(latest)).sessions), None)
        return None

    async def _go_on(
        self, event: EnrichmentContinued, failed: str | None = None, warning: str | None = None
    ) -> None:
        place = {"part": event.part, "parts": event.parts}
        await self._bus.publish(
            StageFinished.following(event, stage="enrich", warning=warning, **place)
        )
        if event.part + 1 < event.parts:
            changes: dict[str, object] = {"part": event.part + 1, "failures_running": 0}
            if failed:
                changes["failed"] = [*event.failed, failed]
                changes["failures_running"] = event.failures_running + 1
            await self._bus.publish(event.model_copy(update=changes))

    async def _end(self, event: EnrichmentContinued, skipped: str | None = None) -> None:
        for part in range(event.part, event.parts):
            place = {"part": part, "parts": event.parts}
            await self._bus.publish(
                StageFinished.following(event, stage="enrich", skipped=skipped, **place)
            )
