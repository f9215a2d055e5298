"""Gather runs into lines, and measure the type that most of a book is set in."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from buddy_ingest.parsing.characters import SUPERSCRIPTS, UNSPACED
from buddy_ingest.parsing.pdf.runs import CELL_GAP, Run
from buddy_ingest.parsing.pdf.styled import CODE, Styled

# In ems. Indices and the parts of an inline fraction stay this close to the baseline.
_SAME_LINE = 0.62
_OVERLAP = 2.0
_WORD_GAP = 0.17
_RAISED = 0.2
_USUAL_LEADING = 1.2


class Line:
    def __init__(self, runs: Sequence[Run], *, sideways: bool = False) -> None:
        main = max(runs, key=_weight)
        self.runs, self.sideways = runs, sideways
        self.size, self.baseline = main.size, main.baseline
        self.left, self.right = min(run.left for run in runs), max(run.right for run in runs)
        self.cells = 1 + sum(b.left - a.right > CELL_GAP * self.size for a, b in pairwise(runs))
        self.styled = self._set(runs).with_accents_composed()
        self.text = self.styled.text

    def split_at(self, x: float) -> list["Line"]:
        """Part the line where `x` falls in a wide gap between two runs."""
        for index, (before, after) in enumerate(pairwise(self.runs), start=1):
            if before.right < x <= after.left and after.left - before.right > 0.7 * self.size:
                return [Line(self.runs[:index]), Line(self.runs[index:])]
        return [self]

    def _set(self, runs: Sequence[Run]) -> Styled:
        styled = Styled()
        for index, run in enumerate(runs):
            piece = Styled.of(run)
            if run.font.is_unknown and any(
                each.font.mono for each in runs[max(index - 1, 0) : index + 2]
            ):
                piece = Styled(run.text, CODE * len(run.text))
            # Keep exponents and note marks apart from digits on the line: 10⁶ is not 106.
            if self._is_raised_number(run) and not self._is_fraction(runs[index : index + 2]):
                piece = Styled(run.text.translate(SUPERSCRIPTS), piece.looks)
            if index == 0:
                styled = piece
            elif self._is_fraction(runs[index - 1 : index + 1]):
                styled = styled.join("/", piece)
            else:
                styled = styled.join(_space_between(runs[index - 1], run), piece)
        return styled

    def _is_raised_number(self, run: Run) -> bool:
        return (
            run.size < 0.9 * self.size
            and self.baseline - run.baseline > _RAISED * self.size
            and run.text.lstrip("+-−").isdecimal()
        )

    def _is_fraction(self, pair: Sequence[Run]) -> bool:
        over, under = pair[0], pair[-1]
        is_stacked = under.left < over.right and under.baseline - self.baseline > self.size / 4
        return is_stacked and self._is_raised_number(over) and under.text.isdecimal()


def _weight(run: Run) -> float:
    """Measure a run's ink: the heaviest gives a line its size and baseline."""
    return len(run.text) * run.size**2


def _space_between(before: Run, run: Run) -> str:
    gap = (run.left - before.right) / max(run.size, before.size)
    if gap < 0.5 and UNSPACED.match(before.text[-1]) and UNSPACED.match(run.text[0]):
        return ""
    return " " if run.follows_space or gap > _WORD_GAP else ""


def gather_lines(runs: Sequence[Run]) -> list[Line]:
    """Give the lines in the order they were drawn. Those across the page's grain are sideways."""
    grain: Counter[int] = Counter()
    for run in runs:
        grain[run.quarter_turns] += len(run.text)
    upright = max(grain, key=grain.__getitem__, default=0)
    return [Line(row, sideways=row[0].quarter_turns != upright) for row in _rows(runs)]


def _rows(runs: Sequence[Run]) -> Iterator[list[Run]]:
    if not runs:
        return
    row, anchor = [runs[0]], runs[0]
    for run in runs[1:]:
        size = max(run.size, anchor.size)
        if _is_drop_capital(row, run) or (
            run.quarter_turns == anchor.quarter_turns
            and abs(run.baseline - anchor.baseline) < _SAME_LINE * size
            and run.left > min(row[-1].left, row[-1].right - _OVERLAP * size) - size / 2
        ):
            row.append(run)
            if _weight(run) > _weight(anchor) or _is_drop_capital(row[:-1], run):
                anchor = run
        else:
            yield row
            row, anchor = [run], run
    yield row


def _is_drop_capital(row: Sequence[Run], run: Run) -> bool:
    capital = row[0]
    return (
        len(row) == len(capital.text) == 1
        and capital.text.isupper()
        and capital.size > 2 * run.size
        and 0 < capital.baseline - run.baseline < capital.size
        and abs(run.left - capital.right) < run.size
    )


@dataclass(frozen=True)
class BodyType:
    """The size of the running text, and the distance between its lines in ems."""

    size: float
    leading: float
    is_typewritten: bool

    @classmethod
    def of(cls, pages: Sequence[Sequence[Line]]) -> "BodyType":
        sizes: Counter[float] = Counter()
        steps: Counter[float] = Counter()
        typed = 0
        for lines in pages:
            for line in lines:
                sizes[round(line.size, 1)] += len(line.text)
                typed += line.styled.looks.count(CODE)
            for above, below in pairwise(lines):
                step = (below.baseline - above.baseline) / below.size
                # Only a line that runs on shows the spacing within a paragraph.
                if 0.9 < step < 2.6 and not above.text.endswith(".") and below.text[0].islower():
                    steps[round(step, 1)] += 1
        return cls(
            size=max(sizes, key=sizes.__getitem__),
            leading=max(steps, key=steps.__getitem__, default=_USUAL_LEADING),
            is_typewritten=typed > 0.85 * sizes.total(),
        )
