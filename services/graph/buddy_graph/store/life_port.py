"""What graph needs of a store of facts."""

from dataclasses import dataclass
from typing import Protocol

from buddy_shared.contracts.base import Model
from buddy_shared.contracts.events import MemoryAmended, OwnerNamed, SpaceForgotten
from buddy_shared.contracts.memory import RecordRef
from buddy_shared.contracts.records import Fact


class Statement(Model):
    """A fact with its source. `position` orders the records of one file that share a time."""

    fact: Fact
    ref: RecordRef
    position: int


@dataclass(frozen=True)
class Said:
    statements: list[Statement]
    amendments: dict[str, str | None]
    owner: list[str]


class LifeStore(Protocol):
    """Writes may come twice and in any order. The highest version or `seq` holds."""

    async def hold(self, space: str, holder: str, version: int, held: list[Statement]) -> None:
        """Replace the facts of an import or a journal record. A fact stays while any holds it."""

    async def amend(self, event: MemoryAmended) -> None:
        """What is forgotten is removed, and is never taken in again."""

    async def drop_amendments(self, event: SpaceForgotten) -> None:
        """Remove those from before the event, and ignore any of them that come late."""

    async def name_owner(self, event: OwnerNamed) -> None: ...

    async def version(self, space: str, holder: str) -> int:
        """An amendment's target, and OWNER_HOLDER, have the `seq` of their last event."""

    async def held_by(self, space: str, holder: str) -> list[str]:
        """Give the ids of its facts."""

    async def revision(self, space: str) -> int:
        """Give a number that changes whenever `said` would."""

    async def said(self, space: str) -> Said: ...
