"""What sort of thing a calendar event is: by itself, and among the rest of its calendar.

A title alone can mislead. "Test runs" sounds like sport, until it is seen to fill weekday after
weekday, and a title that recurs would carry its error into every week.
"""

import re
from calendar import SATURDAY
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from buddy_profile.observations import Observation
from buddy_profile.observing.classifier import Scores
from buddy_profile.observing.durations import DAY_MINUTES
from buddy_profile.observing.lexicon import word_list
from buddy_profile.observing.parts import Event, event_of
from buddy_profile.observing.people import people_in
from buddy_shared.contracts.records import Memory
from buddy_shared.text.keywords import FUNCTION_WORDS

# What a place or a length adds to a score. It outweighs a doubt, but no certainty.
HINT = 0.6
# An event is of one sort at most, so its best score may be a little short.
ENOUGH = -0.35
# These sorts count towards nothing, and so must win by a margin.
HANDICAPS = {"errand": 0.25, "project": 0.1}
# Few things but work are booked for so many hours.
WORKDAY_MINUTES = 5 * 60
# A title is a job if it has so many long blocks, on so many days of the week, mostly weekdays.
BLOCK_MINUTES = 3 * 60
JOB_BLOCKS, JOB_DAYS, JOB_WEEKDAYS = 5, 3, 0.6
# What a job adds outweighs any title.
JOB = 4.0
# The most that a place or a time adds if all else there is work, or takes if nothing is.
USUALLY, SELDOM = 1.2, 0.8
# So many other events there give half of that.
HALF_SURE = 4


def booked(event: Event, scores: Scores) -> Observation:
    """Read an event by itself, from the scores of its title."""
    at_work = bool(word_list("workplace").search(event.place.lower()))
    # Notices and reminders have no hours.
    length = -1 if not _minutes(event) else _minutes(event) >= WORKDAY_MINUTES
    sorts = {sort: score - HANDICAPS.get(sort, 0) for sort, score in scores.items()}
    return _sorted(event, sorts, {"work": HINT * (2 * at_work + length)})


def in_context(observed: Sequence[tuple[Memory, Observation]]) -> list[Observation]:
    """Give a person's observations again, with each event read among all the others."""
    bookings = {
        at: _Booking(event, memory.record.ts, seen.sorts)
        for at, (memory, seen) in enumerate(observed)
        if seen.sorts and (event := event_of(memory.record))
    }
    jobs = _jobs(list(bookings.values()))
    habits = _Habits()
    for at, each in bookings.items():
        habits.add(each, is_work=each.title in jobs or observed[at][1].work)
    found = [seen for _, seen in observed]
    for at, each in bookings.items():
        is_job = each.title in jobs and _minutes(each.event) >= BLOCK_MINUTES
        found[at] = _sorted(each.event, each.sorts, {"work": JOB} if is_job else habits.hints(each))
    return found


def _sorted(event: Event, sorts: Scores, hints: Scores) -> Observation:
    sorts = {sort: round(score + hints.get(sort, 0), 2) for sort, score in sorts.items()}
    best = max(sorts, key=sorts.__getitem__)
    sort = best if sorts[best] > ENOUGH else None
    people = people_in(event.title) if sort in ("contact", "workout") else []
    return Observation(
        minutes=event.minutes,
        work=sort == "work",
        workout=sort == "workout",
        contact=sort == "contact" or bool(people),
        people=people,
        learning=sort == "learning",
        sorts=sorts,
    )


def _minutes(event: Event) -> int:
    return event.minutes if event.minutes and event.minutes < DAY_MINUTES else 0


@dataclass(frozen=True)
class _Booking:
    event: Event
    start: datetime
    sorts: Scores

    @cached_property
    def title(self) -> str:
        return " ".join(_words(self.event.title))

    @property
    def slot(self) -> Hashable:
        """Lengths are alike within a factor of two."""
        length = (_minutes(self.event) // 20).bit_length()
        return self.start.weekday() >= SATURDAY, self.start.hour, length

    @property
    def places(self) -> set[str]:
        return set(_words(self.event.place)) - FUNCTION_WORDS


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]+", text.lower())


def _jobs(bookings: Sequence[_Booking]) -> set[str]:
    """Give the titles that fill working days."""
    blocks = defaultdict(list)
    for each in bookings:
        if _minutes(each.event) >= BLOCK_MINUTES:
            blocks[each.title].append(each.start.weekday())
    return {
        title
        for title, days in blocks.items()
        if len(days) >= JOB_BLOCKS
        and len(set(days)) >= JOB_DAYS
        and sum(day < SATURDAY for day in days) >= JOB_WEEKDAYS * len(days)
        and not word_list("no_job").search(title)
    }


class _Habits:
    """Where and when a person works. No title vouches for itself."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[Hashable, str | None, bool]] = Counter()

    def add(self, booking: _Booking, *, is_work: bool) -> None:
        for setting in (booking.slot, *booking.places):
            self._counts.update([(setting, None, is_work), (setting, booking.title, is_work)])

    def hints(self, booking: _Booking) -> Scores:
        if word_list("no_job").search(booking.title):
            return {}
        places = [self._leaning(each, booking.title) for each in booking.places]
        by_place = sum(places) / len(places) if places else 0
        both = self._leaning(booking.slot, booking.title) + by_place
        # An office may have a gym, so the hints are capped. Whoever is met there is a colleague.
        return {"work": max(-SELDOM, min(USUALLY, both)), "contact": -max(0, by_place)}

    def _leaning(self, setting: Hashable, title: str) -> float:
        work, other = (
            self._counts[setting, None, each] - self._counts[setting, title, each]
            for each in (True, False)
        )
        balance = (work - other) / (work + other + HALF_SURE)
        return balance * (USUALLY if balance > 0 else SELDOM)
