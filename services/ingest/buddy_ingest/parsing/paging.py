"""Give pages to a document that has none: one for each section, and more for a long one."""

import math
import re
from collections.abc import Iterator, Sequence

from buddy_ingest.parsing.limits import MAX_PAGES, too_many_pages
from buddy_ingest.parsing.paragraphs import Paragraph, build_page
from buddy_ingest.parsing.titles import choose_title
from buddy_shared.contracts.books import Book, Emphasis, Kind, Section
from buddy_shared.errors import InvalidError

# About what a printed page holds.
PAGE_CHARACTERS = 3000
# A little over is better than a page of two lines.
_LONGEST_PAGE = PAGE_CHARACTERS * 5 // 4
MOST_CHARACTERS = MAX_PAGES * _LONGEST_PAGE
_CUTS = [re.compile(cut) for cut in (r"\n+", r"(?<=[.!?])\s+|(?<=[。！？])", r"\s+")]


def paginate(
    paragraphs: Sequence[Paragraph], kind: Kind, *, title: str, filename: str, warnings: list[str]
) -> Book:
    """Make the book. Without a `title`, an opening heading that outranks all others gives one."""
    if not paragraphs:
        raise InvalidError("This file holds only markup, with no text to read.")
    if sum(len(paragraph.text) for paragraph in paragraphs) > MOST_CHARACTERS:
        raise too_many_pages()
    pages, sections = [], []
    levels = sorted({paragraph.level for paragraph in paragraphs if paragraph.kind == "heading"})
    groups = (group for section in _sections(paragraphs) for group in _pages(section))
    for number, group in enumerate(groups, start=1):
        if number > MAX_PAGES:
            raise too_many_pages()
        page = build_page(number, str(number), group)
        pages.append(page)
        sections += [
            Section(
                title=each.text, level=levels.index(each.level) + 1, page=number, offset=at.start
            )
            for each, at in zip(group, page.blocks, strict=True)
            if each.kind == "heading"
        ]
    tops = [section for section in sections if section.level == 1]
    opening = (
        tops[0].title if len(tops) == 1 and tops[0] is sections[0] and tops[0].page <= 2 else ""
    )
    return Book(
        title=choose_title(title, opening, filename=filename),
        kind=kind,
        pages=pages,
        sections=sections,
        warnings=warnings,
    )


def _sections(paragraphs: Sequence[Paragraph]) -> Iterator[list[Paragraph]]:
    """Split before each heading. One with no text of its own stays with the next."""
    section: list[Paragraph] = []
    last_text = max((at for at, each in enumerate(paragraphs) if each.kind != "heading"), default=0)
    for index, paragraph in enumerate(paragraphs):
        follows_text = bool(section) and section[-1].kind != "heading"
        if paragraph.kind == "heading" and follows_text and index < last_text:
            yield section
            section = []
        section += _pieces(paragraph)
    yield section


def _pages(section: Sequence[Paragraph]) -> Iterator[list[Paragraph]]:
    """Share a section out evenly among as few pages as will hold it."""
    total = sum(len(paragraph.text) for paragraph in section)
    share = total / math.ceil(total / PAGE_CHARACTERS) if total > _LONGEST_PAGE else _LONGEST_PAGE
    page: list[Paragraph] = []
    filled = 0
    for paragraph in section:
        length = len(paragraph.text)
        is_full = filled + length / 2 > share and filled + total > PAGE_CHARACTERS
        can_end = bool(page) and (page[-1].kind != "heading" or filled > _LONGEST_PAGE)
        if can_end and (is_full or filled + length > _LONGEST_PAGE):
            yield page
            page, filled = [], 0
        page.append(paragraph)
        filled += length
        total -= length
    yield page


def _pieces(paragraph: Paragraph) -> Iterator[Paragraph]:
    """Cut a paragraph that is longer than a page, at a line's or a sentence's end if it has one."""
    text, start = paragraph.text, 0
    while len(text) - start > _LONGEST_PAGE:
        limit = start + PAGE_CHARACTERS
        found = (list(cut.finditer(text, limit - PAGE_CHARACTERS // 2, limit)) for cut in _CUTS)
        end, resume = next((cuts[-1].span() for cuts in found if cuts), (limit, limit))
        yield _slice(paragraph, start, end)
        start = resume
    yield _slice(paragraph, start, len(text)) if start else paragraph


def _slice(paragraph: Paragraph, start: int, end: int) -> Paragraph:
    emphasis = [
        Emphasis(style=span.style, start=max(span.start - start, 0), end=min(span.end, end) - start)
        for span in paragraph.emphasis
        if span.start < end and span.end > start
    ]
    kind = "prose" if paragraph.kind == "heading" else paragraph.kind
    return Paragraph(kind, paragraph.text[start:end], emphasis)
