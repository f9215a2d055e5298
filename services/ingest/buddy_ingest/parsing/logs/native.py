"""Buddy's own format: one JSON object a record."""

import math
from datetime import UTC, datetime

from pydantic import JsonValue

from buddy_ingest.parsing.characters import clean, one_line
from buddy_ingest.parsing.logs.collecting import UnreadableError, quoted
from buddy_shared.contracts.records import LogRecord

_KNOWN = frozenset({"id", "ts", "source", "type", "text", "tags", "refs", "session"})
# Well inside what pydantic will write out again.
_DEEPEST = 32


def native_record(item: JsonValue) -> LogRecord:
    """Raises `UnreadableError`."""
    if not isinstance(item, dict):
        raise UnreadableError("it is not a JSON object")
    moment, written = _moment(item.get("ts")), item.get("text")
    if not isinstance(written, str) or not (text := clean(written).strip()):
        raise UnreadableError('it has no "text"')
    kind, tags = _name(item.get("type"), "type"), _names(item.get("tags"), "tags")
    extra = {clean(key): _cleaned(value) for key, value in item.items() if key not in _KNOWN}
    return LogRecord(
        id=_name(item.get("id"), "id"),
        ts=moment,
        source=_name(item.get("source"), "source"),
        type=kind,
        text=text,
        tags=tags,
        refs=_names(item.get("refs"), "refs"),
        session=_name(item.get("session"), "session"),
        extra=extra,
    )


def _moment(value: JsonValue) -> datetime:
    if value is None:
        raise UnreadableError('it has no "ts"')
    try:
        moment = datetime.fromisoformat(str(value).strip().upper())
    except ValueError:
        raise UnreadableError(
            f'its "ts", {quoted(value)}, is not a time like 2024-03-01T09:30:00-05:00'
        ) from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _name(value: JsonValue, field: str) -> str:
    if isinstance(value, list | dict):
        raise UnreadableError(f'its "{field}" is not text')
    return "" if value is None else one_line(str(value))


def _names(value: JsonValue, field: str) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [name for each in values if (name := _name(each, field))]


def _cleaned(value: JsonValue, depth: int = 0) -> JsonValue:
    if depth > _DEEPEST:
        raise UnreadableError("its fields are nested too deeply")
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, list):
        return [_cleaned(each, depth + 1) for each in value]
    if isinstance(value, dict):
        return {clean(key): _cleaned(each, depth + 1) for key, each in value.items()}
    return None if isinstance(value, float) and not math.isfinite(value) else value
