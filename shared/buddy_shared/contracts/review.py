"""Recall cards, their schedule, and the walk from a missed card down to the gap."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from buddy_shared.contracts.base import Model, Request
from buddy_shared.contracts.chat import Moment
from buddy_shared.contracts.corrections import Id
from buddy_shared.contracts.graph import Concept, ReadingPath
from buddy_shared.contracts.refs import Citation, Ref

# Buddy marks `cloze` and `choice`, a model marks `why`, and the reader marks the others.
# `self` has no text: it stands in for a card where the book has no good definition.
CardKind = Literal["cloze", "choice", "meaning", "why", "self"]
Rating = Literal["again", "hard", "good", "easy"]
Reason = Literal["stuck", "missed", "asked", "highlighted", "prerequisite"]

BLANK = "_____"
MAX_ANSWER_CHARS = 2000
MAX_CARDS = 200


class Front(Model):
    """All that is shown before the answer. In `text`, each blank is `BLANK`."""

    kind: CardKind
    question: str
    text: str = ""
    choices: list[str] = []


class Card(Front):
    """`answer`, `name`, `source` and `concept_id` would give it away, so show them afterwards.

    `ref` is the page to learn it from. `walk_id` is set if a missed card led to this one.
    """

    concept_id: str
    name: str
    answer: str
    source: Citation | None
    ref: Ref
    reason: Reason = "prerequisite"
    walk_id: str | None = None


class Due(Model):
    """`cards` are the first of those `due`. `next_at` is when the first of the rest falls due."""

    cards: list[Card]
    due: int
    total: int
    next_at: datetime | None


class GetDue(Request[Due]):
    topic = "chat.review.due"
    timeout = 30.0

    document_id: str | None = None
    limit: Annotated[int, Field(ge=0, le=MAX_CARDS)] = 20
    at: Moment | None = None


class Scheduled(Model):
    """One concept, with each of its cards. `recall` is the chance of passing now, once reviewed."""

    cards: list[Card]
    due_at: datetime
    reviews: int
    recall: float | None


class Deck(Model):
    concepts: list[Scheduled]


class GetDeck(Request[Deck]):
    topic = "chat.review.deck"
    timeout = 30.0

    document_id: str | None = None


class Attempt(Model):
    """Give the `answer` for Buddy to mark, or else your own `rating`."""

    concept_id: Id
    kind: CardKind
    answer: Annotated[str, Field(max_length=MAX_ANSWER_CHARS)] | None = None
    rating: Rating | None = None
    walk_id: Id | None = None
    at: Moment | None = None


class Gap(Model):
    """Where a walk ended. The `path` leads from this concept up to the one first missed."""

    concept: Concept
    message: str
    path: ReadingPath


class Review(Model):
    """After a miss, and all through its walk, it has either the `next` card or the `gap`.

    `feedback` is a model's. `due_at` is missing for a prerequisite that was passed at once.
    """

    id: str
    rating: Rating
    passed: bool
    feedback: str
    card: Card
    due_at: datetime | None
    next: Card | None
    gap: Gap | None


class AnswerCard(Request[Review]):
    topic = "chat.review.answer"
    timeout = 30.0

    attempt: Attempt


class Regrade(Request[Review]):
    topic = "chat.review.regrade"
    timeout = 30.0

    review_id: str
    rating: Rating


class Footing(Model):
    """How the reader stands on one thing that a chapter needs."""

    concept_id: str
    name: str
    ref: Ref
    standing: Literal["known", "unsure", "missed"]


class Readiness(Model):
    """`verdict` is `unsure` for as long as there are `cards` to answer. Ask again after them."""

    chapter: str
    ref: Ref
    verdict: Literal["ready", "unsure", "not_yet"]
    message: str
    cards: list[Card]
    prerequisites: list[Footing]


class GetReadiness(Request[Readiness]):
    """Of the chapter that holds a page."""

    topic = "chat.review.readiness"
    timeout = 30.0

    document_id: str
    page: int
