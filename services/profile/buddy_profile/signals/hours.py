"""Time Mastery."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from buddy_profile.entries import Entry
from buddy_profile.life import Life
from buddy_profile.signals.measure import Measure, in_weeks, needs, share
from buddy_profile.windows import Window, monday
from buddy_profile.wording import figure
from buddy_shared.text.wording import counted


def work_by_week(entries: Iterable[Entry]) -> defaultdict[date, list[Entry]]:
    weeks = defaultdict(list)
    for entry in entries:
        if entry.kind == "event" and entry.shows.work:
            weeks[monday(entry.day)].append(entry)
    return weeks


def hours(events: Iterable[Entry]) -> float:
    return sum(each.minutes for each in events) / 60


def measures(life: Life, window: Window) -> list[Measure]:
    rules = life.rules
    events = [each for each in life.within(window) if each.kind == "event"]
    weeks = life.coverage.weeks(["event"], window.first, window.last)
    calendar = needs(
        len(weeks), rules.scores.min_weeks, "week of a calendar", "weeks of a calendar"
    )
    timed = [each for each in events if each.minutes]
    lacking = calendar + needs(len(timed), rules.minimums.timed_events, "timed event")

    by_week, limit = work_by_week(events), rules.targets.work_hours
    work = [each for week in weeks for each in by_week[week]]
    light = sum(hours(by_week[week]) <= limit for week in weeks)
    rested = sum(len({each.day for each in by_week[week]}) < 7 for week in weeks)
    average = f"{figure(share(hours(work), len(weeks)))} on average"
    of_all = f"of {counted(len(weeks), 'week')}"

    aims = life.aims(window.last)
    serving = {each for aim in aims for each in aim.booked}
    booked = [each for each in events if each in serving]
    return [
        Measure(
            "work_hours",
            f"Weeks of at most {limit:g} work hours",
            share(light, len(weeks)),
            f"at most {limit:g} booked work hours in {light} {of_all} "
            f"({average if work else 'no event was read as work, so this says little'})",
            work or timed,
            lacking,
        ),
        Measure(
            "free_days",
            "Weeks with a day free of work",
            share(rested, len(weeks)),
            f"a day free of work in {rested} {of_all}",
            work or timed,
            lacking,
        ),
        in_weeks(
            "goal_time",
            "time booked for a goal",
            booked,
            weeks,
            calendar + needs(len(aims), 1, "stated goal"),
        ),
    ]
