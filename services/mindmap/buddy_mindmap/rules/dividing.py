"""Finds five to ten core parts: it groups many chapters, and splits few or none."""

from itertools import chain

from buddy_mindmap.parts import Part
from buddy_mindmap.rules.cutting import cut
from buddy_mindmap.source import Line, Source
from buddy_mindmap.topics import MAX_CORE_POINTS, MIN_CORE_POINTS

CHAPTERS_IN_A_GROUP = 2.4
# Text without headings gets a further core point for each stretch of this length.
CHARS_FOR_A_POINT = 8000
# No piece is cut smaller, and a heading's text is left whole for longer than bare text is.
MIN_SENTENCES, MIN_TITLED_SENTENCES = 2, 4
# Text without headings that is this long has sub-topics of its own.
MIN_CHARS_TO_SUBDIVIDE = 12000
SUBDIVISIONS = 3


def core_parts(body: Part, source: Source) -> list[Part]:
    chapters = len(body.children)
    if MIN_CORE_POINTS <= chapters <= MAX_CORE_POINTS:
        found = body.children
    else:
        under = sum(len(child.children) or 1 for child in body.children)
        wanted = (
            (chapters if chapters > MAX_CORE_POINTS else under) / CHAPTERS_IN_A_GROUP
            if chapters
            else body.size / CHARS_FOR_A_POINT
        )
        found = _divide(body, min(MAX_CORE_POINTS, max(MIN_CORE_POINTS, round(wanted))), source)
    for part in found:
        if not part.children and part.size >= MIN_CHARS_TO_SUBDIVIDE:
            part.children = _split(Part("", part.lines), SUBDIVISIONS, source)
    return found


def _divide(part: Part, pieces: int, source: Source) -> list[Part]:
    children = part.children
    if pieces == 1:
        return [part] if part.lines else []
    if not children:
        return _split(part, pieces, source)
    if len(children) >= pieces:
        runs = cut([child.lines for child in children], pieces, source.rarity)
        return [_group(children[run]) for run in runs]
    shares = dict.fromkeys(children, 1)
    for _ in range(pieces - len(children)):
        if roomy := [child for child in children if shares[child] < _room(child)]:
            shares[max(roomy, key=lambda child: child.size / (shares[child] + 1))] += 1
    return [piece for child in children for piece in _divide(child, shares[child], source)]


def _room(part: Part) -> int:
    """Count the pieces that a part can be cut into."""
    least = MIN_TITLED_SENTENCES if part.title else MIN_SENTENCES
    return sum(map(_room, part.children)) or max(1, len(part.sentences) // least)


def _group(members: list[Part]) -> Part:
    lines = [line for member in members for line in member.lines]
    return members[0] if len(members) == 1 else Part("", lines, members, is_group=True)


def _split(part: Part, pieces: int, source: Source) -> list[Part]:
    """Cut between paragraphs if there are enough of them. The first piece keeps the title."""
    if not part.lines:
        return []
    units = _units(part.lines, by_paragraph=True)
    if len(units) < pieces:
        pieces = min(pieces, max(len(units), _room(part)))
    if len(units) < pieces:
        units = _units(part.lines, by_paragraph=False)
    return [
        Part("" if run.start else part.title, list(chain(*units[run])))
        for run in cut(units, pieces, source.rarity)
    ]


def _units(lines: list[Line], *, by_paragraph: bool) -> list[list[Line]]:
    units: list[list[Line]] = [[]]
    for line in lines:
        may_open = line.kind != "other" and (line.opens_block or not by_paragraph)
        if may_open and any(each.kind == "sentence" for each in units[-1]):
            units.append([])
        units[-1].append(line)
    return units
