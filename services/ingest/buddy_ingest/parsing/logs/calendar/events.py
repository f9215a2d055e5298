"""Parse one event."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any

import icalendar

from buddy_ingest.parsing.characters import clean, one_line
from buddy_ingest.parsing.logs.calendar.components import property_name
from buddy_ingest.parsing.logs.collecting import UnreadableError

_TIMING = frozenset({"DTSTART", "DTEND", "DURATION", "RRULE", "RDATE", "EXDATE", "RECURRENCE-ID"})
# Parsing is the slow step, and most of an event's lines are of no use here.
_USED = _TIMING | {"SUMMARY", "LOCATION", "DESCRIPTION", "CATEGORIES", "ATTENDEE"}


@dataclass(frozen=True)
class Event:
    """An event of whole days starts at midnight UTC, as any bare date does.

    `added` and `dropped` are occurrences beside its `rules`, and `replaces` is one of another
    event with this `uid`. `doubt` ends a warning about it.
    """

    uid: str
    revision: int
    is_cancelled: bool
    summary: str
    location: str
    description: str
    tags: list[str]
    attendees: list[str]
    start: datetime
    length: timedelta
    is_all_day: bool
    rules: list[icalendar.vRecur]
    added: list[tuple[datetime, timedelta]]
    dropped: list[date]
    replaces: date | None
    doubt: str


def parse_event(lines: list[str], home: tzinfo) -> Event:
    """A time with no zone is in `home`. Raises `ValueError` or `OverflowError`."""
    if lines[-1].upper() != "END:VEVENT":
        raise UnreadableError("it is cut short")
    named = [(property_name(line), line) for line in lines]
    used = [line for name, line in named if name in _USED and line.partition(":")[2]]
    plain = {name: line.partition(":")[2].strip() for name, line in named}
    event = icalendar.Event.from_ical("\r\n".join(["BEGIN:VEVENT", *used, "END:VEVENT"]))
    if broken := next((name for name, _ in event.errors if name in _TIMING), None):
        raise UnreadableError(f"its {broken} cannot be read")
    replaces = _first(event, "RECURRENCE-ID")
    if not isinstance(begins := _first(event, "DTSTART") or replaces, date):
        raise UnreadableError("it has no start")
    is_all_day = not isinstance(begins, datetime)
    start = as_moment(begins, UTC if is_all_day else home)
    length = _length(start, _first(event, "DTEND") or _first(event, "DURATION"))
    length = length or timedelta(days=is_all_day)
    revision = plain.get("SEQUENCE", "")
    return Event(
        uid=one_line(plain.get("UID", "")),
        revision=int(revision) if revision.isdecimal() else 0,
        is_cancelled=plain.get("STATUS", "").upper() == "CANCELLED",
        summary=one_line(_text(event, "SUMMARY")),
        location=", ".join(filter(None, map(one_line, _text(event, "LOCATION").split("\n")))),
        description=clean(_text(event, "DESCRIPTION")).strip(),
        tags=[one_line(tag) for each in _all(event, "CATEGORIES") for tag in each.cats if tag],
        attendees=[_attendee(each) for each in _all(event, "ATTENDEE")],
        start=start,
        length=length,
        is_all_day=is_all_day,
        rules=_all(event, "RRULE"),
        added=[_added(each, start, length) for each in _listed(event, "RDATE")],
        dropped=[each for each in _listed(event, "EXDATE") if isinstance(each, date)],
        replaces=replaces if isinstance(replaces, date) else None,
        doubt=_doubt(event, home),
    )


def as_moment(value: date, zone: tzinfo | None) -> datetime:
    if not isinstance(value, datetime):
        return datetime.combine(value, time(), zone)
    return value if value.tzinfo else value.replace(tzinfo=zone)


def _all(event: icalendar.Component, name: str) -> list[Any]:
    values = event.get(name, [])
    return values if isinstance(values, list) else [values]


def _first(event: icalendar.Component, name: str) -> object:
    return next((each.dt for each in _all(event, name)), None)


def _listed(event: icalendar.Component, name: str) -> list[object]:
    return [each.dt for line in _all(event, name) for each in line.dts]


def _text(event: icalendar.Component, name: str) -> str:
    return str(next(iter(_all(event, name)), ""))


def _attendee(address: icalendar.vCalAddress) -> str:
    return one_line(str(address.params.get("CN") or address.rpartition(":")[2]))


def _length(start: datetime, end: object) -> timedelta:
    if isinstance(end, date):
        # Within one zone, Python subtracts clock readings, and misses a change of the clocks.
        end = as_moment(end, start.tzinfo).astimezone(UTC) - start.astimezone(UTC)
    return max(end, timedelta()) if isinstance(end, timedelta) else timedelta()


def _added(value: object, start: datetime, length: timedelta) -> tuple[datetime, timedelta]:
    begins, end = value if isinstance(value, tuple) else (value, length)
    if not isinstance(begins, date):
        raise UnreadableError("its RDATE cannot be read")
    if not isinstance(begins, datetime):
        begins = datetime.combine(begins, start.time())
    moment = as_moment(begins, start.tzinfo)
    return moment, _length(moment, end)


def _doubt(event: icalendar.Component, home: tzinfo) -> str:
    for each in _all(event, "DTSTART"):
        if "TZID" in each.params and isinstance(each.dt, datetime) and not each.dt.tzinfo:
            return f"is in an unknown time zone, and was read as {home}"
    if any("RANGE" in each.params for each in _all(event, "RECURRENCE-ID")):
        return "changes all later repeats, but only its own was changed"
    return ""
