"""What the journal holds. These models are a stored format: add fields, and rename none."""

from datetime import datetime
from typing import ClassVar, Literal, Self
from uuid import uuid4

from pydantic import Field

from buddy_chat.reading.detector import Detector
from buddy_shared.contracts import events
from buddy_shared.contracts.base import Event, Model
from buddy_shared.contracts.chat import Message, Primer, State
from buddy_shared.contracts.corrections import Correcting
from buddy_shared.contracts.records import ASKED_OF_BUDDY, LogRecord, Memory, as_memories, digest
from buddy_shared.contracts.refs import Citation
from buddy_shared.contracts.review import CardKind, Rating
from buddy_shared.contracts.timeline import ConceptName
from buddy_shared.text.voices import NOTE_MARK


class Record(Model):
    """`document_id` and `session_id` are empty where a record belongs to none."""

    kind: ClassVar[str]

    id: str = Field(default_factory=lambda: uuid4().hex)
    space: str
    document_id: str = ""
    generation: int = 0
    session_id: str = ""
    at: datetime

    @classmethod
    def beside(cls, other: "Record", **fields: object) -> Self:
        """Make a record of the same space, document and session as `other`."""
        same = other.model_dump(include={"space", "document_id", "generation", "session_id"})
        return cls.model_validate(same | fields)

    def with_(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def event(self) -> Event | None:
        """Give the event that tells the other services of this record, if they need to know."""
        return None

    def memory(self) -> Memory | None:
        """Give what the long-term memory holds of this record, if anything."""
        return None

    def _as_memory(self, kind: str, text: str, tags: list[str]) -> Memory:
        # In this machine's zone, so that "yesterday" counts from the user's own date.
        record = LogRecord(ts=self.at.astimezone(), source="buddy", type=kind, text=text, tags=tags)
        return as_memories([record])[0].model_copy(update={"thread": self.session_id})


class SessionRecord(Record):
    """`state` has held since `since`, from `since_page`.

    `signal_id` and `offer_id` belong to the latest time that the reader got stuck. `heard` has
    the keys of the latest signals, by which a repeat is known.
    """

    kind = "session"

    title: str
    detector: Detector | None = None
    state: State = "focused"
    since: datetime
    since_page: int | None = None
    last_at: datetime
    signal_id: str | None = None
    offer_id: str | None = None
    ended_at: datetime | None = None
    heard: list[str] = []

    @property
    def page(self) -> int | None:
        return self.detector.spot.page if self.detector else None


class EpisodeRecord(Record):
    kind = "episode"

    state: State
    page: int
    seconds: float
    assisted: bool
    then: State | None


class VisitRecord(Record):
    """Time spent on a page, which was `read` if there was enough of it."""

    kind = "visit"

    page: int
    label: str
    section: str
    seconds: float
    read: bool

    def event(self) -> events.ReaderEvent | None:
        return events.PageRead(**dict(self)) if self.read else None


class SignalRecord(Record):
    """The reader was stuck on some concepts, or has understood them.

    One that Buddy `detected` is `withdrawn` if the reader dismisses the help that came of it.
    One that is `checked` comes of a review, whose id it shares.
    """

    kind = "signal"

    signal: Literal["stuck", "understood"]
    title: str
    page: int
    label: str
    concepts: list[ConceptName]
    detected: bool = False
    withdrawn: bool = False
    checked: bool = False

    def event(self) -> events.ReaderEvent:
        kind = events.ReaderStuck if self.signal == "stuck" else events.ReaderRecovered
        ids = [] if self.withdrawn else [concept.id for concept in self.concepts]
        return kind(**dict(self), concept_ids=ids)


class ReviewRecord(Record):
    """A card was answered. The schedule is worked out from these, and is not stored.

    `walk_id` is the id of the missed review that led to this one, or else its own.
    """

    kind = "review"

    concept: ConceptName
    card: CardKind
    rating: Rating
    answer: str = ""
    feedback: str = ""
    walk_id: str

    @property
    def passed(self) -> bool:
        return self.rating != "again"


class OfferRecord(Record):
    kind = "offer"

    page: int
    concept: ConceptName
    outcome: Literal["accepted", "dismissed"] | None = None


class MessageRecord(Record):
    kind = "message"

    message: Message
    asked: bool = True

    def memory(self) -> Memory | None:
        """Buddy's own half is left out: it only quotes what is kept elsewhere."""
        if self.message.role != "user":
            return None
        return self._as_memory(
            "chat_turn", f"USER: {self.message.text}", [ASKED_OF_BUDDY] * self.asked
        )


class QuestionRecord(Record):
    """The concepts of one document that a question named, and the one it asked to have defined."""

    kind = "question"

    concepts: list[ConceptName]
    subject_id: str | None
    coined: events.Coinage | None = None

    def event(self) -> events.ReaderEvent:
        return events.ConceptAsked(**dict(self), concept_ids=[each.id for each in self.concepts])


class PrimerRecord(Record):
    """Its id is its concept's. `names` are the keys that it answers to."""

    kind = "primer"

    names: list[str]
    primer: Primer


class WrittenRecord(Record):
    """A model's refresher, primer, summary or question. Its id is a hash of all its sources."""

    kind = "written"

    text: str
    citations: list[Citation]


class AnnotationRecord(Record):
    kind = "annotation"

    page: int
    quote: str
    occurrence: int = 0
    note: str
    title: str = ""
    updated_at: datetime

    def event(self) -> events.ReaderEvent:
        return events.AnnotationSaved(**dict(self))

    def memory(self) -> Memory:
        marked = (
            f"Highlighted in {self.title}: “{self.quote}”" if self.quote else f"In {self.title}."
        )
        return self._as_memory(
            "note", f"{marked} {NOTE_MARK}{self.note}" if self.note else marked, []
        )


class CorrectionRecord(Record):
    kind = "correction"

    correction: Correcting
    description: str

    def event(self) -> events.ReaderEvent:
        return events.ConceptCorrected(**dict(self))


class LoggedRecord(Record):
    """A record of the life log that came in no file: one that was posted, or a sitting."""

    kind = "logged"

    record: LogRecord

    def memory(self) -> Memory:
        thread = self.record.session and digest(self.record.source, self.record.session)
        return as_memories([self.record])[0].model_copy(update={"thread": thread})


class AmendmentRecord(Record):
    """The fact of this id now reads `text`. With none, that fact or memory is forgotten."""

    kind = "amendment"

    text: str | None

    def event(self) -> Event:
        return events.MemoryAmended(space=self.space, target=self.id, text=self.text)


class OwnerRecord(Record):
    kind = "owner"

    names: list[str]

    def event(self) -> Event:
        return events.OwnerNamed(space=self.space, names=self.names)


MEMORABLE = (MessageRecord, AnnotationRecord, LoggedRecord)
# What is forgotten is told first, so that it is not taken in again even for a moment.
TOLD_OF = (
    *(AmendmentRecord, OwnerRecord, VisitRecord, SignalRecord, QuestionRecord, CorrectionRecord),
    *MEMORABLE,
)
KINDS: tuple[type[Record], ...] = (
    *TOLD_OF,
    *(SessionRecord, EpisodeRecord, OfferRecord, ReviewRecord, PrimerRecord, WrittenRecord),
)
