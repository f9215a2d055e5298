"""Every event. `bus/topology.py` says who receives each."""

from datetime import datetime
from typing import Self

from buddy_shared.contracts.base import Event, Model
from buddy_shared.contracts.concepts import Quote
from buddy_shared.contracts.corrections import Correcting
from buddy_shared.contracts.ingest import Stage
from buddy_shared.contracts.mindmap import WantedLanguage
from buddy_shared.contracts.records import Memory, Study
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

    @property
    def version_held(self) -> int:
        """Orders what an import holds in memory. Its delete comes after all of its generation."""
        return 2 * self.generation + isinstance(self, DocumentDeleted)

    def blob(self, part: str) -> str:
        """Name a large body, so that ingest can tell when it is no longer needed."""
        return f"derived/{self.space}/{self.document_id}/{self.generation}/{part}"


class DocumentAdded(DocumentEvent):
    topic = "document.added"


class DocumentParsed(DocumentEvent):
    topic = "document.parsed"

    book: str


class ScansFound(DocumentEvent):
    """Some of the document's pages are pictures, and are yet to be read by OCR."""

    topic = "scans.found"


class DocumentDeleted(DocumentEvent):
    """Ends this generation and every earlier one. `source` is the blob of its file, if any."""

    topic = "document.deleted"

    source: str | None = None


class ConceptsExtracted(DocumentEvent):
    topic = "concepts.extracted"

    concept_map: str


class EmbeddingRequested(DocumentEvent):
    """The book's vectors are missing, or were made by another model than the one now set."""

    topic = "embedding.requested"

    book: str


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


class EnrichmentRequested(DocumentEvent):
    """A model is at hand. Of the `enrich` stage, part 0 is mindmap's and the rest are extract's."""

    topic = "enrichment.requested"

    parts: int


class EnrichmentContinued(EnrichmentRequested):
    """Each of extract's parts sets off the next, so that books take turns.

    `failed` has the keys of the excerpts that the model has made nothing of in this round.
    """

    topic = "enrichment.continued"

    part: int
    failed: list[str] = []
    failures_running: int = 0


class EnrichmentAccepted(DocumentEvent):
    """Ingest has kept a model's output, or is telling of it again for a new generation.

    `key` starts with the name of the task, and says which part of the document it was for.
    Of two events with one key, the higher `seq` holds.
    """

    topic = "enrichment.accepted"

    key: str
    model: str
    body: str


class MindMapRequested(DocumentEvent):
    """The user wants the map made again. `id` tells one such wish from the next."""

    topic = "mindmap.requested"

    id: str
    language: WantedLanguage


class StageFinished(DocumentEvent):
    """One part of a stage can now be read, perhaps with a `warning`, or was `skipped`."""

    topic = "stage.finished"

    stage: Stage
    part: int = 0
    parts: int = 1
    skipped: str | None = None
    warning: str | None = None


class StageFailed(DocumentEvent):
    """`dead_letter` is the id of the event that was given up on, unless the input was at fault."""

    topic = "stage.failed"

    stage: Stage
    reason: str
    dead_letter: int | None = None


class RebuildRequested(Event):
    """Ingest is processing every document anew, and chat is to tell its story again."""

    topic = "rebuild.requested"


class JournalReplayed(Event):
    """Chat's earlier events no longer count. Those that still hold follow this one."""

    topic = "journal.replayed"


class ReaderEvent(DocumentEvent):
    """Tells of the journal's record `id`. Of its events, the highest `seq` holds."""

    id: str
    at: datetime


class PageRead(ReaderEvent):
    topic = "page.read"

    session_id: str = ""
    page: int
    seconds: float


class ReaderSignalled(ReaderEvent):
    """If `checked`, a recall card showed it."""

    session_id: str
    page: int
    concept_ids: list[str]
    checked: bool = False


class ReaderStuck(ReaderSignalled):
    topic = "reader.stuck"


class ReaderRecovered(ReaderSignalled):
    topic = "reader.recovered"


class Coinage(Model):
    """A concept that only the reader's question has named, and the pages that have its words."""

    name: str
    page: int
    pages: list[int]
    definition: Quote | None


class ConceptAsked(ReaderEvent):
    topic = "concept.asked"

    concept_ids: list[str]
    coined: Coinage | None


class ConceptCorrected(ReaderEvent):
    topic = "concept.corrected"

    correction: Correcting


class CorrectionUndone(ReaderEvent):
    topic = "correction.undone"


class AnnotationSaved(ReaderEvent):
    topic = "annotation.saved"

    page: int
    quote: str
    note: str


class AnnotationDeleted(ReaderEvent):
    topic = "annotation.deleted"


class RecordsImported(DocumentEvent):
    """`log` is the blob of the file's records."""

    topic = "records.imported"

    log: str


# Of the `facts` stage, part 0 is graph's and part 1 is profile's.
FACTS_PARTS = 2


class FactsExtracted(DocumentEvent):
    """`study` is the blob of an import's memories and their facts."""

    topic = "facts.extracted"

    study: str


class MemoryNoted(Event):
    """The journal's record `holder`, such as a message or a note, is now this memory, or none."""

    topic = "memory.noted"

    holder: str
    memory: Memory | None


class MemoryStudied(Event):
    """Of one holder's events, that with the highest `noted`, the `seq` of its cause, holds."""

    topic = "memory.studied"

    holder: str
    noted: int
    study: Study


class MemoriesQueued(DocumentEvent):
    """Texts to embed, by the id of their memory or fact. Those of no import have no document."""

    topic = "memories.queued"

    part: int
    parts: int
    texts: dict[str, str]


class MemoriesEmbedded(MemoriesQueued):
    """`vectors` holds one row of little-endian float32 for each text."""

    topic = "memories.embedded"

    model: str
    vectors: bytes


class MemoryAmended(Event):
    """A fact now reads `text`. With none, the fact or memory `target` is forgotten for good."""

    topic = "memory.amended"

    target: str
    text: str | None


class OwnerNamed(Event):
    topic = "owner.named"

    names: list[str]


class SpaceForgotten(Event):
    """Chat has removed every record of the space. No amendment before this `seq` counts."""

    topic = "space.forgotten"
