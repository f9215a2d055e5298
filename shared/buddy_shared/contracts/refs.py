"""Where something came from."""

import re
from typing import Literal, Self

from buddy_shared.contracts.base import Model
from buddy_shared.contracts.books import Book, Kind

_CLOCK = re.compile(r"\d+(?::\d\d){1,2}")


def clock(seconds: float) -> str:
    """Write a time as a player shows it: 2:05, 12:30 or 1:02:03."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def cited(page: int, label: str) -> str:
    """Name a page as a reader would, or by its place if its label is not known."""
    if _CLOCK.fullmatch(label):
        return label
    return f"p. {label}" if label else f"page {page} of the file"


def located(place: str) -> str:
    """Give a place its preposition: "on p. 7", but "at 11:12"."""
    return f"{'at' if _CLOCK.match(place) else 'on'} {place}"


class Ref(Model):
    """A page of a document. `page` is physical, from 1, and `label` is what is printed on it.

    In a lecture, the times are those of the page or of some part of it.
    """

    type: Literal["pdf", "text", "video"]
    document_id: str
    title: str
    page: int
    label: str
    start_time: str | None = None
    end_time: str | None = None

    @classmethod
    def to(
        cls,
        document_id: str,
        kind: Kind,
        title: str,
        page: int,
        label: str,
        spoken: tuple[float, float] | None = None,
    ) -> Self:
        return cls(
            type="video" if spoken else "pdf" if kind == "pdf" else "text",
            document_id=document_id,
            title=title,
            page=page,
            label=label,
            start_time=clock(spoken[0]) if spoken else None,
            end_time=clock(spoken[1]) if spoken else None,
        )

    @classmethod
    def within(
        cls, document_id: str, book: Book, page: int, start: int = 0, end: int | None = None
    ) -> Self:
        """Point at a page of a book and, in a lecture, at the time of a slice of its text."""
        found = book.pages[page - 1]
        return cls.to(
            document_id, book.kind, book.title, page, found.label, found.spoken(start, end)
        )

    @property
    def place(self) -> str:
        return self.start_time or cited(self.page, self.label)

    def place_from(self, document_id: str) -> str:
        """The page as cited to a reader of some document, which may not be this one."""
        return self.place if self.document_id == document_id else f"{self.place} of {self.title}"


class Citation(Model):
    """`quote` stands, letter for letter, in the text of the page."""

    ref: Ref
    quote: str
