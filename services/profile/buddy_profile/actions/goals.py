"""Steps for goals, Self-Awareness and Growth."""

from calendar import FRIDAY, SATURDAY, SUNDAY, TUESDAY
from collections.abc import Callable, Iterator, Sequence

from buddy_profile.actions.step import Step, again, favourite, said, title, usual_weekday
from buddy_profile.entries import Entry
from buddy_profile.life import Aim, Life
from buddy_profile.observing.topics import bare_aim
from buddy_profile.windows import Window
from buddy_profile.wording import quoted
from buddy_shared.text.wording import dated


def goal_time(life: Life, window: Window) -> Iterator[Step]:
    for aim, booked in _neglected(life, window, lambda aim: aim.booked):
        has_calendar = life.coverage.weeks(["event"], window.first, window.last)
        how = "Nothing in your calendar seems to be for it." if has_calendar else "Give it a start."
        if booked:
            how = (
                f"The last time booked for it was {title(booked[-1])}, on {dated(booked[-1].day)}."
            )
        yield Step(
            f"Book an hour for your goal {quoted(bare_aim(aim.text))}",
            f"You set this goal on {dated(aim.stated.day)}. {how}",
            60,
            [aim.stated, *booked[::-1]],
            usual_weekday(booked) if booked else SATURDAY,
            goal=aim.text,
        )


def revisit(life: Life, window: Window) -> Iterator[Step]:
    for aim, revisits in _neglected(life, window, lambda aim: aim.revisits):
        last = revisits[-1] if revisits else aim.stated
        if last.day not in window or not revisits:
            how = f"You last wrote of it on {dated(last.day)}. Say where it stands, or let it go."
            name = f"Write a few lines on your goal {quoted(bare_aim(aim.text))}"
            yield Step(name, how, 10, [aim.stated, last], SUNDAY, goal=aim.text)


def measure(life: Life, window: Window) -> Iterator[Step]:
    for aim, measured in _neglected(life, window, lambda aim: aim.measured):
        how = f"You set it on {dated(aim.stated.day)}, and have noted no figure for it since."
        if measured:
            how = f"Your last figure was on {dated(measured[-1].day)}: {said(measured[-1])}."
        name = f"Put a number on your goal {quoted(bare_aim(aim.text))}"
        yield Step(name, how, 10, [aim.stated, *measured[::-1]], FRIDAY, goal=aim.text)


def reflect(life: Life, window: Window) -> Iterator[Step]:
    if written := [each for each in reversed(life.within(window)) if each.shows.reflection]:
        last = written[0]
        how = f"Pick up from your reflection of {dated(last.day)}: {said(last, 'reflection')}."
        yield Step("Write a look back on the week", how, 15, written, usual_weekday(written))


def lessons(life: Life, window: Window) -> Iterator[Step]:
    entries = reversed(life.within(window))
    if plain := [each for each in entries if each.shows.reflection and not each.shows.lesson]:
        yield Step(
            f"Add the why to your reflection of {dated(plain[0].day)}",
            f"You wrote {said(plain[0], 'reflection')}. Note what led to it, and one thing to do "
            "differently.",
            10,
            plain,
            TUESDAY,
        )


def learn(life: Life, window: Window) -> Iterator[Step]:
    learnt = [each for each in life.within(window) if each.shows.learning]
    if booked := favourite(learnt):
        yield again(booked, 45)
    elif learnt:
        how = f"On {dated(learnt[-1].day)} you wrote {said(learnt[-1], 'learning')}."
        yield Step(
            "Go on with what you were learning", how, 30, learnt[::-1], usual_weekday(learnt)
        )


def milestone(life: Life, window: Window) -> Iterator[Step]:
    if reached := [each for each in reversed(life.within(window)) if each.shows.milestone]:
        yield Step(
            "Choose a milestone that you can reach this month",
            f"Your last was on {dated(reached[0].day)}: {said(reached[0], 'milestone')}. "
            "Write down the next one, and its first step.",
            15,
            reached,
            SUNDAY,
        )


def _neglected(
    life: Life, window: Window, records: Callable[[Aim], Sequence[Entry]]
) -> list[tuple[Aim, list[Entry]]]:
    """Give the goal that has gone longest without such a record, with those that it has."""
    aims = [(a, [e for e in records(a) if e.day <= window.last]) for a in life.aims(window.last)]
    return sorted(aims, key=lambda each: (bool(each[1]), (each[1] or [each[0].stated])[-1].day))[:1]
