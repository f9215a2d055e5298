"""The reader's progress: what was read, what was hard and what was resolved."""

from datetime import datetime

from buddy_shared.contracts.base import Model, Request


class ConceptName(Model):
    id: str
    name: str


class Happening(Model):
    """The reader was stuck on some concepts, or understood them. If `checked`, on a card."""

    at: datetime
    document_id: str
    title: str
    page: int
    label: str
    concepts: list[ConceptName]
    detected: bool
    checked: bool = False


class Sitting(Model):
    """One session, which got to `page`. `seconds` is the time spent on its pages, breaks aside."""

    session_id: str
    document_id: str
    title: str
    started_at: datetime
    ended_at: datetime | None
    page: int | None
    summary: str
    seconds: float
    pages_read: list[int]
    hard: list[Happening]
    resolved: list[Happening]


class Round(Model):
    """Cards of one document that were answered in one go. They belong to no session."""

    document_id: str
    title: str
    started_at: datetime
    summary: str
    missed: list[Happening]
    passed: list[Happening]


class Standing(ConceptName):
    """A concept that has given trouble `times`, and when that last changed."""

    times: int
    last: Happening


class Recovery(Model):
    """Of some stuck episodes, how many turned straight to focused."""

    episodes: int
    recovered: int


class Timeline(Model):
    """Sessions and rounds, newest first; the concepts `open` and `resolved`; and recoveries."""

    sessions: list[Sitting]
    rounds: list[Round]
    open: list[Standing]
    resolved: list[Standing]
    with_assist: Recovery
    without_assist: Recovery


class GetTimeline(Request[Timeline]):
    topic = "chat.timeline"

    document_id: str | None = None
    sessions: int = 50


class Bookmark(Model):
    """Where the reader last was in a document. `session_id` is given if that session is open."""

    document_id: str
    page: int
    label: str
    at: datetime
    session_id: str | None


class Bookmarks(Model):
    bookmarks: list[Bookmark]


class ListBookmarks(Request[Bookmarks]):
    topic = "chat.bookmarks"


class Grasp(Model):
    """The ids of a document's concepts that are understood or still a trouble, and what is read."""

    understood: list[str]
    troubled: list[str]
    pages_read: list[int]


class GetGrasp(Request[Grasp]):
    topic = "chat.grasp"

    document_id: str
