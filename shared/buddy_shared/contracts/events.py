"""Every event. `bus/topology.py` says who receives each."""

from datetime import datetime
from typing import Self

from buddy_shared.contracts.base import Event
from buddy_shared.contracts.ingest import Stage
from buddy_shared.contracts.retrieve import Passage


class DocumentEvent(Event):
    """A document's `generation` rises each time it is processed anew, even after a delete."""

    document_id: str
    generation: int

    @classmethod
    def following(cls, cause: "DocumentEvent", **fields: object) -> Self:
        """Make an event about the same generation of the same document as `cause`."""
        same = cause.model_dump(include={"space", "document_id", "generation"})
        return cls.model_validate(same | fields)

    def blob(self, part: str) -> str:
        """Name a large body, so that ingest can tell when it is no longer needed."""
        return f"derived/{self.space}/{self.document_id}/{self.generation}/{part}"


class DocumentAdded(DocumentEvent):
    topic = "document.added"


class DocumentParsed(DocumentEvent):
    topic = "document.parsed"

    book: str


class DocumentDeleted(DocumentEvent):
    """Ends this generation and every earlier one. `source` is the blob of its file."""

    topic = "document.deleted"

    source: str


class ConceptsExtracted(DocumentEvent):
    topic = "concepts.extracted"

    concept_map: str


class PassagesQueued(DocumentEvent):
    topic = "passages.queued"

    part: int
    parts: int
    passages: list[Passage]


class PassagesEmbedded(PassagesQueued):
    """`vectors` holds one row of little-endian float32 for each passage."""

    topic = "passages.embedded"

    model: str
    vectors: bytes


class StageFinished(DocumentEvent):
    """One part of a stage can now be read, or was `skipped` for the reason given."""

    topic = "stage.finished"

    stage: Stage
    part: int = 0
    parts: int = 1
    skipped: str | None = None


class StageFailed(DocumentEvent):
    topic = "stage.failed"

    stage: Stage
    reason: str


class ReaderSignalled(DocumentEvent):
    signal_id: str
    session_id: str
    page: int
    at: datetime
    concept_ids: list[str]


class ReaderStuck(ReaderSignalled):
    topic = "reader.stuck"


class ReaderRecovered(ReaderSignalled):
    topic = "reader.recovered"


class AnnotationSaved(DocumentEvent):
    topic = "annotation.saved"

    annotation_id: str
    page: int
    quote: str
    note: str


class AnnotationDeleted(DocumentEvent):
    topic = "annotation.deleted"

    annotation_id: str
