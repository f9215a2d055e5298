"""A parsed document: what ingest makes of a file, and every other service reads."""

from bisect import bisect_right
from typing import Literal

from buddy_shared.contracts.base import Model

Kind = Literal["pdf", "epub", "docx", "html", "markdown", "text", "transcript"]
BlockKind = Literal["heading", "prose", "item", "caption", "code", "other"]
Style = Literal["bold", "italic", "code"]


class Block(Model):
    """A paragraph-sized stretch of a page's text.

    `item` is one entry of a list, and `other` is what is not written in sentences: a formula,
    a table, the labels of a figure, a line of a table of contents.
    """

    kind: BlockKind
    start: int
    end: int


class Emphasis(Model):
    """A stretch of a page's text that is set differently from the text around it."""

    style: Style
    start: int
    end: int


class Section(Model):
    """A heading, and where its text begins. Level 1 is the top."""

    title: str
    level: int
    page: int
    offset: int = 0


class Cue(Model):
    """The text of a transcript's page from `offset` on is spoken between these seconds."""

    offset: int
    start: float
    end: float


class ScannedLine(Model):
    """Words that OCR read, and where their picture is.

    `top` is a share of the page's height, and the other lengths are shares of its width.
    The line runs at `angle` degrees clockwise from its top left corner.
    """

    text: str
    left: float
    top: float
    length: float
    size: float
    angle: float = 0


class Page(Model):
    """One page in reading order, without running heads and page numbers.

    A blank line separates blocks, and only code and `other` blocks hold line breaks. Offsets
    count characters of `text`, and every quote that Buddy shows is a slice of it.

    A transcript's page is about two minutes long, and its label is the time at which it starts.
    """

    number: int
    label: str
    text: str
    blocks: list[Block]
    emphasis: list[Emphasis] = []
    cues: list[Cue] = []
    scanned: list[ScannedLine] = []

    def spoken(self, start: int = 0, end: int | None = None) -> tuple[float, float] | None:
        """Give the seconds between which the page, or a slice of its text, is spoken."""
        if not self.cues:
            return None
        offsets = [cue.offset for cue in self.cues]
        last = len(self.text) if end is None else end
        first_cue, last_cue = (max(0, bisect_right(offsets, at) - 1) for at in (start, last - 1))
        return self.cues[first_cue].start, self.cues[max(first_cue, last_cue)].end


class Book(Model):
    """Any document, as pages numbered from 1 and sections in reading order.

    `scans` are the pages of a PDF that are only pictures, whether or not OCR has read them.
    """

    title: str
    kind: Kind
    pages: list[Page]
    sections: list[Section]
    warnings: list[str] = []
    scans: list[int] = []
