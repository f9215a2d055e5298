"""Gather a file's records, and what the user should know about those that were left out."""

from datetime import datetime, timedelta, timezone

from buddy_ingest.parsing.characters import one_line
from buddy_ingest.parsing.limits import MAX_FILE_RECORDS, MAX_RECORD_CHARS, no_room
from buddy_shared.contracts.records import Log, LogRecord
from buddy_shared.errors import InvalidError, TooLargeError

# About ten pages. More is a pasted file, which would drown the rest of a search result.
LONGEST_TEXT = 20_000
MOST_FAULTS = 20
_QUOTED_CHARS = 40
# Programs write the years 1 and 9999 for "unknown", and sums on those dates overflow.
_YEARS = range(1000, 3000)


class UnreadableError(ValueError):
    """One line, row, event or message cannot be read. The message ends a sentence about it."""


def quoted(value: object) -> str:
    """Show a bad value in a warning, however long it is."""
    text = one_line(str(value)[: 2 * _QUOTED_CHARS])
    return f'"{text}"' if len(text) <= _QUOTED_CHARS else f'"{text[:_QUOTED_CHARS]}…"'


def check_count(count: int, items: str) -> None:
    """Readers call this as early as they can count, so that the refusal is quick."""
    if count > MAX_FILE_RECORDS:
        raise TooLargeError(
            f"This file has more than {MAX_FILE_RECORDS:,} {items}, the most that Buddy imports "
            "at once. Split it, or export a shorter period, and add the parts."
        )


def in_fixed_zone(moment: datetime) -> datetime:
    """Keep the clock's reading, with an offset in whole minutes: all that JSON carries."""
    minutes = int((moment.utcoffset() or timedelta()).total_seconds() / 60)
    return moment.replace(tzinfo=timezone(timedelta(minutes=minutes)))


class Collector:
    """`place` names an item as the user would find it: "Line 3", "Event 12".

    `room` is the number of records that the space can still take.
    """

    def __init__(self, room: int | None = None) -> None:
        self._room = room
        self._records: list[LogRecord] = []
        self._notes: list[str] = []
        self._faults: list[str] = []
        self._unlisted = 0

    def add(self, place: str, record: LogRecord) -> None:
        if record.ts.year not in _YEARS:
            self.skip(place, f"it is dated in the year {record.ts.year}")
            return
        check_count(len(self._records) + 1, "records")
        payee = record.payment.payee if record.payment else ""
        names = [record.id, record.source, record.type, record.session, *record.tags, *record.refs]
        if len(payee) + sum(map(len, names)) + len(names) > MAX_RECORD_CHARS:
            self.skip(place, f"its names, ids and tags run to over {MAX_RECORD_CHARS:,} characters")
            return
        if record.extra and len(str(record.extra)) > MAX_RECORD_CHARS:
            self.fault(
                f"{place} was kept without its further fields, "
                f"which run to over {MAX_RECORD_CHARS:,} characters."
            )
            record = record.model_copy(update={"extra": {}})
        if len(record.text) > LONGEST_TEXT:
            self.fault(f"{place} was cut to its first {LONGEST_TEXT:,} characters.")
            record = record.model_copy(update={"text": record.text[:LONGEST_TEXT]})
        if len(self._records) == self._room:
            raise no_room(self._room)
        self._records.append(record)

    def skip(self, place: str, reason: object) -> None:
        self.fault(f"{place} was left out: {reason}.")

    def fault(self, sentence: str) -> None:
        """Warn of one item. Past the first few, these are only counted."""
        if len(self._faults) < MOST_FAULTS:
            self._faults.append(one_line(sentence))
        else:
            self._unlisted += 1

    def note(self, *sentences: str) -> None:
        """Warn of the file as a whole."""
        self._notes.extend(map(one_line, sentences))

    def log(self, title: str) -> Log:
        if not self._records:
            reasons = [*self._faults[:3], *self._notes]
            raise InvalidError(" ".join(["This file holds no record that can be read.", *reasons]))
        rest = [f"Warnings not listed: {self._unlisted:,} more."] if self._unlisted else []
        warnings = [*self._notes, *self._faults, *rest]
        return Log(title=title, records=self._records, warnings=warnings)
