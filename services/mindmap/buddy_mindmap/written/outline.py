"""Reads a model's outline, however loosely it keeps to Markdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from buddy_mindmap.written.citations import Claim, split_citation

# Lines that nest deeper are read as siblings.
MAX_NESTING = 12
MAX_LINE_CHARS = 1000

# A line stands under the last one of a lower rank: its kind, its indent, and its kind of mark.
Rank = tuple[int, int, int]
HEADING, BOLD, ITEM = range(3)
LEAD_IN, NUMBERED, BULLET, PLAIN = 0, 1, 8, 9

_SKIPPED = re.compile(r"```.*|~~~.*|[-*_=\s]*|</?document>")
# After a bullet, one "#" is the item's own text, as in "- #include copies a file".
_HEADING = re.compile(r"(?:[-*]\s+(?=#{2,6} ))?(#{1,6})\s*(.*?)(?:\s+#+)?")
_BULLET = re.compile(r"(?:[-*+]\s+|[•·●○◦▪–－]\s*|-(?=[^\W\d]))(.*)")
_NUMBER = re.compile(
    r"(\d{1,2}(?:\.\d{1,2})+\.?\s+|\d{1,2}[.)]\s+|\d{1,2}[、．）]\s*|[一二三四五六七八九十]+、\s*"
    r"|[IVX]+\.\s+|[a-h][.)]\s+)(.*)"
)
_BOLD = re.compile(r"\*\*[^*]+\*\*[:：]?")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,2})(?=[^\s*])(.+?)(?<=\S)\1(?![A-Za-z0-9*])|(`)(.+?)`")
_ROLE = re.compile(
    r"(?:title|(?:core|key|main) point|elaboration|detail|标题|(?:核心)?要点|展开|细节)"
    r"\s*[\d一二三四五六七八九十]*\s*(?:[:：]\s*|$)",
    re.IGNORECASE,
)


@dataclass
class Entry:
    """A line as the model wrote it. `row` is its place in the reply."""

    label: str
    claim: Claim | None = None
    row: int = -1
    children: list["Entry"] = field(default_factory=list)

    def walk(self, depth: int = 0) -> Iterator[tuple[int, "Entry"]]:
        yield depth, self
        for child in self.children:
            yield from child.walk(depth + 1)


def parse(text: str, *, spoken: bool = False) -> Entry:
    """Give the outline's root, whose label is empty if the model gave no title."""
    root = Entry("")
    opened: list[tuple[Rank, Entry]] = []
    for rank, entry in _one_outline(_entries(text, spoken)):
        while opened and (opened[-1][0] >= rank or len(opened) >= MAX_NESTING):
            opened.pop()
        (opened[-1][1] if opened else root).children.append(entry)
        opened.append((rank, entry))
    tops = root.children
    if len(tops) > 1 and not tops[0].children and not tops[0].claim and tops[1].children:
        return Entry(tops[0].label, children=tops[1:])
    while len(root.children) == 1 and root.children[0].children:
        only = root.children[0]
        root = Entry(root.label or only.label, children=only.children)
    return root


def _entries(text: str, spoken: bool) -> list[tuple[Rank, Entry]]:
    found: list[tuple[Rank, Entry]] = []
    for row, raw in enumerate(text.splitlines()):
        line = raw[:MAX_LINE_CHARS].replace("\u3000", "  ").expandtabs(4)
        if _SKIPPED.fullmatch(line.strip()):
            continue
        words, claim = split_citation(line, spoken=spoken)
        rank, words = _ranked(words, len(line) - len(line.lstrip()))
        label = _bare(words)
        if label or rank[0] == HEADING or (words and rank[2] != PLAIN):
            found.append((rank, Entry(label, claim, row)))
        elif found:  # A citation on a line of its own.
            found[-1][1].claim = found[-1][1].claim or claim
    # What a model says before and after its outline is neither marked, indented nor cited.
    kept = [n for n, (rank, entry) in enumerate(found) if entry.claim or not _is_talk(rank)]
    return found[kept[0] : kept[-1] + 1] if kept else []


def _one_outline(found: list[tuple[Rank, Entry]]) -> list[tuple[Rank, Entry]]:
    """Drop a list of remarks before the title, and all but the fullest copy of an outline."""
    titles = [n for n, (rank, _) in enumerate(found) if rank == (HEADING, 1, 0)]
    if len({found[n][1].label for n in titles}) != 1:
        return found
    copies = [found[a:b] for a, b in pairwise([*titles, len(found)])]
    fullest = max(reversed(copies), key=len)
    return fullest if len(fullest) > titles[0] else found


def _is_talk(rank: Rank) -> bool:
    return rank in ((ITEM, 0, PLAIN), (ITEM, 0, LEAD_IN))


def _ranked(line: str, indent: int) -> tuple[Rank, str]:
    indent //= 2  # One stray space is no nesting.
    if heading := _HEADING.fullmatch(line):
        return (HEADING, len(heading[1]), 0), heading[2]
    if _BOLD.fullmatch(line) and not indent:
        return (BOLD, 0, 0), line
    if bullet := _BULLET.fullmatch(line):
        return (ITEM, indent, BULLET), bullet[1]
    if number := _NUMBER.fullmatch(line):
        mark = number[1].strip().rstrip(".")
        # Outlines run I., 1., 1.1, a.
        inner = 5 if mark[0].islower() else 1 + mark.count(".") if mark[0].isdigit() else 0
        return (ITEM, indent, NUMBERED + inner), number[2]
    return (ITEM, indent, LEAD_IN if line.endswith((":", "：")) else PLAIN), line


def _bare(words: str) -> str:
    words = _EMPHASIS.sub(lambda found: found[2] or found[4], words).strip()
    if number := _NUMBER.fullmatch(words):
        words = number[2] if number[1].strip()[-1] in ".)、．）" else words
    role = _ROLE.match(words)
    return words[role.end() if role else 0 :].strip().rstrip(":：-–— ")
