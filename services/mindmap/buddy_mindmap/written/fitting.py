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
# What a line's likeness to its stretch is multiplied by. Key lines are the headings of the
# outline, the definitions and the sentences of summaries.
KEY_LINE, HEADING = 2.0, 1.3
MIN_STEMS = 3

_LIKE_A_MARKER = re.compile(r"\[(?=\s*(?:PAGE|TIME)\s*:)", re.IGNORECASE)


def fitted(source: Source, body: Part, concepts: ConceptMap, tokens: int) -> tuple[str, bool]:
    """Give text of no more than so many tokens, and whether it is the whole document."""
    if tokens_in(whole := _marked(source, source.lines)) <= tokens:
        return whole, True
    budget = tokens
    while True:
        text = _marked(source, _condensed(source, body, concepts, budget))
        if (over := tokens_in(text) - tokens) <= 0 or budget <= 0:
            return cut_to(text, tokens), False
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
    key |= {part.lines[0].number for part in body.walk()}
    chapters = {part.lines[0].number for part in body.children}
    stretches = _stretches(body.lines, max(1, tokens // TOKENS_FOR_A_STRETCH))
    chosen: list[Line] = []
    left = 0.0
    for stretch in stretches:
        left += tokens / len(stretches)
        taken: list[Line] = []
        offered = _best_first(source, stretch, key, chapters)
        for line in offered:
            marked = not source.is_spoken and any(t.spot.page == line.spot.page for t in taken)
            if (cost := tokens_in(line.text) + 1 + MARKER_TOKENS * (not marked)) <= left:
                taken.append(line)
                left -= cost
        if not taken:  # However long its lines, no stretch goes unseen.
            taken = [replace(offered[0], text=cut_to(offered[0].text, int(left) - MARKER_TOKENS))]
            left = 0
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
    """Offer the chapters' titles, then the rest by merit, and scraps only if there is no prose."""
    counts = Counter(stem for line in stretch for stem in line.stems if not stem.isdigit())

    def merit(line: Line) -> tuple[bool, float]:
        likeness = sum(log(1 + counts[stem]) * source.rarity[stem] for stem in set(line.stems))
        factor = (KEY_LINE if line.number in key else 1) * (
            HEADING if line.kind == "heading" else 1
        )
        is_title = line.kind == "heading" and line.number in chapters
        return is_title, factor * likeness / sqrt(line.width)

    def is_prose(line: Line) -> bool:
        if line.kind == "heading":
            return line.number in key
        return line.kind == "sentence" and len(line.stems) >= MIN_STEMS

    return sorted([line for line in stretch if is_prose(line)] or stretch, key=merit, reverse=True)
