"""The paragraphs that every reader produces, and the page that they add up to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from buddy_shared.contracts.books import Block, BlockKind, Emphasis, Page

SEPARATOR = "\n\n"

_NUMERAL = r"(?:\d+|[IVXLC]+|[A-Z]|(?i:one|two|three|four|five|six|seven|eight|nine|ten|\w+teen))"
DIVISION = re.compile(
    rf"(?i:chapter|part|book|appendix|lecture|lesson|unit) {_NUMERAL}\b"
    r"|第 ?[\d一二三四五六七八九十百]+ ?(?:部分|[章篇讲])"
)
SECTION_NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2})*|[A-Z](?:\.\d{1,2})+)\.?\s+(?=\D)")
CONTENTS_LINE = re.compile(r"(?:[.·…] ?){4}\s*(?:\d+|[ivxlc]+)$")


@dataclass
class Paragraph:
    """A block before it has a place on a page. Only headings have a level."""

    kind: BlockKind
    text: str
    emphasis: list[Emphasis] = field(default_factory=list)
    level: int = 0


def offsets(paragraphs: Sequence[Paragraph]) -> list[int]:
    """Give where each paragraph starts in the text of the page."""
    lengths = (len(paragraph.text) + len(SEPARATOR) for paragraph in paragraphs)
    return list(accumulate(lengths, initial=0))[:-1]


def build_page(number: int, label: str, paragraphs: Sequence[Paragraph]) -> Page:
    placed = list(zip(offsets(paragraphs), paragraphs, strict=True))
    return Page(
        number=number,
        label=label,
        text=SEPARATOR.join(paragraph.text for paragraph in paragraphs),
        blocks=[Block(kind=each.kind, start=at, end=at + len(each.text)) for at, each in placed],
        emphasis=[
            Emphasis(style=span.style, start=at + span.start, end=at + span.end)
            for at, each in placed
            for span in each.emphasis
        ],
    )
