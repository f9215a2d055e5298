"""What retrieve needs of a store of memories. Facts are a collection of their own."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from buddy_shared.contracts.base import Model
from buddy_shared.contracts.events import MemoriesEmbedded, MemoryAmended, SpaceForgotten
from buddy_shared.contracts.records import Fact, Memory, Study


class Key(Model):
    """All that ranking knows of a memory. Days are ordinals, and words are stems with spaces.

    `reply` has an assistant's words, and `expansion` those that only its facts and date add.
    """

    id: str
    thread: str
    position: int
    at: float
    day: int
    spoken_of: list[tuple[int, int]]
    speaker: str
    own: str
    reply: str
    expansion: str
    facts: int
    asks: bool


@dataclass(frozen=True)
class Kept:
    """`document_id` is an import that holds it, if any does."""

    memory: Memory
    facts: list[Fact]
    document_id: str


class Mark(NamedTuple):
    """How far a reader of the store has come. Within one `epoch`, things are only added."""

    epoch: int = -1
    key: int = 0
    vector: int = 0


@dataclass(frozen=True)
class Changes:
    """With a new epoch, this is everything. Each vector follows the id of its memory."""

    mark: Mark
    keys: list[Key]
    vectors: list[tuple[str, bytes]]


class MemoryStore(Protocol):
    """Writes may come twice and in any order. The highest version or `seq` holds."""

    async def hold(
        self, space: str, holder: str, version: int, study: Study, *, imported: bool
    ) -> None:
        """Replace what an import or a journal record holds. A memory stays while any holds it."""

    async def amend(self, event: MemoryAmended) -> None:
        """What is forgotten is removed, and is never taken in again."""

    async def drop_amendments(self, event: SpaceForgotten) -> None:
        """Remove those from before the event, and ignore any of them that come late."""

    async def put_vectors(self, event: MemoriesEmbedded) -> None:
        """Keep those whose text is still as it was embedded."""

    async def unembedded(
        self, space: str, model: str, *, holder: str | None = None, memory_id: str | None = None
    ) -> dict[str, str]:
        """Give the texts that lack a model's vector: of a holder, a memory, or else the journal."""

    async def unembedded_spaces(self, model: str) -> list[str]:
        """Give the spaces whose journal has such texts."""

    async def changes(self, space: str, model: str, since: Mark) -> Changes: ...

    async def get(self, space: str, memory_ids: list[str]) -> dict[str, Kept]: ...

    async def held_by(self, space: str, holder: str) -> list[str]: ...
