"""Cuts a book into the passages that are indexed, embedded and quoted from."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from buddy_shared.contracts.books import BlockKind, Book, Page
from buddy_shared.contracts.refs import Ref
from buddy_shared.contracts.retrieve import Passage
from buddy_shared.text.language import han_count
from buddy_shared.text.sentences import IN_SENTENCES, Span, sentence_spans

# About 200 tokens: one or two paragraphs, and inside what small embedding models were trained on.
MAX_CHARS = 900
# A Chinese character says about as much as this many letters.
HAN_WIDTH = 3

_PIECE = re.compile(rf"\S.{{0,{MAX_CHARS - 2}}}(?=\s|\Z)|\S{{1,{MAX_CHARS}}}", re.DOTALL)


def passages(document_id: str, book: Book) -> list[Passage]:
    """A passage ends with a sentence where it can, and crosses no page end or heading."""
    starts = [(section.page, section.offset) for section in book.sections]
    found = []
    for page in book.pages:
        units = list(_units(page))
        sentences = [span for span, kind in units if kind in IN_SENTENCES]
        for start, end in _spans(page.text, units):
            section = bisect_right(starts, (page.number, end - 1)) - 1
            inside = [(max(s, start), min(e, end)) for s, e in sentences if s < end and e > start]
            found.append(
                Passage(
                    ref=Ref.within(document_id, book, page.number, start, end),
                    section=book.sections[section].title if section >= 0 else "",
                    start=start,
                    text=page.text[start:end],
                    sentences=[(s - start, e - start) for s, e in inside],
                )
            )
    return found


def _spans(text: str, units: list[tuple[Span, BlockKind]]) -> Iterator[Span]:
    pieces = ((each.span(), kind) for unit, kind in units for each in _PIECE.finditer(text, *unit))
    span: Span | None = None
    after_heading = False
    for (start, end), kind in pieces:
        opens_section = kind == "heading" and not after_heading
        if span and (opens_section or _width(text[span[0] : end]) > MAX_CHARS):
            yield span
            span = None
        span = (span[0] if span else start, end)
        after_heading = kind == "heading"
    if span:
        yield span


def _width(text: str) -> int:
    return len(text) + (HAN_WIDTH - 1) * han_count(text)


def _units(page: Page) -> Iterator[tuple[Span, BlockKind]]:
    """Yield the stretches that stay whole unless they are overlong: sentences and other blocks."""
    for block in page.blocks:
        if block.kind in IN_SENTENCES:
            for span in sentence_spans(page.text[block.start : block.end], block.start):
                yield span, block.kind
        else:
            yield (block.start, block.end), block.kind
