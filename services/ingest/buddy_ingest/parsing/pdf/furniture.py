"""Take the running heads, running feet and page numbers off the pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from buddy_ingest.parsing.pdf.labels import Numbering, confirm, is_bare_number, numberings_in
from buddy_ingest.parsing.pdf.lines import BodyType, Line

# In line spacings: furniture stands further from the text than its lines do from each other.
_APART = 1.3
_DEEPEST = 2
# Larger type at the top of a page is a heading, even if the next page has much the same.
_LARGEST = 1.12
_SAME_HEIGHT = 2
_DIGITS = re.compile(r"[\d\s]+")


@dataclass(eq=False)
class _Row:
    """The lines at one height, near the top or the bottom of a page."""

    page: int
    lines: list[Line]
    text: str
    height: int
    is_apart: bool = False
    is_sentence: bool = False


def remove_furniture(
    pages: Sequence[Sequence[Line]], body: BodyType
) -> tuple[list[list[Line]], dict[int, Numbering]]:
    """Give the pages without their furniture, and the numbers that were printed in it."""
    rows = [row for index, lines in enumerate(pages) for row in _edge_rows(index, lines, body)]
    suspects = [row for row in rows if row.is_apart or is_bare_number(row.text)]
    candidates: list[set[Numbering]] = [set() for _ in pages]
    for row in suspects:
        candidates[row.page] |= numberings_in(row.text, row.page)
    printed = confirm(candidates)
    numbered = {r for r in suspects if printed.get(r.page) in numberings_in(r.text, r.page)}
    telling = numbered | _repeated(suspects, len(pages))

    # A height that is mostly furniture is all furniture: a short section's head appears once.
    at_height = Counter(row.height for row in rows)
    telling_at_height = Counter(row.height for row in telling)

    def is_furniture(row: _Row) -> bool:
        if is_bare_number(row.text) and (row in numbered or len(pages) == 1):
            return True
        near = range(row.height - _SAME_HEIGHT, row.height + _SAME_HEIGHT + 1)
        votes = sum(telling_at_height[height] for height in near)
        return votes > 1 and 2 * votes > sum(at_height[height] for height in near)

    furniture = list(filter(is_furniture, suspects))
    gone = {line for row in furniture for line in row.lines}
    return (
        [[line for line in lines if line not in gone] for lines in pages],
        {row.page: printed[row.page] for row in furniture if row in numbered},
    )


def _repeated(rows: Sequence[_Row], page_count: int) -> set[_Row]:
    alike = defaultdict(list)
    for row in rows:
        if not row.is_sentence and (wording := _DIGITS.sub("", row.text)):
            alike[wording].append(row)
    enough = 2 if page_count <= 4 else 3
    return {r for same in alike.values() if len({r.page for r in same}) >= enough for r in same}


def _edge_rows(page: int, lines: Sequence[Line], body: BodyType) -> Iterator[_Row]:
    stack: list[list[Line]] = []
    for line in sorted((each for each in lines if not each.sideways), key=lambda x: x.baseline):
        if stack and line.baseline - stack[-1][0].baseline < line.size / 2:
            stack[-1].append(line)
        else:
            stack.append([line])
    seen: dict[int, _Row] = {}
    for order in (range(len(stack)), range(len(stack) - 1, -1, -1)):
        edge: list[_Row] = []
        for index in order[:_DEEPEST]:
            edge.append(seen.setdefault(index, _row(page, stack[index], body)))
            inner = index + order.step
            gap = abs(stack[inner][0].baseline - edge[-1].height) if inner in order else None
            if gap is None or gap > _APART * body.leading * body.size:
                for row in edge:
                    row.is_apart = all(line.size <= _LARGEST * body.size for line in row.lines)
                break
    # A publisher's imprint may be stamped beneath the page number.
    for index in range(len(stack))[-_DEEPEST - 1 : -1]:
        if is_bare_number(stack[index][0].text):
            seen.setdefault(index, _row(page, stack[index], body))
    yield from seen.values()


def _row(page: int, lines: list[Line], body: BodyType) -> _Row:
    text = " ".join(line.text for line in sorted(lines, key=lambda line: line.left))
    is_sentence = text.endswith((".", "。")) and lines[0].size > 0.95 * body.size
    return _Row(page, lines, text, round(lines[0].baseline), is_sentence=is_sentence)
