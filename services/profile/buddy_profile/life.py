"""All that the tools know of one person."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from operator import attrgetter

from buddy_profile.coverage import Coverage
from buddy_profile.entries import Entry, once
from buddy_profile.observations import Goal
from buddy_profile.observing.bookings import in_context
from buddy_profile.reading import Moment
from buddy_profile.weights import Rules
from buddy_profile.windows import Window, before

_DAY = attrgetter("day")


@dataclass(frozen=True)
class Aim:
    """A goal, with its records."""

    text: str
    stated: Entry
    booked: list[Entry]
    revisits: list[Entry]
    measured: list[Entry]


class Life:
    """`as_of` is the day `asked` for, or else the end of the data, or None if there is none.

    It is not `complete` if asking again could give more.
    """

    def __init__(
        self,
        space: str,
        rules: Rules,
        coverage: Coverage,
        entries: Sequence[Entry],
        goals: Iterable[Goal] = (),
        moments: Sequence[Moment] = (),
        *,
        today: date,
        asked: date | None = None,
        warnings: Sequence[str] = (),
        complete: bool = True,
    ) -> None:
        """Take the entries and the moments in order of day."""
        self.space = space
        self.rules = rules
        self.coverage = coverage
        self.entries = entries
        self.moments = moments
        self.today = today
        self.asked = asked
        self.as_of = asked or coverage.end(today)
        self.warnings = list(warnings)
        self.complete = complete
        self._windows: dict[Window, list[Entry]] = {}
        by_id = {entry.memory.id: entry for entry in entries}
        self._aims = [
            Aim(
                goal.text,
                stated=by_id[goal.stated],
                booked=[by_id[each] for each in goal.booked],
                revisits=[by_id[each] for each in goal.revisits],
                measured=[by_id[each] for each in goal.measured],
            )
            for goal in goals
        ]

    @property
    def is_empty(self) -> bool:
        return not self.as_of or (self.coverage.start() or date.max) > self.as_of

    def between(self, first: date, last: date) -> Sequence[Entry]:
        entries = self.entries
        return entries[
            bisect_left(entries, first, key=_DAY) : bisect_right(entries, last, key=_DAY)
        ]

    def within(self, window: Window) -> list[Entry]:
        """Give a window's entries, identical prose once."""
        if window not in self._windows:
            self._windows[window] = once(self.between(window.first, window.last))
        return self._windows[window]

    def read_within(self, window: Window) -> list[Moment]:
        first, last = window.first, window.last
        return [each for each in self.moments if first <= each.day <= last]

    def aims(self, as_of: date) -> list[Aim]:
        """Give the goals that were stated, or spoken of again, in the year up to a day."""
        first = before(as_of, self.rules.scores.goal_days - 1)
        return [
            aim
            for aim in self._aims
            if any(first <= each.day <= as_of for each in (aim.stated, *aim.revisits))
        ]

    def id_for(self, *names: str) -> str:
        return ":".join(("buddy", self.space, *names))


def in_order(entries: Iterable[Entry]) -> list[Entry]:
    """Sort by day, and drop exact duplicates. Two like payments may both be real."""
    distinct: dict[object, Entry] = {}
    for entry in sorted(entries, key=lambda e: (e.day, e.memory.record.ts, e.memory.position)):
        record = entry.memory.record
        name = entry.record_id if entry.kind == "payment" else ""
        distinct.setdefault((record.ts, record.source, record.text, name), entry)
    return list(distinct.values())


def settled(entries: Iterable[Entry]) -> list[Entry]:
    """Put a person's entries in order, and read each event in the light of the others."""
    ordered = in_order(entries)
    seen = in_context([(each.memory, each.shows) for each in ordered])
    return [
        entry if shows is entry.shows else replace(entry, shows=shows)
        for entry, shows in zip(ordered, seen, strict=True)
    ]
