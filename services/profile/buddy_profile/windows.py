"""Windows and weeks."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from buddy_shared.contracts.records import Period

SIX_DAYS = timedelta(days=6)
MONTH_DAYS = 30
YEAR_DAYS = 365


def before(day: date, days: int) -> date:
    """Count back, but not past the calendar's start."""
    return date.fromordinal(max(1, day.toordinal() - days))


def monday(day: date) -> date:
    return before(day, day.weekday())


def whole_weeks(first: date, last: date) -> list[date]:
    """Give the Monday of each week that lies wholly in a period."""
    start = first.toordinal() + -first.weekday() % 7
    return [date.fromordinal(day) for day in range(start, last.toordinal() - 5, 7)]


@dataclass(frozen=True)
class Window:
    """The `days` that end on `as_of`, or the like period `back` such periods earlier."""

    as_of: date
    days: int
    back: int = 0

    @property
    def last(self) -> date:
        return before(self.as_of, self.back * self.days)

    @property
    def first(self) -> date:
        return before(self.last, self.days - 1)

    @property
    def period(self) -> Period:
        return Period(first=self.first, last=self.last)

    @property
    def previous(self) -> "Window":
        return replace(self, back=self.back + 1)

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last
