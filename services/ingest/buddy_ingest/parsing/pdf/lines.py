"""Gather runs into lines, and measure the type that most of a book is set in."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from buddy_ingest.parsing.characters import UNSPACED
from buddy_ingest.parsing.pdf.runs import CELL_GAP, Run
from buddy_ingest.parsing.pdf.styled import CODE, Styled

# In ems. Indices and the parts of an inline fraction stay this close to the baseline.
_SAME_LINE = 0.62
_OVERLAP = 2.0
_WORD_GAP = 0.17
_RAISED = 0.2
_SUPERSCRIPTS = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_USUAL_LEADING = 1.2


class Line:
    def __init__(self, runs: Sequence[Run], *, sideways: bool = False) -> None:
        main = max(runs, key=lambda run: (run.right - run.left) * run.size**3)
        self.runs, self.sideways = runs, sideways
        self.font, self.size, self.baseline = main.font, main.size, main.baseline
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
        styled = Styled.of(self._raised(runs[0]))
        for before, run in pairwise(runs):
            styled = styled.join(_space_between(before, run), Styled.of(self._raised(run)))
        return styled

    def _raised(self, run: Run) -> Run:
        """Keep exponents and note marks apart from digits on the line: 10⁶ is not 106."""
        is_raised = (
            run.size < 0.9 * self.size and self.baseline - run.baseline > _RAISED * self.size
        )
        return replace(run, text=run.text.translate(_SUPERSCRIPTS)) if is_raised else run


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
        if (
            run.quarter_turns == anchor.quarter_turns
            and abs(run.baseline - anchor.baseline) < _SAME_LINE * size
            and run.left > min(row[-1].left, row[-1].right - _OVERLAP * size) - size / 2
        ):
            row.append(run)
            if run.size > 1.1 * anchor.size or len(run.text) > len(anchor.text):
                anchor = run
        else:
            yield row
            row, anchor = [run], run
    yield row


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
