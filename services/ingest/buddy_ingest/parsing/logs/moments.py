"""Read a record's time: ISO 8601, a Unix time, or a date and a clock as people write them."""

import contextlib
import re
from collections.abc import Callable
from datetime import UTC, datetime, time

from buddy_ingest.parsing.logs.dates import parse_date
from buddy_shared.contracts.records import DateOrder

# Seconds from 1973 to 2286, or the same in milliseconds, microseconds or nanoseconds.
_UNIX = re.compile(r"([0-9]{9,10}?)((?:[0-9]{3}){0,3})(?:\.([0-9]+))?")
_ISO = re.compile(r"\d{4}-?(?:\d\d-?\d\d|W\d\d-?\d)(?:[T ]\d\d(?::?\d\d.*|Z)?)?")
# As milliseconds, these digits would be a time in the 1970s.
_COMPACT = re.compile(r"^((?:19|20)\d{6})(\d{4}|\d{6})$")
# "EST" and "CST" each name several zones, so only an offset is understood.
_CLOCK = re.compile(
    r"(?: AT |[ T]|(?<=日))(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r" ?(?:(?P<half>[AP])\.?M\.?)? ?(?:Z|UTC|GMT)? ?(?P<offset>[+-]\d\d(?::?\d\d)?)?$"
)
_LONGEST = 60


def parse_moment(text: str, order: Callable[[], DateOrder]) -> datetime | None:
    """A time with no zone is in UTC. `order` is called only for a date that is not ISO's."""
    text = " ".join(text.upper().split())
    if len(text) > _LONGEST:
        return None
    text = _COMPACT.sub(r"\1T\2", text)
    if unix := _UNIX.fullmatch(text):
        return datetime.fromtimestamp(float(f"{unix[1]}.{unix[2]}{unix[3] or 0}"), UTC)
    if _ISO.fullmatch(text):
        with contextlib.suppress(ValueError):
            moment = datetime.fromisoformat(text)
            return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    clock = _CLOCK.search(text)
    written = text[: clock.start()] if clock else text
    if not (parse_date(written, "dmy", whole=True) or parse_date(written, "mdy", whole=True)):
        return None
    try:
        day = parse_date(written, order(), whole=True)
        return datetime.combine(day, _time(clock) if clock else time(tzinfo=UTC)) if day else None
    except ValueError:
        return None


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"] == "P")
    return time.fromisoformat(
        f"{hour:02}:{clock['minute']}:{clock['second'] or '00'}{clock['offset'] or 'Z'}"
    )
