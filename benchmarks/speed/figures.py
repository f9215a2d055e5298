"""A measured figure, held against its target."""

from dataclasses import dataclass

import numpy as np

HEADING = "| Work | Measured | Target | Met |\n|---|---|---|---|"


@dataclass(frozen=True)
class Figure:
    """It meets its target if `value` is at most `most`. Without one, it is for the record."""

    work: str
    measured: str
    value: float = 0
    most: float | None = None
    target: str = ""

    @property
    def missed(self):
        return self.most is not None and self.value > self.most

    def __str__(self):
        verdict = "" if self.most is None else "**no**" if self.missed else "yes"
        return f"| {self.work} | {self.measured} | {self.target} | {verdict} |"


def amount(work, value, unit, most=None):
    target = "" if most is None else f"≤ {most:,} {unit}"
    return Figure(work, f"{_short(value)} {unit}", value, most, target)


def ratio(work, ours, theirs, unit, most):
    measured = f"{_short(ours)} against {_short(theirs)} {unit}: {ours / theirs:.2f}×"
    return Figure(work, measured, ours / theirs, most, f"≤ {most:g}×")


def p95_ms(seconds):
    return 1000 * float(np.percentile(seconds, 95))


def median_ms(seconds):
    return 1000 * float(np.median(seconds))


def _short(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"
