"""Steps for Physical Vitality, Social Bond and Time Mastery."""

from calendar import FRIDAY, MONDAY, SATURDAY, SUNDAY, THURSDAY, WEDNESDAY
from collections import Counter
from collections.abc import Iterator

from buddy_profile.actions.step import Step, again, favourite, said, title, usual_weekday
from buddy_profile.life import Life
from buddy_profile.signals.body import usual_minutes, workouts
from buddy_profile.signals.hours import hours, work_by_week
from buddy_profile.signals.people import by_person
from buddy_profile.windows import Window, before
from buddy_profile.wording import figure
from buddy_shared.text.wording import dated, times

# Someone met in the last half year is still in one's life.
ACQUAINTED_DAYS = 180


def exercise(life: Life, window: Window) -> Iterator[Step]:
    if not (done := workouts(life.within(window))):
        return
    minutes = max(5, 5 * round((usual_minutes(done) or 30) / 5))
    if booked := favourite(done):
        yield again(booked, minutes)
    else:
        how = f"The last that you noted was on {dated(done[-1].day)}: {said(done[-1], 'workout')}."
        yield Step("Fit in a workout", how, minutes, done[::-1], usual_weekday(done))


def rest(life: Life, window: Window) -> Iterator[Step]:
    if poor := [each for each in reversed(life.within(window)) if each.shows.rest < 0]:
        yield Step(
            "Keep an evening clear and go to bed early",
            f"On {dated(poor[0].day)} you wrote {said(poor[0], 'rest')}. This is the evening "
            "before the day on which you most often write that way.",
            60,
            poor,
            (usual_weekday(poor) - 1) % 7,
            fixed=True,
        )


def contact(life: Life, window: Window) -> Iterator[Step]:
    for name, met in list(by_person(life.within(window)).items())[:1]:
        how = f"You were in touch {times(len(met))}, last on {dated(met[-1].day)}."
        yield Step(f"Make time for {name}", how, 60, met[::-1], usual_weekday(met))


def people(life: Life, window: Window) -> Iterator[Step]:
    """Suggest someone who is one contact short of regular, or who has dropped out of sight."""
    regular = {name for name, met in by_person(life.within(window)).items() if len(met) > 1}
    known = by_person(life.between(before(window.last, ACQUAINTED_DAYS), window.last))
    for name in [each for each in known if each not in regular][:1]:
        last = known[name][-1]
        how = f"The last contact in your records was on {dated(last.day)}: {said(last, 'contact')}."
        yield Step(f"Call or write to {name}", how, 20, known[name][::-1], WEDNESDAY)


def warmth(life: Life, window: Window) -> Iterator[Step]:
    if strained := [each for each in reversed(life.within(window)) if each.shows.bond < 0]:
        last = strained[0]
        whom = f" with {last.shows.people[0].title()}" if last.shows.people else ""
        how = (
            f"On {dated(last.day)} you wrote {said(last, 'bond')}. If that still stands, and you "
            "want to, ask for a talk."
        )
        yield Step(f"Talk things over{whom}", how, 30, strained, THURSDAY)


def work_hours(life: Life, window: Window) -> Iterator[Step]:
    weeks, limit = work_by_week(life.within(window)), life.rules.targets.work_hours
    if heavy := [week for week in weeks if hours(weeks[week]) > limit]:
        week = max(heavy, key=lambda each: hours(weeks[each]))
        longest = sorted(weeks[week], key=lambda each: -each.minutes)
        yield Step(
            f"Trim the week's calendar to {limit:g} work hours",
            f"The week of {dated(week)} had {figure(hours(longest))} booked, the longest "
            f"block being {title(longest[0])}. Decline or shorten what you can.",
            15,
            longest,
            MONDAY,
        )


def free_days(life: Life, window: Window) -> Iterator[Step]:
    weeks = work_by_week(life.within(window)).values()
    if full := [events for events in weeks if len({each.day for each in events}) == 7]:
        busy = Counter(each.day.weekday() for events in weeks for each in events)
        day = min((SUNDAY, SATURDAY, *range(FRIDAY + 1)), key=busy.__getitem__)
        events = [each for week in full[::-1] for each in week if each.day.weekday() == day]
        yield Step(
            f"Keep {events[0].day:%A} free of work",
            f"It is the day on which you work least. Block it out, and move anything like "
            f"{title(events[0])} to another.",
            8 * 60,
            events,
            day,
            fixed=True,
        )
