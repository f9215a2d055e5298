"""Takes in what has happened, and drops the results that it makes stale."""

from buddy_profile.keeping import WhenQuiet
from buddy_profile.profiles import Profiles
from buddy_profile.store.port import ProfileStore, ReadingEvent
from buddy_shared.contracts import events
from buddy_shared.contracts.records import ASKED_OF_BUDDY, Memory, Study

# Files come in bursts. Pages and messages keep coming for as long as someone sits there.
AFTER_IMPORT_SECONDS = 3
AFTER_READER_SECONDS = 20


class Changes:
    def __init__(self, store: ProfileStore, profiles: Profiles, ahead: WhenQuiet) -> None:
        self._store = store
        self._profiles = profiles
        self._ahead = ahead

    async def imported(self, event: events.FactsExtracted, study: Study) -> None:
        space, holder, held = event.space, event.document_id, study.memories
        change = await self._store.hold(space, holder, event.version_held, held, imported=True)
        self._stale(space, AFTER_IMPORT_SECONDS, erased=change.erased)

    async def noted(self, event: events.MemoryStudied) -> None:
        held = _telling(event.study)
        change = await self._store.hold(
            event.space, event.holder, event.noted, held, imported=False
        )
        if change.happened:
            self._stale(event.space, erased=change.erased)

    async def amended(self, event: events.MemoryAmended) -> None:
        await self._store.amend(event)
        self._stale(event.space, erased=True)

    async def forgotten(self, event: events.SpaceForgotten) -> None:
        await self._store.drop_amendments(event)
        self._stale(event.space, erased=True)

    async def named(self, event: events.OwnerNamed) -> None:
        await self._store.name_owner(event)
        self._stale(event.space)

    async def deleted(self, event: events.DocumentDeleted) -> None:
        await self._store.remove(event)
        self._stale(event.space, erased=True)

    async def read(self, event: ReadingEvent) -> None:
        await self._store.put_reading(event)
        self._stale(event.space)

    async def replayed(self, event: events.JournalReplayed) -> None:
        await self._store.forget_reader(event)
        self._stale(event.space, erased=True)

    async def corrected(self, event: events.ReaderEvent) -> None:
        self._profiles.changed(event.space, correction=event)
        self._ahead.stirred(event.space, AFTER_READER_SECONDS)

    def _stale(
        self, space: str, seconds: float = AFTER_READER_SECONDS, *, erased: bool = False
    ) -> None:
        if erased:
            self._profiles.forget(space)
        else:
            self._profiles.changed(space)
        self._ahead.stirred(space, seconds)


def _telling(study: Study) -> list[Memory]:
    """Leave out a question that states nothing, and a sitting, whose pages are already counted."""
    stating = {fact.memory_id for fact in study.facts}
    return [
        each
        for each in study.memories
        if (each.record.source, each.record.type) != ("buddy", "reading")
        and (ASKED_OF_BUDDY not in each.record.tags or each.id in stating)
    ]
