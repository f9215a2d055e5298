"""The line that starts a cue in SRT, WebVTT and SBV, by which a caption file is also known."""

import re

from buddy_ingest.parsing.decoding import json_start

_TIME = r"(?:\d{1,3}:)?\d{1,2}:\d{1,2}(?:[,.]\d{1,6})?"
_SBV_TIME = r"\d{1,3}:\d\d:\d\d\.\d{1,3}"
# A word processor makes a dash or an arrow of "-->".
_ARROW = r"(?:(?:--?|[–—]) ?>|→)"
_TIMING = re.compile(
    rf"[ \t]*(?:({_TIME})[ \t]*{_ARROW}[ \t]*({_TIME})(?:[ \t].*)?"
    rf"|({_SBV_TIME}), ?({_SBV_TIME})\s*)"
)
# A timing line that cannot be read, or that the end of the file cuts short.
DAMAGED_TIMING = re.compile(r"\s*(?:-?\d\w*:\S{0,16}\s*-->|\d+:\d\d:\d\d[,.]\d[ ,\d:.-]*$)")
_HEADER = re.compile(r"WEBVTT(?:\s|$)", re.IGNORECASE)
_JSON = re.compile(r'(?:\[\s*)?\{\s*"')
_JSON_CUE = re.compile(
    r'(?i)"(?:start|start_?time|tStartMs|wireMagic|segments|transcription)"\s*:|"from"\s*:\s*\d'
)
_JSON_RECORD = re.compile(r'(?i)"(?:ts|mapping)"\s*:')
# Whisper puts all that was said before the first cue, which a file's opening then does not reach.
_WHOLE_TEXT = re.compile(r'(?s)\{\s*(?:"\w+"\s*:[^{},]{1,40},\s*)*"text"\s*:\s*"(?:[^"\\]|\\.)*+')
_LAST_KEY = 40
_FULL_TIME = re.compile(r"\d[,.]\d")


def timing(line: str) -> tuple[float, float] | None:
    """Give the start and end in seconds, if this is a timing line."""
    if not (found := _TIMING.fullmatch(line)):
        return None
    start, end = map(_seconds, filter(None, found.groups()))
    return start, end


def is_webvtt(text: str) -> bool:
    return bool(_HEADER.match(text.lstrip()))


def is_json(text: str) -> bool:
    return bool(_JSON.match(text, json_start(text)))


def opens_as_captions(text: str, extension: str = "") -> bool:
    """A timetable may open with "9:00 -> 10:00", so a fraction of a second is asked for."""
    if extension == ".json" and is_json(text) and not _JSON_RECORD.search(text):
        whole = _WHOLE_TEXT.match(text, json_start(text))
        return bool(_JSON_CUE.search(text) or (whole and len(text) - whole.end() < _LAST_KEY))
    lines = text.lstrip().splitlines()[:2]
    if lines and lines[0].strip().isdigit():
        del lines[0]
    return is_webvtt(text) or bool(lines and timing(lines[0]) and _FULL_TIME.search(lines[0]))


def _seconds(time: str) -> float:
    parts = reversed(time.replace(",", ".").split(":"))
    return round(sum(float(part) * 60.0**place for place, part in enumerate(parts)), 3)
