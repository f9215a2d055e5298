"""Writes records together with the events that tell of them, and can tell it all again."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from buddy_chat.records import TOLD_OF, Record
from buddy_chat.store.port import Journal
from buddy_shared.contracts.base import Event
from buddy_shared.contracts.events import (
    JournalReplayed,
    MemoryNoted,
    ReaderEvent,
    RebuildRequested,
)
from buddy_shared.contracts.graph import CatchUp
from buddy_shared.errors import UnavailableError
from buddy_shared.peers import Peers

T = TypeVar("T")

# A commit holds up the store for everyone, so a long history is written in parts.
COMMITTED_AT_ONCE = 1000


class Scribe:
    def __init__(self, journal: Journal, peers: Peers) -> None:
        self._journal = journal
        self._peers = peers

    async def write(self, records: Sequence[Record]) -> int:
        """Give the `seq` of the last event."""
        return await self._journal.commit(records, events=_events(records))

    async def mark(
        self, *, event: ReaderEvent, save: Sequence[Record] = (), remove: Sequence[Record] = ()
    ) -> None:
        """Write a change to the graph, and give graph a moment, so that the next read shows it."""
        told = [*_noted(save), *unnoted(remove), event]
        seq = await self._journal.commit(save, remove=remove, events=told)
        with suppress(UnavailableError):
            await self._peers.ask(
                CatchUp(space=event.space, document_id=event.document_id, seq=seq)
            )

    async def retell(self) -> None:
        """The broker has lost events, and nobody knows which."""
        spaces = await self._journal.spaces()
        await self._journal.commit(events=[RebuildRequested(space=each) for each in spaces])

    async def replay(self, request: RebuildRequested) -> None:
        # The line is drawn before the reading, so a record written meanwhile falls after it.
        async with self._journal.revising(request.space):
            await self._journal.commit(events=[JournalReplayed(space=request.space)])
            for kind in TOLD_OF:
                for told in in_parts(_events(await self._journal.find(kind, request.space))):
                    await self._journal.commit(events=told)


def in_parts(things: Sequence[T]) -> Iterator[Sequence[T]]:
    return (things[at : at + COMMITTED_AT_ONCE] for at in range(0, len(things), COMMITTED_AT_ONCE))


def _events(records: Sequence[Record]) -> list[Event]:
    return [*(event for record in records if (event := record.event())), *_noted(records)]


def _noted(records: Sequence[Record]) -> list[MemoryNoted]:
    return [
        MemoryNoted(space=record.space, holder=record.id, memory=memory)
        for record in records
        if (memory := record.memory())
    ]


def unnoted(records: Sequence[Record]) -> list[MemoryNoted]:
    """Give the events that take records out of the long-term memory."""
    return [event.model_copy(update={"memory": None}) for event in _noted(records)]
