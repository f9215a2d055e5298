"""A PDF's sections: from its outline, and from the type of the headings that it leaves out."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from buddy_ingest.parsing.characters import SENTENCE_END
from buddy_ingest.parsing.paragraphs import DIVISION, SECTION_NUMBER
from buddy_ingest.parsing.pdf.flow import SetBlock
from buddy_ingest.parsing.pdf.lines import BodyType

Pages = Sequence[Sequence[SetBlock]]

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
# Scanners and merging tools leave a bookmark for each page or file, which names no section.
_MECHANICAL = re.compile(r"(?i)(?:page|slide|scan|image)?[ _-]*\d*|.*\.(?:pdf|jpe?g|png|tiff?)")
# Room for a number such as "Appendix B" before the words of a bookmark.
_LONGEST_PREFIX = 12
_TITLE_PAGES = 5
# A bookmark that covers this many pages says too little about where a reader is.
_COARSE_PAGES = 3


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
    listed = sorted((_locate(mark, pages[mark.page]) for mark in outline), key=_place)
    ends = [*map(_place, listed[1:]), (len(pages), 0)]
    starts = []
    for start, end in zip(listed, ends, strict=False):
        starts.append(start)
        if end[0] - start.page >= _COARSE_PAGES:
            first = bisect_right(by_type, _place(start), key=_place)
            inside = by_type[first : bisect_left(by_type, end, key=_place)]
            starts += _subsections(start, inside, pages)
    return starts


def title_block(pages: Pages, body: BodyType) -> SetBlock | None:
    """Find the largest heading of the opening page, unless it only opens a chapter."""
    page = next(filter(None, pages[:_TITLE_PAGES]), ())
    headings = [block for block in page if block.kind == "heading"]
    largest = max(headings, key=lambda block: round(block.cluster.size), default=None)
    if not largest or largest.cluster.size < 1.1 * body.size:
        return None
    return None if _is_numbered(largest) else largest


def _place(start: Start) -> tuple[int, int]:
    return start.page, start.block


def _subsections(parent: Start, inside: Iterable[Start], pages: Pages) -> Iterator[Start]:
    """Nest under a bookmark the headings that follow it, for as long as they are set smaller."""
    own = pages[parent.page][parent.block : parent.block + 1]
    ceiling = _rank(own[0]) if own and own[0].kind == "heading" else None
    open_ranks: list[tuple[int, int]] = []
    for start in inside:
        rank = _rank(pages[start.page][start.block])
        if ceiling and rank <= ceiling:
            # A chapter's number may stand above its title. Later, such type opens another part.
            if start.page > parent.page:
                return
        # One letter heads a stretch of an index.
        elif len(start.title) > 1:
            open_ranks = [*(above for above in open_ranks if above < rank), rank]
            yield start._replace(level=parent.level + len(open_ranks))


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
    front = _title_matter(pages, title) if title else set()
    starts: list[Start] = []
    open_ranks: list[tuple[int, int]] = []
    for page, blocks in enumerate(pages):
        for index, block in enumerate(blocks):
            if block.kind == "heading" and block not in front:
                rank = _rank(block)
                open_ranks = [*(above for above in open_ranks if above < rank), rank]
                starts.append(Start(page, index, len(open_ranks), block.text))
    return starts


def _rank(block: SetBlock) -> tuple[int, int]:
    """Order headings by size, and by their numbers where one size serves several levels."""
    number = SECTION_NUMBER.match(block.text)
    return -round(block.cluster.size), number[1].count(".") if number else 0


def _title_matter(pages: Pages, title: SetBlock) -> set[SetBlock]:
    """Find the title, subtitle and authors, which are set like headings but open no section."""
    found = set()
    for blocks in pages[:_TITLE_PAGES]:
        if not any(block.text == title.text for block in blocks):
            continue
        opening = list(takewhile(lambda block: not _is_sentences(block), blocks))
        # Above the first paragraph of a paper stands a real heading too, such as "Abstract".
        found |= set(opening if len(opening) == len(blocks) else opening[:-1])
    size = round(title.cluster.size)
    rest = [b for blocks in pages for b in blocks if b.kind == "heading" and b.text != title.text]
    if rest and all(round(block.cluster.size) != size for block in rest):
        found.add(title)
    elif any(
        title in blocks and any(map(_is_sentences, blocks)) for blocks in pages[:_TITLE_PAGES]
    ):
        return set()
    return {block for block in found if not _is_numbered(block)}


def _is_sentences(block: SetBlock) -> bool:
    return block.kind in ("prose", "item") and bool(SENTENCE_END.search(block.text))


def _is_numbered(block: SetBlock) -> bool:
    return bool(DIVISION.match(block.text) or SECTION_NUMBER.match(block.text))
