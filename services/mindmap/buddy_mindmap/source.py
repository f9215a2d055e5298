"""A document as a run of lines: its headings, its sentences and its other blocks."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import log
from typing import Literal

from buddy_mindmap.topics import Spot
from buddy_shared.contracts.books import Book, Page
from buddy_shared.text.keywords import keywords
from buddy_shared.text.language import han_count, language_of
from buddy_shared.text.sentences import IN_SENTENCES, sentence_spans

# Speech without punctuation, and text without breaks, is cut into lines of this length at most.
MAX_LINE_CHARS = 400
# A word's rarity is judged by how many runs of this many lines have it.
RUN_LINES = 6
# A Chinese character takes as long to read as this many letters.
HAN_WIDTH = 2.5

_PIECE = re.compile(rf"\S.{{0,{MAX_LINE_CHARS - 1}}}(?=\s|\Z)|\S{{1,{MAX_LINE_CHARS}}}", re.DOTALL)
_ITEM_NUMBER = re.compile(r"\d+\.")

LineKind = Literal["heading", "sentence", "other"]


def width(text: str) -> int:
    return len(text) + int((HAN_WIDTH - 1) * han_count(text))


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    spot: Spot
    kind: LineKind
    opens_block: bool
    text: str
    width: int
    stems: tuple[str, ...]


class Source:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.lines: list[Line] = []
        for page in book.pages:
            for start, end, kind, opens in _pieces(page):
                text = " ".join(page.text[start:end].split())
                spot = Spot(page.number, start, end)
                stems = tuple(keywords(text))
                self.lines.append(
                    Line(len(self.lines), spot, kind, opens, text, width(text), stems)
                )
        self._ends = [(line.spot.page, line.spot.end or 0) for line in self.lines]
        prose = [line.text for line in self.lines if line.kind != "other"]
        self.language = language_of(" ".join(prose) or book.title)
        self.counts = Counter(stem for line in self.lines for stem in line.stems)
        runs = [self.lines[n : n + RUN_LINES] for n in range(0, len(self.lines), RUN_LINES)]
        spread = Counter(s for run in runs for s in {s for line in run for s in line.stems})
        self.rarity = {stem: log(1 + len(runs) / found) for stem, found in spread.items()}

    @property
    def is_spoken(self) -> bool:
        return self.book.kind == "transcript"

    def number_at(self, page: int, offset: int = 0) -> int:
        """Give the line that holds an offset, or else the next one."""
        return bisect_right(self._ends, (page, offset))

    def quoted(self, page: int, text: str) -> Line | None:
        """Find the line in which a quote begins."""
        offset = self.book.pages[page - 1].text.find(text)
        number = self.number_at(page, offset)
        return self.lines[number] if offset >= 0 and number < len(self.lines) else None

    def seconds(self, line: Line) -> tuple[float, float] | None:
        return self.book.pages[line.spot.page - 1].spoken(line.spot.start, line.spot.end)


def _pieces(page: Page) -> Iterator[tuple[int, int, LineKind, bool]]:
    for block in page.blocks:
        kind: LineKind = "heading" if block.kind == "heading" else "other"
        spans = [(block.start, block.end)]
        if block.kind in IN_SENTENCES:
            kind = "other" if block.kind == "caption" else "sentence"
            spans = list(sentence_spans(page.text[block.start : block.end], block.start))
        if block.kind == "item" and spans[1:] and _ITEM_NUMBER.fullmatch(page.text, *spans[0]):
            del spans[0]
        pieces = (piece for span in spans for piece in _PIECE.finditer(page.text, *span))
        for index, piece in enumerate(pieces):
            yield piece.start(), piece.end(), kind, index == 0
