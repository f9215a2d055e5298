"""Find a page's columns, and put its lines in the order that they are read."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from buddy_ingest.parsing.characters import word_count
from buddy_ingest.parsing.pdf.lines import Line
from buddy_ingest.parsing.pdf.runs import Run

# A column is several lines of several words each, which the cells of most tables are not.
_FEWEST_LINES = 3
_FEWEST_WORDS = 4
_NARROWEST_GUTTER = 0.7
# Columns are about as wide as each other, and their lines nearly fill them.
_LEAST_FILL = 0.65


def split_columns(lines: Sequence[Line]) -> list[list[Line]]:
    """Give the page's stretches of single-column text, in reading order."""
    upright = [line for line in lines if not line.sideways]
    gutters = _gutters(upright)
    for gutter in gutters:
        upright = [part for line in upright for part in line.split_at(gutter)]
    columns = _by_column(upright, gutters) if gutters else [upright]
    return [column for column in [*columns, [line for line in lines if line.sideways]] if column]


def _by_column(lines: Sequence[Line], gutters: Sequence[float]) -> list[list[Line]]:
    """Read each column down to the next line that crosses a gutter, such as a title."""

    def crosses(line: Line) -> bool:
        return any(line.left < gutter < line.right - line.size for gutter in gutters)

    regions: list[defaultdict[int, list[Line]]] = []
    drawn = {line: index for index, line in enumerate(lines)}
    wide: Line | None = None
    for line in sorted(lines, key=lambda line: line.baseline):
        # The short last line of a wide paragraph crosses nothing, but belongs with it.
        ends_wide = wide is not None and _is_next_line(wide, line, drawn)
        is_wide = crosses(line) or ends_wide
        if not regions or is_wide != (-1 in regions[-1]):
            regions.append(defaultdict(list))
        regions[-1][-1 if is_wide else bisect_right(gutters, line.left)].append(line)
        wide = line if crosses(line) else None
    return [
        sorted(region[column], key=drawn.__getitem__)
        for region in regions
        for column in sorted(region)
    ]


def _is_next_line(above: Line, line: Line, drawn: dict[Line, int]) -> bool:
    return (
        drawn[line] == drawn[above] + 1
        and line.baseline - above.baseline < 1.4 * line.size
        and abs(line.left - above.left) < 2 * line.size
    )


def _gutters(lines: Sequence[Line]) -> list[float]:
    """Find the places just left of each column but the first."""
    pieces = [piece for line in lines for piece in _pieces(line)]
    starts = Counter(round(piece[0].left) for piece in pieces)
    gutters: list[float] = []
    for x in sorted(x for x, count in starts.items() if count >= _FEWEST_LINES):
        edge = gutters[-1] if gutters else float("-inf")
        left = [piece for piece in pieces if edge < piece[0].left and piece[-1].right < x]
        right = [piece for piece in pieces if round(piece[0].left) == x]
        if len(left) >= _FEWEST_LINES and _are_columns(left, right):
            gutters.append(x - 2)
    return gutters


def _are_columns(left: list[Sequence[Run]], right: list[Sequence[Run]]) -> bool:
    left, right = _wordy(left), _wordy(right)
    if min(len(left), len(right)) < _FEWEST_LINES:
        return False
    top = min(piece[0].baseline for piece in right) - right[0][0].size
    bottom = max(piece[0].baseline for piece in right) + right[0][0].size
    if sum(top < piece[0].baseline < bottom for piece in left) < _FEWEST_LINES:
        return False
    room = right[0][0].left - median(piece[0].left for piece in left)
    widths = [median(piece[-1].right - piece[0].left for piece in side) for side in (left, right)]
    return all(_LEAST_FILL * room < width < room / _LEAST_FILL for width in widths)


def _wordy(pieces: list[Sequence[Run]]) -> list[Sequence[Run]]:
    return [p for p in pieces if word_count(" ".join(run.text for run in p)) >= _FEWEST_WORDS]


def _pieces(line: Line) -> Iterator[Sequence[Run]]:
    """Cut a line wherever a gutter could pass."""
    start = 0
    for index, (before, after) in enumerate(pairwise(line.runs), start=1):
        if after.left - before.right > _NARROWEST_GUTTER * line.size:
            yield line.runs[start:index]
            start = index
    yield line.runs[start:]
