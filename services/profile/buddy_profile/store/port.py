"""What profile needs of a store."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, Protocol

from buddy_profile.coverage import Tally
from buddy_profile.entries import Source
from buddy_profile.observations import Observation
from buddy_shared.contracts import events
from buddy_shared.contracts.records import Memory

ReadingEvent = events.PageRead | events.ReaderStuck | events.ReaderRecovered


@dataclass(frozen=True)
class Kept:
    """A memory gets a new `row` whenever it changes, and a row's number is never used again.

    `document_id` is an import that holds it, if any does.
    """

    row: int
    memory: Memory
    document_id: str
    observation: Observation | None


class Change(NamedTuple):
    """Whether a holder held anything before or after, and whether it has let anything go."""

    happened: bool
    erased: bool


class ProfileStore(Protocol):
    """Writes may come twice and in any order. The highest version or `seq` holds."""

    async def hold(
        self, space: str, holder: str, version: int, held: Sequence[Memory], *, imported: bool
    ) -> Change:
        """Replace a holder's memories. A memory stays while any holds it."""

    async def amend(self, event: events.MemoryAmended) -> None:
        """What is forgotten is removed, with what was observed in it, and never taken in again."""

    async def drop_amendments(self, event: events.SpaceForgotten) -> None:
        """Remove those from before the event, and ignore any of them that come late."""

    async def name_owner(self, event: events.OwnerNamed) -> None: ...

    async def put_reading(self, event: ReadingEvent) -> None: ...

    async def forget_reader(self, replay: events.JournalReplayed) -> None: ...

    async def remove(self, deleted: events.DocumentDeleted) -> None:
        """Drop what an import held, and the history of reading a book."""

    async def put_observations(self, method: str, by_row: Mapping[int, Observation]) -> None: ...

    async def owner(self, space: str) -> list[str]: ...

    async def tally(self, space: str) -> Tally:
        """Count each source's memories by day."""

    async def rows(
        self, space: str, source: Source, first: date, last: date
    ) -> list[tuple[date, int]]:
        """Give the day and the row of each of a source's memories in a period."""

    async def get(self, rows: Sequence[int], method: str) -> list[Kept]:
        """Give those that still exist, with their observations if `method` made them."""

    async def reading(self, space: str) -> list[ReadingEvent]:
        """Give the reader's events, the oldest first."""
