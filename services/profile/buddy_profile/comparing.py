"""Two people, or two times of one life, over the signals that both have."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from buddy_profile.life import Life
from buddy_profile.ratings import rating
from buddy_profile.scoring import GAUGES, Assessment, assess
from buddy_profile.windows import MONTH_DAYS, before
from buddy_profile.wording import CAVEAT
from buddy_shared.contracts.profile import (
    NOT_ENOUGH,
    Comparison,
    Difference,
    Dimension,
    Report,
    Side,
)
from buddy_shared.contracts.records import Period
from buddy_shared.text.wording import dated, listed

MAX_TRIES = 24


@dataclass(frozen=True)
class Party:
    """One side. `ends` are the days on which its windows may end, if not the usual ones."""

    life: Life
    name: str
    ends: Sequence[date] = ()


def ends_within(day: date, period: Period | None, limit: date | None) -> list[date]:
    """Give a day, and then one a month of a period, the nearest to it first."""
    if not period:
        return [day]
    last = min(period.last, limit or date.max)
    months = (before(last, n * MONTH_DAYS) for n in range(MAX_TRIES))
    return [
        day,
        *sorted((each for each in months if each >= period.first), key=lambda d: abs(d - day)),
    ]


def compare(first: Party, second: Party, dimensions: Collection[Dimension] = ()) -> Report:
    results = [
        _difference(first, second, each) for each in GAUGES if each in (dimensions or GAUGES)
    ]
    results.sort(key=lambda each: (each.difference is None, -abs(each.difference or 0)))
    compared = [each for each in results if each.difference is not None]
    sides = (
        _side(first, [each.first.window.last for each in compared]),
        _side(second, [each.second.window.last for each in compared]),
    )
    names = [f"{s.name} (as of {dated(s.as_of)})" if s.as_of else s.name for s in sides]
    if not compared:
        cause = _obstacle(first, second, [each.name for each in results])
        summary = f"There is {NOT_ENOUGH} to compare {names[0]} with {names[1]}: {cause}"
        return Report(summary=summary, enough=False, as_of=first.life.as_of, findings=[])

    heading = f"Comparing {names[0]} with {names[1]}, over the signals that both have"
    lines = [f"{heading}:", *(f"- {each.description}" for each in compared)]
    if rest := [each.name for each in results if each.difference is None]:
        lines.append(f"- {listed(rest)}: {NOT_ENOUGH} on one side or both.")
    comparison = Comparison(
        id=first.life.id_for("comparison", second.life.space, str(sides[1].as_of)),
        name=f"Comparison of {first.name} with {second.name}",
        description=f"{heading}. The largest difference is in {compared[0].description}",
        evidence=compared[0].first.evidence[:2],
        object=sides,
        result=results,
    )
    summary = "\n".join([*lines, CAVEAT])
    return Report(summary=summary, enough=True, as_of=first.life.as_of, findings=[comparison])


def _obstacle(first: Party, second: Party, dimensions: Sequence[Dimension]) -> str:
    life = second.life
    end, start = life.coverage.end(life.today), life.coverage.start()
    if second.ends and end and second.ends[0] >= end and life.space == first.life.space:
        return f"the records end on {dated(end)}, so name a day before that."
    blank = [
        party.name
        for party in (first, second)
        if all(assess(party.life, each, party.ends).now.value is None for each in dimensions)
    ]
    cause = f"there is no score for {listed(blank)}." if blank else "they share too few signals."
    if second.ends and start:
        cause += f" The records begin on {dated(start)}, and a score needs some months."
    return cause


def _side(party: Party, ends: Sequence[date]) -> Side:
    """Its date is the one asked for, unless every window had to end on another."""
    as_of = party.ends[0] if party.ends else party.life.as_of
    if party.ends and ends and as_of not in ends:
        as_of = max(ends)
    return Side(name=party.name, site=party.life.space, as_of=as_of)


def _difference(first: Party, second: Party, dimension: Dimension) -> Difference:
    a, b = (assess(party.life, dimension, party.ends) for party in (first, second))
    if a.now.value is not None and b.now.value is not None:
        shared = a.now.values.keys() & b.now.values.keys()
        a, b = (Assessment(each.now.only(shared), each.before.only(shared)) for each in (a, b))
    ratings = rating(first.life, a, "first"), rating(second.life, b, "second")
    x, y = a.now.value, b.now.value
    same = first.life.space == second.life.space and a.now.period.last <= b.now.period.last
    if x is None or y is None or same:
        difference, description = None, f"{dimension}: {NOT_ENOUGH} on one side or both."
    else:
        difference = round(x - y, 1)
        gap = f"{abs(difference):.1f} {'higher' if difference > 0 else 'lower'}"
        description = f"{dimension}: {x:.1f} against {y:.1f}, {gap if difference else 'the same'}"
    large = abs(difference or 0) >= first.life.rules.scores.large_difference
    if difference is not None:
        description += ", a large difference." if large else "."
        description += _most_apart(a, b) if difference else ""
        description += _unusual(first, a) + _unusual(second, b)
    return Difference(
        name=dimension,
        description=description,
        first=ratings[0],
        second=ratings[1],
        difference=difference,
        large=large,
    )


def _most_apart(a: Assessment, b: Assessment) -> str:
    x, y, weights = a.now.values, b.now.values, a.now.rules.weights
    signal = max(x, key=lambda each: weights[each] * abs(x[each] - y[each]))
    words = [next(m.words for m in each.now.measures if m.id == signal) for each in (a, b)]
    return f" Most apart: {words[0]}, versus {words[1]}."


def _unusual(party: Party, assessment: Assessment) -> str:
    window, life = assessment.now.window, party.life
    usual = (party.ends[0] if party.ends else life.as_of, life.rules.scores.window_days)
    if (window.as_of, window.days) == usual:
        return ""
    return f" For {party.name} it is over the {window.days} days to {dated(window.as_of)}."
