"""Scores, explained."""

from collections.abc import Sequence
from itertools import combinations

from buddy_profile.entries import Entry, quotes
from buddy_profile.life import Life
from buddy_profile.scoring import GAUGES, TOP, Assessment, Score
from buddy_profile.signals.measure import Measure
from buddy_profile.wording import CAVEAT, slug
from buddy_shared.contracts.profile import NOT_ENOUGH, Rating, Report, Signal
from buddy_shared.text.wording import capitalised, dated, listed

NO_DATA = (
    f"There is {NOT_ENOUGH}: the space {{space!r}} has no records and no reading{{by}}. "
    "Import a diary, a calendar or a bank statement, or read a book in Buddy."
)


def no_data(life: Life) -> Report:
    by = f" up to {dated(life.asked)}" if life.asked else " yet"
    summary = NO_DATA.format(space=life.space, by=by)
    return Report(summary=summary, enough=False, as_of=life.asked, findings=[])


def scores(life: Life, assessments: Sequence[Assessment]) -> Report:
    ranked = sorted(assessments, key=lambda each: (each.now.value is None, -(each.now.value or 0)))
    scored = [each for each in ranked if each.now.value is not None]
    as_of = dated(life.as_of or life.today)
    lines = [f"Your scores as of {as_of}, out of {TOP}:"] if scored else []
    for each in scored:
        line = f"- {each.now.dimension} {each.now.value:.1f}{_movement(each)}"
        lines.append(" ".join([f"{line}: {_figures(each.now)}.", *remarks(life, each.now)]))
    unscored = [each.now for each in ranked[len(scored) :]]
    # What a dimension lacks is worth a line if it has a start, or if little else was asked for.
    begun = [each for each in unscored if len(ranked) < 3 or any(m.traces for m in each.measures)]
    if not scored:
        lines.append(f"There is {NOT_ENOUGH} for a score as of {as_of}.")
    lines += [f"- {each.dimension}: {NOT_ENOUGH}. {_needed(each)}" for each in begun]
    if blank := [each.dimension for each in unscored if each not in begun]:
        wanting = listed(f"{each} (needs {GAUGES[each].rests_on})" for each in blank)
        lines.append(f"- There is {NOT_ENOUGH} for {wanting}.")
    if scored:
        lines.append("A score counts only what your records mention.")
    return Report(
        summary="\n".join([*lines, CAVEAT]),
        enough=bool(scored),
        as_of=life.as_of,
        findings=[rating(life, each) for each in ranked],
    )


def rating(life: Life, assessment: Assessment, *names: str) -> Rating:
    now, value = assessment.now, assessment.now.value
    when = f"as of {dated(now.window.as_of)}"
    if value is None:
        description = f"{now.dimension}: {NOT_ENOUGH} {when}. {_needed(now)}"
    else:
        description = (
            f"{now.dimension} is {value:.1f} out of {TOP} {when}{_movement(assessment)}. "
            f"{capitalised(_figures(now))}."
        )
    explanation = [
        description,
        f"It covers {dated(now.period.first)} to {dated(now.period.last)}.",
        *remarks(life, now),
    ]
    if value is not None and (missing := _missing(now)):
        explanation.append(f"Its other signals would need {listed(missing)}.")
    signals = [_signal(now, each) for each in now.measures if each.id not in now.left_out]
    return Rating(
        id=life.id_for("rating", slug(now.dimension), *names),
        name=now.dimension,
        description=description,
        evidence=list(
            {each.evidence[0].quote: each.evidence[0] for each in signals if each.evidence}.values()
        ),
        rating_value=value,
        rating_explanation=" ".join([*explanation, CAVEAT]),
        trend=assessment.trend,
        previous_value=assessment.before.value,
        window=now.period,
        signals=signals,
        missing=_missing(now),
    )


def remarks(life: Life, score: Score) -> list[str]:
    """Say where a window is not the usual one."""
    window, usual = score.window, life.rules.scores.window_days
    found = []
    if window.as_of != life.as_of:
        found.append(f"This is as of {dated(window.as_of)}, where its own records end.")
    if window.days != usual:
        found.append(f"The window was widened to {window.days} days, as {usual} held too little.")
    return found


def _signal(score: Score, measure: Measure) -> Signal:
    value, traces = measure.value, measure.traces
    lacking = f"{capitalised(NOT_ENOUGH)}: it needs {listed(measure.lacking)}."
    return Signal(
        id=measure.id,
        name=measure.name,
        weight=score.rules.weights[measure.id],
        value=None if value is None else round(value, 3),
        description=lacking if value is None else f"{capitalised(measure.words)}.",
        count=len(traces),
        record_ids=[each.record_id for each in traces],
        memory_ids=[each.memory.id for each in traces if isinstance(each, Entry)],
        evidence=quotes(traces[::-1], about=measure.id),
    )


def _movement(assessment: Assessment) -> str:
    if (earlier := assessment.before.value) is None:
        return ""
    trend = assessment.trend
    return (
        f", stable ({earlier:.1f} before)" if trend == "stable" else f", {trend} from {earlier:.1f}"
    )


def _figures(score: Score) -> str:
    return "; ".join(each.words for each in score.measures if each.id in score.values)


def _missing(score: Score) -> list[str]:
    lacking = [need for each in score.measures for need in each.lacking]
    return list(dict.fromkeys(lacking))


def _needed(score: Score) -> str:
    """Name the fewest things that would give a score."""
    weights, least = score.rules.weights, score.rules.scores.min_weight
    measures = [each for each in score.measures if each.id not in score.left_out]
    whole = sum(weights[each.id] for each in score.measures)
    ways = [
        list(dict.fromkeys(need for each in some for need in each.lacking))
        for size in range(1, len(measures) + 1)
        for some in combinations(measures, size)
        if whole and round(sum(weights[each.id] for each in some) / whole, 6) >= least
    ]
    fewest = min(ways, key=len) if ways else []
    return f"It needs {listed(fewest)}." if fewest else "Too few of its signals count."
