"""Cuts a book into the passages that are indexed, embedded and quoted from."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from buddy_shared.contracts.books import Book, Page
from buddy_shared.contracts.refs import Ref
from buddy_shared.contracts.retrieve import Passage
from buddy_shared.text.language import HAN
from buddy_shared.text.sentences import IN_SENTENCES, Span, page_sentences, sentence_spans

# About 200 tokens: one or two paragraphs, and inside what small embedding models were trained on.
MAX_CHARS = 900
# A Chinese character says about as much as this many letters.
HAN_WIDTH = 3

_HAN = re.compile(f"[{HAN}]")
_PIECE = re.compile(rf"\S.{{0,{MAX_CHARS - 2}}}(?=\s|\Z)|\S{{1,{MAX_CHARS}}}", re.DOTALL)


def passages(document_id: str, book: Book) -> list[Passage]:
    """A passage ends with a sentence where it can, and crosses no page end or heading."""
    starts = [(section.page, section.offset) for section in book.sections]
    found = []
    for page in book.pages:
        sentences = list(page_sentences(page))
        for start, end in _spans(page):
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


def _spans(page: Page) -> Iterator[Span]:
    span: Span | None = None
    after_heading = False
    for (start, end), is_heading in _units(page):
        if span and (
            (is_heading and not after_heading) or _width(page.text[span[0] : end]) > MAX_CHARS
        ):
            yield span
            span = None
        span = (span[0] if span else start, end)
        after_heading = is_heading
    if span:
        yield span


def _width(text: str) -> int:
    return len(text) + (HAN_WIDTH - 1) * len(_HAN.findall(text))


def _units(page: Page) -> Iterator[tuple[Span, bool]]:
    """Yield the stretches that stay whole: sentences and other blocks, cut if overlong."""
    for block in page.blocks:
        whole = [(block.start, block.end)]
        if block.kind in IN_SENTENCES:
            whole = list(sentence_spans(page.text[block.start : block.end], block.start))
        for start, end in whole:
            for piece in _PIECE.finditer(page.text, start, end):
                yield piece.span(), block.kind == "heading"
