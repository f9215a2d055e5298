"""A PDF's sections: from its outline, or else from the type of its headings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from buddy_ingest.parsing.paragraphs import DIVISION, SECTION_NUMBER
from buddy_ingest.parsing.pdf.flow import SetBlock
from buddy_ingest.parsing.pdf.lines import BodyType

Pages = Sequence[Sequence[SetBlock]]

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
# Scanners and merging tools leave a bookmark for each page or file, which names no section.
_MECHANICAL = re.compile(r"(?i)(?:page|slide|scan|image)?[ _-]*\d*|.*\.(?:pdf|jpe?g|png|tiff?)")
# Room for a number such as "Appendix B" before the words of a bookmark.
_LONGEST_PREFIX = 12
_TITLE_PAGES = 3
_DEEPEST_LEVEL = 4


@dataclass(frozen=True)
class Bookmark:
    """`height` is measured like a baseline, and is None where the whole page is meant."""

    title: str
    level: int
    page: int
    height: float | None


class Start(NamedTuple):
    """Where a section begins, as the indices of its page and its block."""

    page: int
    block: int
    level: int
    title: str


def find_starts(pages: Pages, outline: Sequence[Bookmark], title: SetBlock | None) -> list[Start]:
    """Find the sections in reading order. A block that a bookmark names becomes a heading."""
    outline = [mark for mark in outline if not _MECHANICAL.fullmatch(mark.title)]
    by_type = _from_type(pages, title)
    if len(outline) < 2 and len(by_type) > len(outline):
        return by_type
    starts = [_locate(mark, pages[mark.page]) for mark in outline]
    return sorted(starts, key=lambda start: (start.page, start.block))


def title_block(pages: Pages, body: BodyType) -> SetBlock | None:
    """Find the largest heading of the opening page, unless it only opens a chapter."""
    page = next(filter(None, pages[:_TITLE_PAGES]), ())
    headings = [block for block in page if block.kind == "heading"]
    largest = max(headings, key=lambda block: round(block.cluster.size), default=None)
    if not largest or largest.cluster.size < 1.1 * body.size:
        return None
    return None if DIVISION.match(largest.text) or SECTION_NUMBER.match(largest.text) else largest


def _locate(mark: Bookmark, blocks: Sequence[SetBlock]) -> Start:
    def distance(index: int) -> float:
        return 0 if mark.height is None else abs(blocks[index].cluster.top - mark.height)

    wanted = _letters(mark.title)
    named = [index for index, block in enumerate(blocks) if _names(wanted, _letters(block.text))]
    if named:
        index = min(named, key=lambda index: (blocks[index].kind != "heading", distance(index)))
        if "\n" not in blocks[index].text and len(blocks[index].cluster.lines) <= 2:
            blocks[index].kind = "heading"
    elif mark.height is None:
        index = 0
    else:
        below = (at for at, block in enumerate(blocks) if block.cluster.top >= mark.height)
        index = next(below, max(len(blocks) - 1, 0))
    return Start(mark.page, index, mark.level, mark.title)


def _letters(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", text[:400]).casefold()


def _names(title: str, text: str) -> bool:
    short, long = sorted((title, text), key=len)
    if not short or not long.endswith(short):
        return False
    prefix = long.removesuffix(short)
    return len(prefix) <= _LONGEST_PREFIX and bool(
        re.fullmatch(r"(?:chapter|part|appendix|section|第)?(?:[a-z]?\d*|[ivx]+)章?", prefix)
    )


def _from_type(pages: Pages, title: SetBlock | None) -> list[Start]:
    headings = [
        (page, index, block)
        for page, blocks in enumerate(pages)
        for index, block in enumerate(blocks)
        if block.kind == "heading"
    ]
    if title and _is_only_a_title(title, [block for _, _, block in headings]):
        headings = [
            (p, i, b) for p, i, b in headings if not _is_title_matter(b, pages[p], i, title)
        ]
    # Numbers tell levels apart where one size serves for several.
    ranks = sorted({_rank(block) for _, _, block in headings})
    return [
        Start(page, index, min(ranks.index(_rank(block)) + 1, _DEEPEST_LEVEL), block.text)
        for page, index, block in headings
    ]


def _rank(block: SetBlock) -> tuple[int, int]:
    number = SECTION_NUMBER.match(block.text)
    return -round(block.cluster.size), number[1].count(".") if number else 0


def _is_only_a_title(title: SetBlock, headings: Sequence[SetBlock]) -> bool:
    """Tell a document's title from the first of several chapter headings in the same type."""
    size = round(title.cluster.size)
    others = [block for block in headings if block.text != title.text]
    return bool(others) and all(round(block.cluster.size) != size for block in others)


def _is_title_matter(
    block: SetBlock, page: Sequence[SetBlock], index: int, title: SetBlock
) -> bool:
    """Recognise the title, and the subtitle and authors that head no text beneath it."""
    if block.text == title.text:
        return True
    if not any(each.text == title.text for each in page[:index]):
        return False
    if DIVISION.match(block.text) or SECTION_NUMBER.match(block.text):
        return False
    return not any(
        each.kind in ("prose", "item") and each.text.endswith((".", "。"))
        for each in page[index + 1 : index + 2]
    )
