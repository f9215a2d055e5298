"""Chooses the week's actions, and gives each a day."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from buddy_profile.actions import books, goals, habits, money
from buddy_profile.actions.step import Adviser, Step
from buddy_profile.entries import quotes
from buddy_profile.life import Life
from buddy_profile.scoring import Assessment
from buddy_profile.signals.measure import Measure
from buddy_profile.weights import SignalId
from buddy_shared.contracts.profile import NOT_ENOUGH, Action, Dimension, Report
from buddy_shared.text.wording import dated

FEWEST, MOST = 3, 5
FALLING = 1.5
FOR_A_GOAL = 1.25
# A signal below its minimum has no known shortfall. More records of it are worth a little.
UNKNOWN_SHORTFALL = 0.1
# A second step in one dimension is worth less than the first, so that the week has some breadth.
AGAIN = 0.6
# The reader's own word that they are stuck needs no further evidence.
CONFUSED_SHORTFALL = 0.5

ADVISERS: dict[SignalId, Adviser] = {
    "savings_rate": money.savings,
    "months_in_budget": money.budget,
    "months_without_fees": money.fees,
    "exercise": habits.exercise,
    "active_weeks": habits.exercise,
    "rest": habits.rest,
    "contact_weeks": habits.contact,
    "people": habits.people,
    "warmth": habits.warmth,
    "work_hours": habits.work_hours,
    "free_days": habits.free_days,
    "goal_time": goals.goal_time,
    "reflection_weeks": goals.reflect,
    "lessons": goals.lessons,
    "goals_revisited": goals.revisit,
    "learning_weeks": goals.learn,
    "milestones": goals.milestone,
    "goals_measured": goals.measure,
    "concepts_clear": books.recall,
    "confusions_resolved": books.confusions,
    "reading_days": books.onward,
}


@dataclass(frozen=True)
class Option:
    dimension: Dimension
    measure: Measure
    step: Step
    merit: float


def options(life: Life, assessments: Sequence[Assessment]) -> list[Option]:
    """Give every step that has a record behind it, with its weight × shortfall."""
    return [option for each in assessments for option in _options(life, each)]


def plan(
    life: Life,
    choices: Sequence[Option],
    favour: Mapping[Dimension, float],
    *names: str,
    most: int = MOST,
) -> list[Action]:
    left = [replace(each, merit=each.merit * favour.get(each.dimension, 1)) for each in choices]
    taken: Counter[Dimension] = Counter()
    chosen: list[Option] = []
    while left and len(chosen) < most:
        best = max(left, key=lambda each: each.merit * AGAIN ** taken[each.dimension])
        if not best.merit and len(chosen) >= FEWEST:
            break
        chosen.append(best)
        taken[best.dimension] += 1
        # One step is enough for a goal.
        subject = best.step.goal or best.step.name
        left = [each for each in left if (each.step.goal or each.step.name) != subject]
    days = _days(life.asked or life.today, [each.step for each in chosen])
    return [
        _action(life, option, day, life.id_for("action", *names, str(number)))
        for number, (option, day) in enumerate(zip(chosen, days, strict=True), 1)
    ]


def report(life: Life, actions: Sequence[Action]) -> Report:
    as_of = dated(life.as_of or life.today)
    lines = [f"For the coming week, from your records up to {as_of}:"]
    lines += [f"{n}. {each.description}" for n, each in enumerate(actions, 1)]
    if not actions:
        lines = [
            f"There is {NOT_ENOUGH} to suggest anything as of {as_of}. Each action has to rest on "
            "a record, such as a workout, a goal, a month's payments or a page that you have read."
        ]
    elif len(actions) < FEWEST:
        lines.append("Your records support no more than that so far.")
    summary = "\n".join(lines)
    return Report(summary=summary, enough=bool(actions), as_of=life.as_of, findings=list(actions))


def _options(life: Life, assessment: Assessment) -> Iterator[Option]:
    score = assessment.now
    window = score.window
    if score.dimension == "Reading Mastery" and not life.asked and life.moments:
        # What was read last is what to go on with, even if an older window has the score.
        window = replace(window, as_of=life.moments[-1].day)
    for measure in score.measures:
        if not (weight := life.rules.weights[measure.id]):
            continue
        shortfall = UNKNOWN_SHORTFALL if measure.value is None else 1 - measure.value
        if measure.id == "confusions_resolved":
            shortfall = max(shortfall, CONFUSED_SHORTFALL)
        elif measure.id == "reading_days":
            shortfall = max(shortfall, 1 - measure.raw)
        merit = weight * shortfall * (FALLING if assessment.trend == "down" else 1)
        for step in ADVISERS[measure.id](life, window):
            if quotes(step.traces, 1):
                worth = merit * (FOR_A_GOAL if step.goal else 1)
                yield Option(score.dimension, measure, step, worth)


def _days(start: date, steps: Sequence[Step]) -> list[date]:
    """Give each step its own weekday or, if that is taken, the nearest day that is free."""
    week = [start + timedelta(days=n) for n in range(1, 8)]
    by_weekday = {day.weekday(): day for day in week}
    wished = [week[0] if each.weekday is None else by_weekday[each.weekday] for each in steps]
    given = {n: wished[n] for n, each in enumerate(steps) if each.fixed}
    for n, wish in enumerate(wished):
        _, nearest = min((abs(day - wish), day) for day in week if day not in given.values())
        given.setdefault(n, nearest)
    return [given[n] for n in range(len(steps))]


def _action(life: Life, option: Option, day: date, identifier: str) -> Action:
    step, measure = option.step, option.measure
    hours, minutes = divmod(step.minutes, 60)
    length = f"{hours} h" if hours and not minutes else f"{step.minutes} min"
    why = f"It counts towards {option.dimension}."
    if measure.value is not None:
        verb = "keeps up" if measure.value == 1 else "raises"
        why = f"It {verb} {option.dimension} (now {measure.words})."
    return Action(
        id=identifier,
        name=step.name,
        description=f"{step.name}: {day:%A} {day.day} {day:%B}, {length}. {step.how} {why}",
        evidence=quotes(step.traces, about=measure.id),
        start_time=day,
        duration="PT" + (f"{hours}H" if hours else "") + (f"{minutes}M" if minutes else ""),
        dimension=option.dimension,
        signal=measure.id,
    )
