"""A parsed document: what ingest makes of a file, and every other service reads."""

from typing import Literal

from buddy_shared.contracts.base import Model

Kind = Literal["pdf", "markdown", "text"]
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


class Page(Model):
    """One page in reading order, without running heads and page numbers.

    A blank line separates blocks, and only code and `other` blocks hold line breaks. Offsets
    count characters of `text`, and every quote that Buddy shows is a slice of it.
    """

    number: int
    label: str
    text: str
    blocks: list[Block]
    emphasis: list[Emphasis] = []


class Book(Model):
    """Any document, as pages numbered from 1 and sections in reading order."""

    title: str
    kind: Kind
    pages: list[Page]
    sections: list[Section]
    warnings: list[str] = []
