"""A document as text with markers, whole if it fits, and otherwise condensed evenly."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import log, sqrt

from buddy_mindmap.parts import Part
from buddy_mindmap.source import Line, Source
from buddy_mindmap.written.outline import Entry
from buddy_shared.contracts.concepts import ConceptMap
from buddy_shared.contracts.refs import clock
from buddy_shared.llm.tokens import cut_to, tokens_in

MARKER_SECONDS = 30
# Each stretch of the document gets about this much: a heading and two or three sentences.
TOKENS_FOR_A_STRETCH = 110
MARKER_TOKENS = 11
# What these multiply a sentence's likeness to its stretch by.
KEY_SENTENCE, NO_SENTENCE = 2.0, 0.2

_LIKE_A_MARKER = re.compile(r"\[(?=\s*(?:PAGE|TIME)\s*:)", re.IGNORECASE)


def fitted(source: Source, body: Part, concepts: ConceptMap, tokens: int) -> tuple[str, bool]:
    """Give text of no more than so many tokens, and whether it is the whole document."""
    if tokens_in(whole := _marked(source, source.lines)) <= tokens:
        return whole, True
    budget = tokens
    while True:
        text = _marked(source, _condensed(source, body, concepts, budget))
        if (over := tokens_in(text) - tokens) <= 0 or not text:
            return text, False
        budget -= max(over, tokens // 50)


def shortened(outline: str, root: Entry, tokens: int) -> str:
    """Fit an outline by dropping its deepest lines, the later of any siblings first."""
    lines = outline.splitlines()
    if tokens_in(outline) <= tokens:
        return outline
    entries = [
        (depth, place, child.row)
        for depth, parent in root.walk()
        for place, child in enumerate(parent.children)
    ]
    first = min(row for _, _, row in entries)
    rows = {row for _, _, row in entries} | {n for n in range(first) if lines[n].startswith("# ")}
    size = sum(tokens_in(lines[row]) + 1 for row in rows)
    for _, _, row in sorted(entries, reverse=True):
        if size > tokens:
            rows.remove(row)
            size -= tokens_in(lines[row]) + 1
    return cut_to("\n".join(lines[row] for row in sorted(rows)), tokens)


def _marked(source: Source, lines: Iterable[Line]) -> str:
    pieces = []
    page, second, number = 0, -float(MARKER_SECONDS), -1
    for line in lines:
        if spoken := source.seconds(line):
            if spoken[0] >= second + MARKER_SECONDS:
                second = spoken[0]
                pieces.append(f"\n[TIME:{clock(second):0>5}]")
        elif line.spot.page != page:
            page = line.spot.page
            pieces.append(f"\n[PAGE:{page}]")
        joint = "\n" if line.opens_block or line.number != number + 1 else " "
        pieces.append(joint + _LIKE_A_MARKER.sub("(", line.text))
        number = line.number
    return "".join(pieces).strip()


def _condensed(source: Source, body: Part, concepts: ConceptMap, tokens: int) -> list[Line]:
    """Give each of many equal stretches an equal share, and spend it on its best lines."""
    quotes = [quote for summary in concepts.summaries for quote in summary.sentences]
    quotes += [term.definition for term in concepts.terms if term.definition]
    key = {line.number for quote in quotes if (line := source.quoted(quote.page, quote.text))}
    chapters = {part.lines[0].number for part in body.children}
    stretches = _stretches(body.lines, max(1, tokens // TOKENS_FOR_A_STRETCH))
    chosen: list[Line] = []
    left = 0.0
    for stretch in stretches:
        left += tokens / len(stretches)
        taken: list[Line] = []
        for line in _best_first(source, stretch, key, chapters):
            marked = not source.is_spoken and any(t.spot.page == line.spot.page for t in taken)
            marker = 0 if marked else MARKER_TOKENS
            if not taken and left > 2 * marker:  # However long its lines, no stretch goes unseen.
                line = replace(line, text=cut_to(line.text, int(left) - marker - 1))
            if (cost := tokens_in(line.text) + 1 + marker) <= left:
                taken.append(line)
                left -= cost
        chosen += sorted(taken, key=lambda line: line.number)
    return chosen


def _stretches(lines: Sequence[Line], count: int) -> list[list[Line]]:
    whole, passed = sum(len(line.text) for line in lines), 0
    found: list[list[Line]] = [[] for _ in range(count)]
    for line in lines:
        found[passed * count // whole].append(line)
        passed += len(line.text)
    return [stretch for stretch in found if stretch]


def _best_first(
    source: Source, stretch: list[Line], key: set[int], chapters: set[int]
) -> list[Line]:
    """Chapters' titles come first, then the best sentence, and then headings among the rest."""
    counts = Counter(stem for line in stretch for stem in line.stems)

    def merit(line: Line) -> float:
        stems = set(line.stems)
        likeness = sum(log(1 + counts[stem]) * source.rarity[stem] for stem in stems)
        factor = KEY_SENTENCE if line.number in key or line.kind == "heading" else 1
        return (
            likeness / sqrt(len(line.text) + 40) * (NO_SENTENCE if line.kind == "other" else factor)
        )

    titles = [line for line in stretch if line.number in chapters and line.kind == "heading"]
    rest = sorted((line for line in stretch if line not in titles), key=merit, reverse=True)
    best = [line for line in rest if line.kind == "sentence"][:1]
    return titles + best + [line for line in rest if line not in best and line.stems]
