"""What chat answers: sessions, the reader's state, answers, notes and the context bundle."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from buddy_shared.contracts.base import Done, Model, Request, Space
from buddy_shared.contracts.corrections import Id
from buddy_shared.contracts.graph import (
    Concept,
    PageConcept,
    PageText,
    Place,
    Prerequisite,
    ReadingPath,
)
from buddy_shared.contracts.memory import Day, RecordCitation, Scope
from buddy_shared.contracts.refs import Citation, Ref
from buddy_shared.contracts.retrieve import MAX_QUERY_CHARS

MAX_NOTE_CHARS = 20_000


def _in_utc(moment: datetime) -> datetime:
    moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    # The year in UTC is what counts, or the next service would refuse what this one let through.
    if not datetime(1970, 1, 1, tzinfo=UTC) <= moment < datetime(9001, 1, 1, tzinfo=UTC):
        raise ValueError("the year must be from 1970 to 9000")
    return moment.astimezone(UTC)


Moment = Annotated[datetime, AfterValidator(_in_utc)]
PageNumber = Annotated[int, Field(ge=1, le=1_000_000)]
NoteText = Annotated[str, Field(max_length=MAX_NOTE_CHARS)]
State = Literal["focused", "stuck", "tired", "idle"]
Method = Literal["rules", "llm"]
SignalKind = Literal["view", "activity", "hidden", "stuck", "understood", "dismissed", "tired"]


class Episode(Model):
    """A stretch of a session spent in one state, from `page` on, and the state that followed."""

    state: State
    page: int
    started_at: datetime
    seconds: float
    assisted: bool
    then: State | None


class Message(Model):
    role: Literal["user", "assistant"]
    text: str
    at: datetime
    citations: list[Citation | RecordCitation] = []


class Messages(Model):
    messages: list[Message]


class Session(Model):
    id: str
    document_id: str
    started_at: datetime
    ended_at: datetime | None
    state: State
    page: int | None
    summary: str
    summary_method: Method
    episodes: list[Episode]
    messages: list[Message]


class Evidence(Model):
    """One time that the reader was stuck: as they said, or, if `detected`, as Buddy judged.

    If `checked`, they missed a recall card.
    `label` is empty if the book's pages could not be reached at the time.
    """

    at: datetime
    page: int
    label: str
    document_id: str
    title: str
    session_id: str
    detected: bool
    checked: bool = False


class Confusion(Evidence):
    concept_id: str
    concept: str
    resolved: bool


class Assist(Model):
    """`evidence` is empty unless the concept has given this reader trouble before.

    After repeated trouble, `simpler` goes further down the chain, and there is an `example` if
    the book has one. `refresher` is all of that as text, the most basic idea first.
    """

    message: str
    concept: Concept
    refresher: str
    ref: Ref
    evidence: list[Evidence]
    simpler: list[Concept]
    example: Citation | None
    method: Method = "rules"


class ReaderState(Model):
    """`next_step` is for a tired reader alone."""

    state: State
    where_am_i: Place | None
    assist: Assist | None
    next_step: str | None
    warnings: list[str] = []


class Context(Model):
    """`shape` is `least` after long focus, and `next_step` for a tired reader."""

    shape: Literal["full", "least", "next_step"]
    ref: Ref
    passage_window: list[PageText]
    related_concepts: list[PageConcept]
    prereq_chain: list[Prerequisite]
    confusion_history: list[Confusion]
    chat_history: list[Message]


class Answer(Model):
    answer: str
    abstained: bool
    method: Literal["extractive", "graph", "primer", "llm", "memory", "noted", "profile"]
    citations: list[Citation | RecordCitation]
    warnings: list[str] = []


class Primer(Model):
    """A short lesson on a concept that the reader keeps asking about."""

    concept_id: str
    name: str
    text: str
    citations: list[Citation]
    made_at: datetime
    method: Method = "rules"


class Primers(Model):
    primers: list[Primer]


class Signal(Model):
    """What the reader did. A time with no zone is in UTC, and no time means now."""

    session_id: Id
    page: PageNumber
    event: SignalKind
    at: Moment | None = None
    concept_id: Id | None = None


class Question(Model):
    """`prev` are the earlier questions, oldest first. A session has its own."""

    message: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_QUERY_CHARS)
    ]
    session_id: Id | None = None
    page: PageNumber | None = None
    document_id: Id | None = None
    scope: Scope = "all"
    as_of: Day | None = None
    prev: list[Annotated[str, Field(max_length=MAX_QUERY_CHARS)]] = []


class Marking(Model):
    """A highlight (`quote`, from the page), a note, or both.

    Where the page has the same words more than once, `occurrence` says which, from 0.
    """

    page: PageNumber
    quote: NoteText = ""
    occurrence: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    note: NoteText = ""


class Annotation(Marking):
    id: str
    document_id: str
    created_at: datetime
    updated_at: datetime


class Annotations(Model):
    annotations: list[Annotation]


class StartSession(Request[Session]):
    topic = "chat.session.start"

    document_id: str
    at: Moment | None = None


class GetSession(Request[Session]):
    topic = "chat.session.get"

    session_id: str


class EndSession(Request[Session]):
    topic = "chat.session.end"

    session_id: str


class ListMessages(Request[Messages]):
    topic = "chat.messages"

    document_id: str
    last: int


class ReportSignal(Request[ReaderState]):
    topic = "chat.signal"

    signal: Signal


class GetContext(Request[Context]):
    topic = "chat.context"

    document_id: str
    page: int
    session_id: str | None = None


class Draft(Model):
    """All of an answer that has been written and checked so far."""

    text: str


class Delta(Model):
    """What a streamed answer adds to the text so far."""

    text: str


class Ask(Request[Answer]):
    """`drafts` is the topic on which someone listens for each `Draft`.

    Without `keep`, nothing of the exchange is stored. `visible` is as in an `Inquiry`.
    """

    topic = "chat.ask"
    # Longer than the requests that it waits for, so that their fault is the one reported.
    timeout = 90.0

    question: Question
    drafts: str | None = None
    keep: bool = True
    visible: list[Space] | None = None


class AddAnnotation(Request[Annotation]):
    topic = "chat.annotation.add"

    document_id: str
    marking: Marking


class EditAnnotation(Request[Annotation]):
    topic = "chat.annotation.edit"

    annotation_id: str
    quote: NoteText | None = None
    note: NoteText | None = None


class DeleteAnnotation(Request[Done]):
    topic = "chat.annotation.delete"

    annotation_id: str


class ListAnnotations(Request[Annotations]):
    topic = "chat.annotation.list"

    document_id: str
    page: int | None = None


class ListPrimers(Request[Primers]):
    topic = "chat.primers"


class GetReadingPath(Request[ReadingPath]):
    topic = "chat.path"

    document_id: str
    page: int | None = None
    concept_id: str | None = None
