"""A document's parts as its headings nest them, less the apparatus around its subject."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from buddy_mindmap import headings
from buddy_mindmap.source import Line, Source

# A document that is mostly exercises, or a glossary, is about just that.
MIN_BODY_SHARE = 0.25
# Text before a part's first heading is a part of its own, if it is this much of the whole.
MIN_LEAD_SHARE = 0.25
# An index or a bibliography has a number in at least this share of its lines.
MIN_NUMBERED_SHARE = 0.25
# A heading that this many chapters repeat is a fixture, and tells none of them apart.
FIXTURE_REPEATS = 4


@dataclass(eq=False)
class Part:
    """`lines` includes those of the children. A part with no `title` is named by its words."""

    title: str
    lines: list[Line]
    children: list["Part"] = field(default_factory=list)
    is_group: bool = False

    @property
    def size(self) -> int:
        return sum(line.width for line in self.lines)

    @property
    def sentences(self) -> list[Line]:
        return [line for line in self.lines if line.kind == "sentence"]

    def walk(self) -> Iterator["Part"]:
        yield self
        for child in self.children:
            yield from child.walk()


def body_of(source: Source) -> Part:
    body = _without_apparatus(_nested(source))
    if body.size < MIN_BODY_SHARE * sum(line.width for line in source.lines):
        body = _nested(source)
    for part in list(body.walk()):
        _set_lead_apart(part)
    while len(body.children) == 1:  # The document's own title, as a heading over all the rest.
        body = body.children[0]
    repeats = Counter(each.title for part in body.children for each in part.children)
    for part in body.children:
        told_apart = [c for c in part.children if not c.title or repeats[c.title] < FIXTURE_REPEATS]
        part.children = told_apart or part.children
    return Part("", body.lines, body.children)


def _nested(source: Source) -> Part:
    root = Part("", source.lines)
    sections = source.book.sections
    starts = [source.number_at(section.page, section.offset) for section in sections]
    opened: list[tuple[int, int, Part]] = []

    def close(level: int, end: int) -> None:
        while opened and opened[-1][0] >= level:
            _, start, part = opened.pop()
            part.lines = source.lines[start:end]

    for start, section in sorted(zip(starts, sections, strict=True), key=lambda pair: pair[0]):
        close(section.level, start)
        # A lecture's sections were titled by their words, before its concepts were known.
        part = Part("" if source.is_spoken else headings.title_of(section.title), [])
        (opened[-1][2] if opened else root).children.append(part)
        opened.append((section.level, start, part))
    close(-1, len(source.lines))
    for part in root.walk():
        part.children = [child for child in part.children if child.lines]
    return root


def _without_apparatus(part: Part) -> Part:
    kept = [_without_apparatus(child) for child in part.children if not _is_apparatus(child)]
    lines = _lead(part) + [line for child in kept for line in child.lines]
    return Part(part.title, lines, [child for child in kept if child.lines])


def _is_apparatus(part: Part) -> bool:
    if headings.may_be_a_list(part.title):
        numbered = sum(any(map(str.isdigit, line.text)) for line in part.lines)
        return numbered >= MIN_NUMBERED_SHARE * len(part.lines)
    if headings.is_stock(part.title) and part.children:  # A preface by another name.
        return 2 * sum(map(_is_apparatus, part.children)) > len(part.children)
    return headings.is_apparatus(part.title) or headings.is_abstract(part.title)


def _lead(part: Part) -> list[Line]:
    if not part.children:
        return part.lines
    return [line for line in part.lines if line.number < part.children[0].lines[0].number]


def _set_lead_apart(part: Part) -> None:
    if not part.children:
        return
    lead = Part("", _lead(part))
    if sum(line.width for line in lead.sentences) >= MIN_LEAD_SHARE * part.size:
        part.children.insert(0, lead)
    elif not part.title and part.lines[0].number == 0:  # The title page.
        part.lines = part.lines[len(lead.lines) :]
