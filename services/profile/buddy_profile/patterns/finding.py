"""Which trends and links are unlikely to be chance."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from buddy_profile.patterns.series import Weekly
from buddy_profile.weights import Patterns


@dataclass(frozen=True)
class Found:
    """A trend has one series, and `value` is its slope. A link has two, and `value` is rho."""

    series: tuple[Weekly, ...]
    value: float
    lag: int
    weeks: int
    adjusted_p: float


def worth_testing(series: Sequence[Weekly], rules: Patterns) -> list[Weekly]:
    return [
        each for each in series if len(each.known) >= rules.min_weeks and each.can_show_a_pattern
    ]


def find(series: Sequence[Weekly], rules: Patterns) -> list[Found]:
    """Give the links and then the trends, the surest of each first."""
    tested = worth_testing(series, rules)
    return [*_links(tested, rules), *_trends(tested, rules)] if tested else []


def _trends(series: Sequence[Weekly], rules: Patterns) -> list[Found]:
    from buddy_profile.patterns import significance

    tests = [
        (each, test)
        for each in series
        if (test := significance.trend(each.values, rules.min_weeks, rules.min_correlation))
    ]
    found = [
        Found((each,), slope, 0, test.weeks, p)
        for (each, test), p in zip(tests, significance.adjusted([t for _, t in tests]), strict=True)
        if p <= rules.trend_level and (slope := significance.slope(each.values))
    ]
    return sorted(found, key=lambda each: each.adjusted_p)


def _links(series: Sequence[Weekly], rules: Patterns) -> list[Found]:
    from buddy_profile.patterns import significance

    pairs, tests = [], []
    for a, b in combinations(series, 2):
        if a.domain == b.domain:
            continue
        for first, second, lag in ((a, b, 0), (a, b, 1), (b, a, 1)):
            # A run with a friend is in two series, which would then agree for that reason alone.
            shared = first.traces & second.traces
            own = second.without(shared) if shared else second.values
            if test := significance.link(
                first.values, own, lag, rules.min_weeks, rules.min_correlation
            ):
                pairs.append((first, second, lag))
                tests.append(test)
    found = [
        Found((first, second), test.rho, lag, test.weeks, p)
        for (first, second, lag), test, p in zip(
            pairs, tests, significance.adjusted(tests), strict=True
        )
        if p <= rules.link_level
    ]
    # A link between changes has an echo of the other sign, a week to either side.
    strongest: dict[frozenset[str], Found] = {}
    for each in sorted(found, key=lambda each: -abs(each.value)):
        strongest.setdefault(frozenset(series.id for series in each.series), each)
    return list(strongest.values())
