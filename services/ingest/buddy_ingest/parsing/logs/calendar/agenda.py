"""Turn each occurrence of a calendar's events into a record."""

import contextlib
import re
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

import icalendar
from icalendar.timezone import tzp
from pydantic import JsonValue

from buddy_ingest.parsing.limits import MAX_EVENT_REPEATS, MAX_FILE_REPEATS
from buddy_ingest.parsing.logs.calendar.components import Components, split_components
from buddy_ingest.parsing.logs.calendar.events import Event, parse_event
from buddy_ingest.parsing.logs.calendar.repeats import Span, occurrences
from buddy_ingest.parsing.logs.collecting import (
    LONGEST_TEXT,
    Collector,
    UnreadableError,
    check_count,
    in_fixed_zone,
)
from buddy_shared.contracts.records import LogRecord

_STAMP = re.compile(r"(?i)(?:DTSTAMP|LAST-MODIFIED|CREATED)[^:]*:((?:19|20)\d{6})")
# Clocks change yearly, at one time of day. Any other rule could keep dateutil busy for ever.
_ODD_ZONE_RULE = re.compile(r"(?i)RRULE(?:(?!.*FREQ=YEARLY)|.*BY(?:HOUR|MINUTE|SECOND)=\d+,)")
# What icalendar, dateutil and zoneinfo raise for a value that makes no sense.
_FAULTS = (
    ValueError, OverflowError, TypeError, AttributeError, LookupError, OSError, RecursionError,
)  # fmt: skip


def read_calendar(data: bytes, found: Collector) -> str:
    """Give the calendar's name."""
    parts = split_components(data)
    found.note(*parts.warnings)
    check_count(len(parts.blocks["VEVENT"]), "events")
    home = _load_zones(parts)
    events = {}
    for number, lines in enumerate(parts.blocks["VEVENT"], 1):
        try:
            events[f"Event {number}"] = parse_event(lines, home or UTC)
        except _FAULTS as error:
            found.skip(f"Event {number}", _reason(error))
    if events:
        span = Span.around(_last_written(parts, list(events.values())))
        _add_events(_latest_revisions(events), span, home, found)
        if span.has_cut:
            found.note(
                f"Repeats are listed up to {span.last}, a year past the file's own latest date, "
                f"and endless ones no further back than {span.first}. A later export adds more."
            )
    return parts.header.get("X-WR-CALNAME", "").replace("\\", "")


def _load_zones(parts: Components) -> tzinfo | None:
    """Give the calendar's own zone, if it names one."""
    # icalendar remembers each zone that it parses, and two files may use one name for two zones.
    tzp.use_default()
    for lines in parts.blocks["VTIMEZONE"]:
        with contextlib.suppress(*_FAULTS):  # Its events are then reported as in an unknown zone.
            if not any(map(_ODD_ZONE_RULE.match, lines)):
                icalendar.Timezone.from_ical("\r\n".join(lines))
    try:
        return ZoneInfo(parts.header.get("X-WR-TIMEZONE", ""))
    except _FAULTS:
        return None


def _last_written(parts: Components, events: list[Event]) -> date:
    """Stand in for today's date, by which a rebuild would give other records."""
    lines = (line for block in parts.blocks["VEVENT"] for line in block)
    for stamp in sorted({found[1] for line in lines if (found := _STAMP.match(line))})[::-1]:
        with contextlib.suppress(ValueError):
            written = date.fromisoformat(stamp)
            # Some programs stamp every event 1970.
            if written.year > 1970:
                return written
    starts = (event.start.date() for event in events if 1000 < event.start.year < 3000)
    return max(starts, default=date(1970, 1, 1))


def _latest_revisions(events: dict[str, Event]) -> dict[str, Event]:
    latest: dict[tuple[str, date | None], int] = defaultdict(int)
    for event in events.values():
        key = event.uid, event.replaces
        latest[key] = max(latest[key], event.revision)
    # Two exports in one file have each event twice, but some programs give all events one id.
    firsts: dict[object, str] = {}
    for place, event in events.items():
        if not event.uid:
            firsts[place] = place
        elif event.revision == latest[event.uid, event.replaces]:
            firsts.setdefault((event.uid, event.replaces, event.start, event.summary), place)
    return {place: events[place] for place in firsts.values()}


def _add_events(
    events: dict[str, Event], span: Span, home: tzinfo | None, found: Collector
) -> None:
    moved: dict[str, list[date]] = defaultdict(list)
    for event in events.values():
        if event.uid and event.replaces:
            moved[event.uid].append(event.replaces)
    room = MAX_FILE_REPEATS
    for place, event in events.items():
        if event.is_cancelled:
            continue
        if event.doubt:
            found.fault(f"{place} {event.doubt}.")
        try:
            if event.rules and room <= 0:
                raise UnreadableError(f"the file has over {MAX_FILE_REPEATS:,} repeats before it")
            is_single = event.replaces is not None
            times = [(event.start, event.length)] if is_single else []
            times = times or occurrences(event, moved[event.uid], span)
            if len(times) > MAX_EVENT_REPEATS:
                found.fault(f"{place} was cut to its first {MAX_EVENT_REPEATS:,} repeats.")
            room -= len(times)
            for start, length in times[:MAX_EVENT_REPEATS]:
                found.add(place, _record(event, start, length, home))
        except _FAULTS as error:
            found.skip(place, _reason(error))


def _record(event: Event, start: datetime, length: timedelta, home: tzinfo | None) -> LogRecord:
    # Google writes single events in UTC, where an evening may fall on the next day.
    if home and not event.is_all_day and start.tzname() == "UTC":
        start = start.astimezone(home)
    title = event.summary or "Untitled event"
    text = f"{title} ({_duration(length, event.is_all_day)})" if length else title
    extra: dict[str, JsonValue] = {
        "description": event.description[:LONGEST_TEXT],
        "attendees": [*event.attendees],
    }
    return LogRecord(
        ts=in_fixed_zone(start),
        source="calendar",
        type="event",
        text=f"{text} - {event.location}" if event.location else text,
        tags=event.tags,
        extra={key: value for key, value in extra.items() if value},
    )


def _duration(length: timedelta, is_all_day: bool) -> str:
    if is_all_day:
        return f"{length.days} days" if length.days > 1 else "1 day"
    minutes = round(length.total_seconds() / 60)
    return f"{minutes / 60:g}h" if minutes >= 60 and minutes % 15 == 0 else f"{minutes}m"


def _reason(error: Exception) -> object:
    return error if isinstance(error, UnreadableError) else "its times or repeats cannot be read"
