"""What the journal holds. These models are a stored format: add fields, and rename none."""

from datetime import datetime
from typing import ClassVar, Literal, Self
from uuid import uuid4

from pydantic import Field

from buddy_shared.contracts.base import Model
from buddy_shared.contracts.chat import Message, State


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


class SessionRecord(Record):
    """`state` has held since `since`, when the reader was on `since_page`."""

    kind = "session"

    state: State = "focused"
    since: datetime
    since_page: int | None = None
    page: int | None = None
    last_at: datetime
    ended_at: datetime | None = None
    summary: str = ""


class EpisodeRecord(Record):
    kind = "episode"

    state: State
    page: int
    seconds: float


class ConceptName(Model):
    id: str
    name: str


class SignalRecord(Record):
    """The reader was stuck on some concepts, or has understood them."""

    kind = "signal"

    event: Literal["stuck", "understood"]
    page: int
    label: str
    concepts: list[ConceptName]


class MessageRecord(Record):
    kind = "message"

    message: Message


class AnnotationRecord(Record):
    kind = "annotation"

    page: int
    quote: str
    note: str
    updated_at: datetime
