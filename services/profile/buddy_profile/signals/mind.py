"""Self-Awareness and Growth."""

from collections.abc import Iterable, Sequence

from buddy_profile.entries import Entry, Trace
from buddy_profile.life import Life
from buddy_profile.reading import Moment
from buddy_profile.signals.measure import LEARNING, OWN_WORDS, Measure, in_weeks, needs, share
from buddy_profile.windows import MONTH_DAYS, Window
from buddy_profile.wording import figure
from buddy_shared.text.wording import counted


def learning(entries: Iterable[Entry], moments: Iterable[Moment]) -> list[Trace]:
    """A day's reading of one book is one record, however many pages it had."""
    sittings = {(each.day, each.document_id): each for each in moments if each.what == "read"}
    found: list[Trace] = [*(each for each in entries if each.shows.learning), *sittings.values()]
    return sorted(found, key=lambda each: each.day)


def awareness(life: Life, window: Window) -> list[Measure]:
    rules = life.rules
    weeks = life.coverage.weeks(OWN_WORDS, window.first, window.last)
    reflections = [each for each in life.within(window) if each.shows.reflection]
    lacking = [
        *needs(len(weeks), rules.scores.min_weeks, "week of a diary", "weeks of a diary"),
        *needs(len(reflections), rules.minimums.reflections, "distinct reflection"),
    ]
    lessons = sum(each.shows.lesson for each in reflections)
    aims = life.aims(window.last)
    revisited, traces = _followed(window, [(aim.stated, aim.revisits) for aim in aims])
    return [
        in_weeks("reflection_weeks", "a reflection", reflections, weeks, lacking),
        Measure(
            "lessons",
            "Reflections that name a cause or lesson",
            share(lessons, len(reflections)),
            f"a cause or lesson in {lessons} of {counted(len(reflections), 'reflection')}",
            sorted(reflections, key=lambda each: each.shows.lesson),
            lacking,
        ),
        Measure(
            "goals_revisited",
            "Goals revisited",
            share(revisited, len(aims)),
            f"{revisited} of {counted(len(aims), 'stated goal')} revisited",
            traces,
            lacking + needs(len(aims), 1, "stated goal"),
        ),
    ]


def growth(life: Life, window: Window) -> list[Measure]:
    rules, entries = life.rules, life.within(window)
    weeks = life.coverage.weeks(LEARNING, window.first, window.last)
    learnt = learning(entries, life.read_within(window))
    lacking = [
        *needs(
            len(weeks),
            rules.scores.min_weeks,
            "week of a diary, calendar or reading",
            "weeks of a diary, calendar or reading",
        ),
        *needs(
            len(learnt),
            rules.minimums.learning_records,
            "record of learning",
            "records of learning",
        ),
    ]
    milestones = [each for each in entries if each.shows.milestone]
    monthly = len(milestones) * MONTH_DAYS / window.days
    aims = life.aims(window.last)
    measured, traces = _followed(window, [(aim.stated, aim.measured) for aim in aims])
    return [
        in_weeks("learning_weeks", "learning", learnt, weeks, lacking),
        Measure(
            "milestones",
            "Milestones a month",
            monthly / rules.targets.milestones,
            f"{counted(len(milestones), 'milestone')}, or {figure(monthly)} a month",
            milestones,
            needs(len(milestones), rules.minimums.milestones, "milestone"),
        ),
        Measure(
            "goals_measured",
            "Goals with measured progress",
            share(measured, len(aims)),
            f"measured progress on {measured} of {counted(len(aims), 'stated goal')}",
            traces,
            needs(len(aims), rules.minimums.goals_to_measure, "stated goal"),
        ),
    ]


def _followed(
    window: Window, goals: Sequence[tuple[Entry, list[Entry]]]
) -> tuple[int, list[Entry]]:
    """Count the goals with a later entry in the window, and give their statements and those."""
    later = [[each for each in entries if each.day in window] for _, entries in goals]
    traces = [stated for stated, _ in goals] + [each for entries in later for each in entries]
    return sum(map(bool, later)), list(dict.fromkeys(traces))
