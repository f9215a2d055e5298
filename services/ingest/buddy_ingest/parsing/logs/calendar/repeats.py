"""List the times at which an event happens."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import MAXYEAR, date, datetime, time, timedelta
from itertools import islice

import icalendar
from dateutil.rrule import rrulestr

from buddy_ingest.parsing.limits import MAX_EVENT_REPEATS, MAX_REPEAT_STEPS
from buddy_ingest.parsing.logs.calendar.events import Event, as_moment
from buddy_ingest.parsing.logs.collecting import UnreadableError

_BACK = timedelta(days=3653)
_AHEAD = timedelta(days=365)
# Each frequency, with the days that one step of a search for its repeats covers.
_STEP_DAYS = {"HOURLY": 0.25, "DAILY": 1, "WEEKLY": 7, "MONTHLY": 30, "YEARLY": 120}
# Dates fall on the same weekdays again after this many years.
_CYCLE = 400
_MOST_TIMES_A_DAY = 96
_UNITS = ("HOUR", "MINUTE", "SECOND")


@dataclass
class Span:
    """No repeat is listed after `last`, nor an endless one before `first`. The start always is.

    `has_cut` becomes true once that has left any out. `steps` is the work done on the file so far.
    """

    first: date
    last: date
    has_cut: bool = False
    steps: float = 0

    @classmethod
    def around(cls, day: date) -> "Span":
        return cls(day - _BACK, day + _AHEAD)

    def spend(self, steps: float) -> None:
        self.steps += steps
        if self.steps > MAX_REPEAT_STEPS:
            raise UnreadableError("the file's repeats take too long to work out")


def occurrences(event: Event, moved: list[date], span: Span) -> list[tuple[datetime, timedelta]]:
    """Give each start and length, less those dropped or `moved`. Stop just past the limit."""
    times = {event.start: event.length}
    for rule in event.rules:
        for moment in _repeats(rule, event.start, span):
            if len(times) > MAX_EVENT_REPEATS:
                break
            times[moment] = event.length
    times.update(event.added)
    gone = [*event.dropped, *moved]
    if gone:
        span.spend(len(gone))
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
    until = rule.get("UNTIL", [None])[0]
    if until and not isinstance(until, datetime):
        until = datetime.combine(until, time.max)
    end = as_moment(until, start.tzinfo) if until else None
    is_endless = not end and "COUNT" not in rule
    for moment in islice(_unbounded(rule, start, span), rule.get("COUNT", [None])[0]):
        if end and moment > end:
            return
        if moment.date() > span.last:
            span.has_cut = True
            return
        if is_endless and moment.date() < span.first:
            span.has_cut = True
        else:
            yield moment


def _unbounded(rule: icalendar.vRecur, start: datetime, span: Span) -> Iterator[datetime]:
    """Repeat by the clock on the wall, which keeps 9:00 at 9:00 when daylight saving starts."""
    frequency, interval = rule.get("FREQ", [""])[0], rule.get("INTERVAL", [1])[0]
    if frequency not in _STEP_DAYS or interval < 1 or _is_frantic(rule):
        raise UnreadableError("it repeats more often than hourly, or does not say how often")
    # dateutil refuses the mixtures of dates, zones and UNTIL that real calendars have.
    text = ";".join(
        f"{key}={','.join(map(str, values))}"
        for key, values in rule.items()
        if key not in ("UNTIL", "COUNT") and not key.startswith("X-")
    )
    # It also looks for 30 February until the year 9999, so the search is made in the last cycle.
    later = (MAXYEAR - max(start.year, span.last.year)) // _CYCLE * _CYCLE
    before = start.replace(year=start.year + later, tzinfo=None)
    step_days = _STEP_DAYS[frequency] * (1 if frequency == "HOURLY" else interval)
    span.spend(1)
    for moment in rrulestr(text, dtstart=before):
        span.spend(max(1, (moment - before).days / step_days))
        yield moment.replace(year=moment.year - later, tzinfo=start.tzinfo)
        before = moment
    span.steps += (date.max - before.date()).days / step_days


def _is_frantic(rule: icalendar.vRecur) -> bool:
    """Say whether a rule's parts make it repeat far more often than its frequency says."""
    hours, minutes, seconds = (len(rule.get(f"BY{unit}", [0])) for unit in _UNITS)
    if rule.get("FREQ") == ["HOURLY"]:
        return minutes * seconds > 1 or "BYSETPOS" in rule
    return hours * minutes * seconds > _MOST_TIMES_A_DAY
