"""What has been read in Buddy, and which concepts are still confusing."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from buddy_shared.contracts.refs import Citation, Ref

Happening = Literal["read", "stuck", "understood"]


@dataclass(frozen=True)
class Idea:
    """A concept, under one id for all its names. `lesson` is where the book teaches it."""

    id: str
    name: str = field(compare=False)
    lesson: Citation | None = field(default=None, compare=False)


@dataclass(frozen=True, eq=False)
class Moment:
    """A page was read, with its `ideas`, or the reader was stuck on some or understood them.

    `citation` is the page's opening, unless graph is away. `onward` is the next page, if any.
    If `checked`, it was a recall card that was missed or passed.
    """

    what: Happening
    record_id: str
    day: date
    session: str
    document_id: str
    page: int
    ideas: tuple[Idea, ...]
    citation: Citation | None = None
    onward: Ref | None = None
    checked: bool = False

    @property
    def place(self) -> str:
        if not self.citation:
            return f"page {self.page}"
        return f"{self.citation.ref.place} of {self.citation.ref.title}"


@dataclass(frozen=True)
class Standing:
    """The latest word on a concept, and the times that the reader was `stuck` on it."""

    idea: Idea
    last: Moment
    stuck: tuple[Moment, ...]

    @property
    def is_open(self) -> bool:
        return self.last.what == "stuck"


def standings(moments: Iterable[Moment], as_of: date = date.max) -> list[Standing]:
    """Give each concept that the reader has spoken of, the latest first."""
    found: dict[Idea, Standing] = {}
    for moment in moments:
        if moment.what == "read" or moment.day > as_of:
            continue
        for idea in moment.ideas:
            earlier = found.pop(idea).stuck if idea in found else ()
            stuck = (*earlier, moment) if moment.what == "stuck" else earlier
            found[idea] = Standing(idea, moment, stuck)
    return list(reversed(found.values()))
