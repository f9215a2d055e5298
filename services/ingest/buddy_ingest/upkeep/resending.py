"""Starts again the work whose message the broker has lost."""

from collections.abc import Awaitable, Callable, Collection

import structlog

from buddy_ingest.entry import EXTRA, Entry
from buddy_ingest.library import Library
from buddy_ingest.store.catalogue import Catalogue
from buddy_ingest.upkeep.needs import leading_to_the_end_of
from buddy_shared.contracts.events import DocumentAdded, EnrichmentRequested
from buddy_shared.contracts.health import Backlog
from buddy_shared.contracts.ingest import Stage

log = structlog.get_logger()


class Resender:
    def __init__(
        self,
        library: Library,
        catalogue: Catalogue,
        backlogs: Callable[[], Awaitable[list[Backlog]]],
        max_attempts: int,
    ) -> None:
        self._library = library
        self._catalogue = catalogue
        self._backlogs = backlogs
        self._max_attempts = max_attempts
        self._stranded: dict[tuple[str, str], Entry] = {}

    async def look(self) -> None:
        """Work is lost if no queue holds it at two looks, and its document has not changed.

        One look could miss an event that was passing from one queue to the next.
        """
        before, self._stranded = self._stranded, {}
        if not self._catalogue.outbox.is_empty():
            return
        busy = {each.consumer for each in await self._backlogs() if each.waiting or each.under_way}
        async with self._library.changing:
            for entry in self._catalogue.everything():
                if not (lost := _without_an_event(entry, busy)):
                    continue
                if before.get(name := (entry.space, entry.id)) == entry:
                    await self._resend(entry, lost[0])
                else:
                    self._stranded[name] = entry

    async def _resend(self, entry: Entry, stage: Stage) -> None:
        log.warning("work was lost", stage=stage, times=entry.resent + 1)
        if entry.resent + 1 >= self._max_attempts:
            reason = (
                f"The {stage} stage was started {self._max_attempts} times, and its work was lost "
                "each time. See the broker's log, then add the file again."
            )
            await self._catalogue.save(entry.failed(stage, reason))
            return
        counted = {"resent": entry.resent + 1}
        if stage == EXTRA:
            parts = entry.stages[EXTRA].parts
            again = entry.enriching(parts).model_copy(update=counted)
            await self._catalogue.save(again, again.event(EnrichmentRequested, parts=parts))
        else:
            # A new generation, because the blobs of this one may have gone with the message.
            again = entry.anew(rebuilt=entry.rebuilt).model_copy(update=counted)
            await self._catalogue.save(again, again.event(DocumentAdded))


def _without_an_event(entry: Entry, busy: Collection[str]) -> list[Stage]:
    if entry.error:
        return []
    return [
        stage
        for stage, state in entry.view().stages.items()
        if (state == "running" or (stage, state) == ("parse", "pending"))
        and not any(each.name in busy for each in leading_to_the_end_of(stage))
    ]
