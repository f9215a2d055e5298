"""List the times at which an event happens."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

import icalendar
from dateutil.rrule import rrulestr

from buddy_ingest.parsing.logs.calendar.events import Event, as_moment
from buddy_ingest.parsing.logs.collecting import UnreadableError

_BACK = timedelta(days=3653)
_AHEAD = timedelta(days=365)
# Enough for a daily event over the whole span.
MOST_REPEATS = 5000
_FREQUENCIES = ("HOURLY", "DAILY", "WEEKLY", "MONTHLY", "YEARLY")


@dataclass
class Span:
    """No repeat is listed after `last`, nor an endless one before `first`. The start always is.

    `has_cut` becomes true once that has left any out.
    """

    first: date
    last: date
    has_cut: bool = False

    @classmethod
    def around(cls, day: date) -> "Span":
        return cls(day - _BACK, day + _AHEAD)


def occurrences(event: Event, moved: list[date], span: Span) -> list[tuple[datetime, timedelta]]:
    """Give each start and length, less those dropped or `moved`. Stop just past `MOST_REPEATS`."""
    times = {event.start: event.length}
    for rule in event.rules:
        for moment in _repeats(rule, event.start, span):
            if len(times) > MOST_REPEATS:
                break
            times[moment] = event.length
    times.update(event.added)
    gone = [*event.dropped, *moved]
    # Some programs name a day of an all-day event by its local midnight.
    days = {
        each.date() if isinstance(each, datetime) else each
        for each in gone
        if event.is_all_day or not isinstance(each, datetime)
    }
    instants = {as_moment(each, event.start.tzinfo).timestamp() for each in gone
                if isinstance(each, datetime)}  # fmt: skip
    return sorted(
        (moment, length)
        for moment, length in times.items()
        if moment.date() not in days and not (instants and moment.timestamp() in instants)
    )


def _repeats(rule: icalendar.vRecur, start: datetime, span: Span) -> Iterator[datetime]:
    """Repeat by the clock on the wall, which keeps 9:00 at 9:00 when daylight saving starts."""
    if rule.get("FREQ", [""])[0] not in _FREQUENCIES or rule.get("INTERVAL", [1])[0] < 1:
        raise UnreadableError("it repeats more often than hourly, or does not say how often")
    # dateutil refuses the mixtures of dates, zones and UNTIL that real calendars have.
    text = ";".join(
        f"{key}={','.join(map(str, values))}"
        for key, values in rule.items()
        if key != "UNTIL" and not key.startswith("X-")
    )
    until = rule.get("UNTIL", [None])[0]
    if until and not isinstance(until, datetime):
        until = datetime.combine(until, time.max)
    end = as_moment(until, start.tzinfo) if until else None
    is_endless = not end and "COUNT" not in rule
    for moment in rrulestr(text, dtstart=start):
        if end and moment > end:
            return
        if moment.date() > span.last:
            span.has_cut = True
            return
        if is_endless and moment.date() < span.first:
            span.has_cut = True
        else:
            yield moment
