"""Read the cues that speech recognisers and caption downloaders save as JSON."""

import json
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pydantic import JsonValue

from buddy_ingest.parsing.decoding import json_start
from buddy_ingest.parsing.transcript.timings import timing
from buddy_shared.errors import InvalidError

# Where Whisper, whisper.cpp, YouTube and Bilibili keep their cues.
_LISTS = ("segments", "transcription", "events", "body")
# Each key, with the seconds in its unit.
_START_BY_KEY = {"start": 1, "starttime": 1, "from": 1, "tstartms": 0.001}
_END_BY_KEY = {"end": 1, "endtime": 1, "to": 1}
_LENGTH_BY_KEY = {"duration": 1, "dur": 1, "ddurationms": 0.001}
# As many hours as SRT can write.
_LATEST = 1000 * 3600
# Some services count `start` in milliseconds, and do not say so. No word takes this many seconds.
_SLOWEST_WORD = 30

Fields = dict[str, JsonValue]


class JsonCue(NamedTuple):
    """`times` is None if they are damaged."""

    times: tuple[float, float] | None
    text: str
    speaker: str


def json_cues(text: str) -> list[JsonCue]:
    start = json_start(text)
    # Blank lines stand for the preface, so that a fault is placed on its own line.
    source = "\n" * text.count("\n", 0, start) + text[start:].rstrip().rstrip("`")
    try:
        whole = json.loads(source, strict=False)
    except json.JSONDecodeError as error:
        raise InvalidError(
            f"This transcript's JSON is damaged or cut short on line {error.lineno}, "
            f"at column {error.colno}. Export it again."
        ) from None
    except (ValueError, RecursionError):
        raise InvalidError(
            "This transcript's JSON is nested too deeply, or has a number of thousands of digits."
        ) from None
    fields = _fields(whole)
    items = next((each for each in [whole, *map(fields.get, _LISTS)] if isinstance(each, list)), [])
    cues = [cue for cue in map(_cue, items) if cue.text.strip()]
    if not any(cue.times for cue in cues):
        raise InvalidError(
            'This JSON file has no caption with a "text" and a "start" in seconds. Export it as '
            'SRT or WebVTT. If it is a life log, give each record a "ts".'
        )
    if 2 * sum(_paces_too_slow(cues)) > len(cues):
        raise InvalidError(
            "This transcript's times seem to be in milliseconds, since most words would last over "
            f"{_SLOWEST_WORD} seconds. Export it as SRT or WebVTT."
        )
    return cues


def _paces_too_slow(cues: list[JsonCue]) -> Iterator[bool]:
    for times, text, _ in cues:
        words = max(len(text.split()), len(text) / 5)
        yield bool(times and times[1] - times[0] > _SLOWEST_WORD * words)


def _fields(value: JsonValue) -> Fields:
    items = value.items() if isinstance(value, dict) else ()
    return {key.strip().lower().replace("_", ""): each for key, each in items}


def _cue(item: JsonValue) -> JsonCue:
    fields = _fields(item)
    fields |= _fields(fields.get("timestamps"))
    pieces = segs if isinstance(segs := fields.get("segs"), list) else []
    texts = [fields.get("text") or fields.get("content") or fields.get("body")]
    texts += [_fields(piece).get("utf8") for piece in pieces]
    speaker = fields.get("speaker")
    return JsonCue(
        _times(fields),
        "".join(each for each in texts if isinstance(each, str)),
        str(speaker) if isinstance(speaker, str | int) else "",
    )


def _times(fields: Fields) -> tuple[float, float] | None:
    if (start := _seconds(fields, _START_BY_KEY)) is None:
        return None
    end = _seconds(fields, _END_BY_KEY)
    return start, round(start + (_seconds(fields, _LENGTH_BY_KEY) or 0), 3) if end is None else end


def _seconds(fields: Fields, units: Mapping[str, float]) -> float | None:
    """Read a number, or a clock's "00:01:02,500"."""
    if (key := next((each for each in units if each in fields), None)) is None:
        return None
    written = str(fields[key]).strip()
    if clock := timing(f"{written} --> {written}"):
        return clock[0]
    try:
        seconds = float(written) * units[key]
    except ValueError:
        return None
    return round(seconds, 3) if 0 <= seconds < _LATEST else None
