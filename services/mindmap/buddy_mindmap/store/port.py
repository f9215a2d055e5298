"""What the service needs of a store."""

from dataclasses import dataclass
from typing import Protocol

from buddy_shared.contracts.events import DocumentEvent
from buddy_shared.contracts.mindmap import Method, MindMap


@dataclass(frozen=True)
class Kept:
    """A document's maps, and the newest generation that any of them is from.

    `remarks` are on the last try for a better map, and None if this generation has had none.
    """

    generation: int
    maps: dict[Method, MindMap]
    remarks: list[str] | None


class MapStore(Protocol):
    """A write for a generation that has ended, or for an earlier one than is kept, is ignored."""

    async def put(self, origin: DocumentEvent, mind_map: MindMap, number: int = 0) -> None:
        """Keep one map for each method. Within a generation, the highest `number` holds."""

    async def remark(self, origin: DocumentEvent, remarks: list[str]) -> None: ...

    async def remove(self, origin: DocumentEvent) -> None: ...

    async def get(self, space: str, document_id: str) -> Kept: ...
