"""What graph needs of a store."""

from collections.abc import Collection
from typing import Protocol

from buddy_shared.contracts.books import Book, Page
from buddy_shared.contracts.concepts import ConceptMap
from buddy_shared.contracts.events import (
    AnnotationDeleted,
    AnnotationSaved,
    DocumentEvent,
    ReaderSignalled,
)
from buddy_shared.contracts.graph import Outline


class GraphStore(Protocol):
    """Writes may come twice and in any order, a part before its whole.

    Those of an ended generation are ignored, and so are pages or concepts older than those kept.
    """

    async def put_book(self, origin: DocumentEvent, book: Book) -> None:
        """Replace the Document node and its PageChunk nodes."""

    async def put_concepts(self, origin: DocumentEvent, concept_map: ConceptMap) -> None:
        """Replace the Concept nodes, and the `mentions`, `depends_on` and `explains` edges."""

    async def put_signal(self, signal: ReaderSignalled) -> None:
        """Keep a UserSignal node and, if the reader was stuck, its `confused_at` edges."""

    async def put_annotation(self, event: AnnotationSaved | AnnotationDeleted) -> None:
        """Keep a UserAnnotation node and its `annotated` edge, as of the highest `seq`."""

    async def remove(self, origin: DocumentEvent) -> None:
        """End this generation of a document, and all before it."""

    async def revision(self, space: str, document_id: str) -> int:
        """Give a number that changes whenever the document's pages or concepts do."""

    async def outline(self, space: str, document_id: str) -> Outline | None: ...

    async def pages(self, space: str, document_id: str, first: int, last: int) -> list[Page]: ...

    async def concept_map(self, space: str, document_id: str) -> ConceptMap: ...

    async def documents_naming(self, space: str, keys: Collection[str]) -> list[str]:
        """Give the documents that have a concept with one of these keys or aliases."""

    async def confusions(self, space: str, document_id: str) -> dict[str, int]:
        """Count the `confused_at` edges by concept id."""

    async def annotations(self, space: str, document_id: str) -> list[AnnotationSaved]: ...
