"""An EPUB's table of contents, and the headings that it gives to the text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from buddy_ingest.parsing.characters import one_line
from buddy_ingest.parsing.markup.flow import Flowed
from buddy_ingest.parsing.markup.trees import Element, child, descendants, name_of, text_of
from buddy_ingest.parsing.packages import resolve
from buddy_ingest.parsing.paragraphs import Paragraph
from buddy_ingest.parsing.titles import LONGEST_TITLE

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_NUMBER = re.compile(r"(?:chapter|part|appendix|section|第)?(?:[a-z]?\d*|[ivxlc]+)章?")
# A chapter's number, its title and its subtitle may each be a paragraph.
_MOST_LINES = 3


class Entry(NamedTuple):
    title: str
    level: int
    chapter: str
    anchor: str


def from_nav(root: Element, path: str) -> Iterator[Entry]:
    lists = list(root.iter("nav"))
    marked = (each for each in lists if "toc" in each.get("epub:type", "") + each.get("role", ""))
    for link in descendants(next(marked, lists[0] if lists else None), "a"):
        level = sum(1 for _ in link.iterancestors("li"))
        yield _entry(text_of(link), level, path, link.get("href", ""))


def from_ncx(root: Element | None, path: str) -> Iterator[Entry]:
    for point in descendants(root, "navPoint"):
        if (target := child(point, "content")) is not None:
            level = 1 + sum(name_of(each) == "navPoint" for each in point.iterancestors())
            yield _entry(text_of(child(point, "navLabel")), level, path, target.get("src", ""))


def with_headings(chapters: dict[str, Flowed], entries: Sequence[Entry]) -> list[Paragraph]:
    """Join the chapters. The contents rank the headings that they list, and supply any missing.

    Tags alone will not do: many books open each part, chapter and section with the same one.
    """
    listed = _by_place(chapters, entries)
    if len(listed) < 2:
        return [each for chapter in chapters.values() for each in chapter.paragraphs]
    joined: list[Paragraph] = []
    waiting: list[Entry] = []
    above, open_tags = 0, list[int]()
    for name, (paragraphs, _) in chapters.items():
        at = 0
        while True:
            waiting += listed.pop((name, at), [])
            if at == len(paragraphs):
                break
            if waiting:
                headings, used = _headings(waiting, paragraphs[at : at + _MOST_LINES])
                joined += headings
                above, open_tags, waiting = waiting[-1].level, [], []
                at += used
                continue
            if (each := paragraphs[at]).kind == "heading":
                open_tags = [*(tag for tag in open_tags if tag < each.level), each.level]
                each.level = above + len(open_tags)
            joined.append(each)
            at += 1
    return joined


def _by_place(
    chapters: dict[str, Flowed], entries: Sequence[Entry]
) -> dict[tuple[str, int], list[Entry]]:
    """Group the entries by the chapter and the paragraph that they lead to."""
    listed = defaultdict(list)
    for entry in entries:
        if entry.title and (chapter := chapters.get(entry.chapter)):
            at = chapter.anchors.get(entry.anchor) if entry.anchor else 0
            if at is not None:
                listed[entry.chapter, at].append(entry)
    return listed


def _entry(title: str, level: int, path: str, link: str) -> Entry:
    anchor = unquote(link.partition("#")[2])
    return Entry(one_line(title)[:LONGEST_TITLE], max(level, 1), resolve(path, link), anchor)


def _headings(entries: list[Entry], opening: list[Paragraph]) -> tuple[list[Paragraph], int]:
    """Give the headings of the entries that lead to one place, and how many lines they replace."""
    *outer, last = entries
    # A cover has no text, so its entry comes to rest on what follows. A part's title stays.
    headings = [Paragraph("heading", e.title, level=e.level) for e in outer if e.level < last.level]
    wanted, title, used = _letters(last.title), last.title, 0
    for count in range(len(opening), 0, -1):
        lines = " ".join(each.text for each in opening[:count])
        if len(lines) <= LONGEST_TITLE and _is_same_title(wanted, _letters(lines)):
            title, used = max(one_line(lines), last.title, key=len), count
            break
    if not used and opening[0].kind == "heading":
        title, used = opening[0].text, 1
    headings = [each for each in headings if _letters(each.text) != _letters(title)]
    return [*headings, Paragraph("heading", title, level=last.level)], used


def _letters(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", text).casefold()


def _is_same_title(one: str, other: str) -> bool:
    """Either may have a number before it that the other lacks."""
    first, second = (_NUMBER.fullmatch(text) for text in (one, other))
    if first or second:
        return one == other
    short, long = sorted((one, other), key=len)
    return long.endswith(short) and bool(_NUMBER.fullmatch(long.removesuffix(short)))
