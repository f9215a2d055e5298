"""Which part of a book each block is in: the body, or the apparatus around it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby, takewhile

from buddy_shared.contracts.books import Block, Book, Page


class Part(Enum):
    BODY = auto()
    FRONT = auto()
    CONTENTS = auto()
    EXERCISES = auto()
    GLOSSARY = auto()
    INDEX = auto()
    REFERENCES = auto()


@dataclass(slots=True)
class Passage:
    """A block, and where it stands. `section` counts the headings up to and including it."""

    page: Page
    block: Block
    part: Part
    section: int

    @property
    def text(self) -> str:
        return self.page.text[self.block.start : self.block.end]


_NUMBERING = re.compile(
    r"^(?:(?:chapter|appendix|part|section|unit|lecture|lesson)\s+(?:\d+|[ivxlc]+|[a-z])\b"
    r"|第 ?[\d一二三四五六七八九十百]+ ?[章节讲课]"
    r"|(?:\d+|[a-z](?=\.))(?:\.\d+)*(?![\w-]))[\s.:)–—-]*",
    re.IGNORECASE,
)
_TITLES = {
    Part.CONTENTS: r"(table of |brief )?contents|list of (figures|tables)|目 ?[录次]",
    Part.FRONT: r"(preface|foreword)\b.*|acknowledge?ments?|dedication|contributors?( list)?"
    r"|about (the authors?|this book)|learning (objectives|outcomes)"
    r"|前 ?言|序 ?言?|致 ?谢",
    Part.EXERCISES: r"((review|practice|study) )?(exercises?|questions)|problem set|hints"
    r"|(answers|solutions) to .*|(练习|习|思考|复习)题|练习",
    Part.GLOSSARY: r"glossary( of .*)?|key (terms|words)|vocabulary|definitions|terminology",
    Part.INDEX: r"(subject |general )?index( of terms)?",
    Part.REFERENCES: r"references|bibliography|works cited|further reading|参考文献",
}
# A chapter may be about indexes or references, so these parts must also look like their titles.
_LOOKS = {
    Part.INDEX: re.compile(r"[^\W\d],? +\d+"),
    Part.REFERENCES: re.compile(r"\b(?:1[6-9]|20)\d\d[a-z]?\b|https?:"),
}
MAX_CHARACTERS_PER_ENTRY = 500
MIN_FRONT_PAGES = 10
_ROMAN = re.compile(r"[ivxl]+")
# A heading that the outline does not list ranks under all those that it does.
UNLISTED_LEVEL = 99


def heading_number_length(heading: str) -> int:
    """Count the characters that "Chapter 3: " or "2.1 " takes at the start of a heading."""
    numbering = _NUMBERING.match(heading)
    return numbering.end() if numbering else 0


def passages(book: Book) -> list[Passage]:
    """List every block in reading order, with its part."""
    found = list(_by_title(book))
    for part, group in groupby(found, key=lambda passage: passage.part):
        if looks := _LOOKS.get(part):
            run = list(group)
            text = "\n".join(passage.text for passage in run)
            if len(looks.findall(text)) * MAX_CHARACTERS_PER_ENTRY < len(text):
                for passage in run:
                    passage.part = Part.BODY
    front = _roman_pages(book)
    for passage in found:
        if passage.page.number <= front and passage.part is Part.BODY:
            passage.part = Part.FRONT
    return found


def _by_title(book: Book) -> Iterator[Passage]:
    """Give each block the part that the nearest enclosing heading names."""
    listed: dict[int, list[tuple[int, int, str]]] = {}
    for entry in book.sections:
        listed.setdefault(entry.page, []).append((entry.offset, entry.level, entry.title))
    part, part_level, section = Part.BODY, 0, 0
    for page in book.pages:
        waiting = sorted(listed.get(page.number, []), reverse=True)
        for block in page.blocks:
            headings = []
            while waiting and waiting[-1][0] < block.end:
                headings.append(waiting.pop()[1:])
            if not headings and block.kind == "heading" and block.end - block.start > 1:
                headings.append((UNLISTED_LEVEL, page.text[block.start : block.end]))
            for level, title in headings:
                section += 1
                # A lecture's titles are guesses, and in Chinese "目录" is a directory too.
                is_late = page.number > max(MIN_FRONT_PAGES, len(book.pages) / 10)
                is_body = book.kind == "transcript" or (is_late and title.endswith("目录"))
                named = Part.BODY if is_body else _part_named(title)
                ended = level <= part_level
                if part is Part.CONTENTS and book.sections:
                    # Contents have no subsections, though some of their lines are set as headings.
                    ended = level < UNLISTED_LEVEL
                if ended or part is Part.BODY:
                    part, part_level = named, level
            yield Passage(page, block, part, section)


def _part_named(title: str) -> Part:
    bare = " ".join(title[heading_number_length(title) :].lower().split()).strip(".:")
    return next((part for part, names in _TITLES.items() if re.fullmatch(names, bare)), Part.BODY)


def _roman_pages(book: Book) -> int:
    """Give the last of the opening pages that are numbered i, ii, iii, or 0 if there are none."""
    opening = takewhile(lambda page: page.number * 3 <= len(book.pages), book.pages)
    return max((page.number for page in opening if _ROMAN.fullmatch(page.label)), default=0)
