"""How an export names a space's documents, and points back at their pages."""

from collections.abc import Sequence
from dataclasses import dataclass

from buddy_shared.contracts.ingest import Document
from buddy_shared.contracts.refs import Ref

ID_CHARS = 8


@dataclass(frozen=True)
class Library:
    base: str
    space: str
    documents: Sequence[Document]

    def url(self, ref: Ref) -> str:
        return f"{self.base}?space={self.space}#/read/{ref.document_id}?page={ref.page}"

    def mark(self, document_id: str, title: str) -> str:
        """Give what sets it apart from an older document of the same title, if there is one."""
        alike = [each for each in self.documents if each.title.casefold() == title.casefold()]
        oldest = min(alike, key=lambda each: (each.added_at, each.id), default=None)
        return f" ({document_id[:ID_CHARS]})" if oldest and oldest.id != document_id else ""
