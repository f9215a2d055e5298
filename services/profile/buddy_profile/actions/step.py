"""One thing to do, and what a person's own records say of when and how long."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from buddy_profile.entries import Entry, Trace
from buddy_profile.life import Life
from buddy_profile.windows import Window
from buddy_profile.wording import quoted
from buddy_shared.text.wording import dated, times

_AFTER_TITLE = re.compile(r" \(\d[^()]*\)| - |\n")


@dataclass(frozen=True)
class Step:
    """With no `weekday`, the sooner it is done the better. A `fixed` one cannot move.

    `goal` is the text of the goal that it serves, if any.
    """

    name: str
    how: str
    minutes: int
    traces: Sequence[Trace]
    weekday: int | None = None
    fixed: bool = False
    goal: str = ""


Adviser = Callable[[Life, Window], Iterable[Step]]


def usual_weekday(traces: Sequence[Trace]) -> int:
    return Counter(each.day.weekday() for each in traces).most_common(1)[0][0]


def title(event: Entry) -> str:
    return quoted(_AFTER_TITLE.split(event.memory.record.text)[0], 60)


def favourite(entries: Sequence[Entry]) -> list[Entry]:
    """Give the times of the calendar event that recurs most, the latest first."""
    events = [each for each in reversed(entries) if each.kind == "event"]
    most = Counter(map(title, events)).most_common(1)
    return [each for each in events if title(each) == most[0][0]]


def again(booked: Sequence[Entry], minutes: int) -> Step:
    """Take the times of one event, the latest first, and a length for it if it has none."""
    last = booked[0]
    how = f"It was in your calendar {times(len(booked))}, last on {dated(last.day)}."
    return Step(
        f"Book {title(last)} again", how, last.minutes or minutes, booked, usual_weekday(booked)
    )


def said(entry: Entry, label: str = "") -> str:
    return title(entry) if entry.kind == "event" else quoted(entry.citing(label).quote, 120)
