"""A pattern in plain words and units."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date
from statistics import fmean

from buddy_profile.entries import quotes
from buddy_profile.life import Life
from buddy_profile.patterns.finding import Found
from buddy_profile.patterns.series import Weekly
from buddy_profile.windows import monday
from buddy_profile.wording import figure
from buddy_shared.contracts.memory import KnownFact
from buddy_shared.contracts.profile import Pattern, Series
from buddy_shared.text.wording import capitalised, counted, dated, listed

# What was said in the highest weeks is worth a mention if it was said this often, and this many
# times as often as in other weeks.
MIN_MENTIONS = 3
MIN_RATIO = 3
MAX_MENTIONED = 2
_SPOKEN_OF = {"FEELS": "feeling {}", "STRUGGLES_WITH": "struggling with {}", "DOES": "{}"}


def pattern(life: Life, found: Found, facts: Sequence[KnownFact]) -> Pattern:
    first, last = found.series[0], found.series[-1]
    is_link = first is not last
    name, effect = _link(found) if is_link else _trend(found)
    peak = highest(first)[0]
    answering = first.weeks[min(first.weeks.index(peak) + found.lag, len(first.weeks) - 1)]
    if found.value < 0 and is_link:
        answering = highest(last)[0]
    return Pattern(
        id=life.id_for("pattern", *(each.id.replace(" ", "-") for each in found.series)),
        name=name,
        description=f"{name}. {effect} {context(last, facts) if is_link else ''}".strip(),
        evidence=quotes(first.largest(peak), 2, first.id)
        + quotes(last.largest(answering), 2 * is_link, last.id),
        kind="link" if is_link else "trend",
        value=round(found.value, 4),
        lag=found.lag,
        adjusted_p=float(f"{found.adjusted_p:.2g}"),
        weeks=list(first.weeks),
        series=[
            Series(
                id=each.id, name=capitalised(each.name), unit=each.unit, values=list(each.values)
            )
            for each in found.series
        ],
    )


def highest(series: Weekly) -> list[date]:
    """Give the known weeks, the highest first."""
    values = dict(zip(series.weeks, series.values, strict=True))
    return sorted(sorted(series.known), key=lambda week: -(values[week] or 0))


def context(series: Weekly, facts: Sequence[KnownFact]) -> str:
    """Say what the person spoke of far more in the top quarter of weeks. It is not tested."""
    weeks = highest(series)
    peaks, rest = weeks[: len(weeks) // 4], weeks[len(weeks) // 4 :]
    high, low = _mentions(facts, peaks), _mentions(facts, rest)
    marked = [
        f"{what} (in {times} of them, against {low[what]} of the other {len(rest)})"
        for what, times in high.most_common()
        if times >= MIN_MENTIONS and times / len(peaks) >= MIN_RATIO * (low[what] + 1) / len(rest)
    ]
    if not marked:
        return ""
    return (
        f"In the {len(peaks)} weeks highest in {series.name} you also spoke of "
        f"{listed(marked[:MAX_MENTIONED])}, which may be chance."
    )


def _mentions(facts: Sequence[KnownFact], weeks: Collection[date]) -> Counter[str]:
    said = {
        (_SPOKEN_OF[tie.relation].format(tie.name), week)
        for fact in facts
        if not fact.ends and (week := monday(fact.valid_from.date())) in weeks
        for tie in fact.ties
        if tie.relation in _SPOKEN_OF
    }
    return Counter(what for what, _ in sorted(said))


def _trend(found: Found) -> tuple[str, str]:
    (series,) = found.series
    known = [(w, v) for w, v in zip(series.weeks, series.values, strict=True) if v is not None]
    quarter = max(1, len(known) // 4)
    early, late = (fmean(v for _, v in part) for part in (known[:quarter], known[-quarter:]))
    course, subject = ("is falling", "is rising"), "It"
    if series.id == "sleep":
        course, subject = ("are getting worse", "are getting better"), "Good entries less bad ones"
    return (
        f"{capitalised(series.name)} {course[found.value > 0]}",
        f"{subject} averaged {series.amount(early)} a week in the {quarter} weeks from "
        f"{dated(known[0][0])}, and {series.amount(late)} in the latest {quarter}: "
        f"a change of {series.amount(abs(found.value))} each week, "
        f"over {counted(found.weeks, 'week')}.",
    )


def _link(found: Found) -> tuple[str, str]:
    first, second = found.series
    name = f"{capitalised(first.more(1))} goes with {second.more(found.value)}"
    pairs = [
        (x, y)
        for x, y in zip(first.values, second.values[found.lag :], strict=False)
        if x is not None and y is not None
    ]
    levels = sorted(x for x, _ in pairs)
    line = max(levels[2 * len(levels) // 3], min(x for x in levels if x > levels[0]))
    high, low = fmean(y for x, y in pairs if x >= line), fmean(y for x, y in pairs if x < line)
    where = "after" if found.lag else "in"
    effect = (
        f"{capitalised(where)} a week when {first.name} comes to {first.amount(line)} or more, "
        f"{second.name} averages {second.amount(high)}, against {second.amount(low)} {where} others"
    )
    if (high - low) * found.value <= 0:
        # A slow drift can hide in the averages what is plain from one week to the next.
        effect = "They move that way from week to week, though not in their long-run averages"
    elif min(high, low) > 0 and second.id != "sleep":
        effect += (
            f": {figure(high / low)}× as much" if high > low else f": {1 - high / low:.0%} less"
        )
    basis = f"(ρ = {found.value:.2f} over {counted(found.weeks, 'week')})"
    return f"{name} a week later" if found.lag else name, f"{effect} {basis}."
