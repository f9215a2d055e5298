"""Walk JSON Lines or a JSON array, whose items are records or ChatGPT's conversations."""

import contextlib
import json
import re
from collections.abc import Iterator

from pydantic import JsonValue

from buddy_ingest.parsing.decoding import decode
from buddy_ingest.parsing.logs.chatgpt import is_conversation, read_conversation
from buddy_ingest.parsing.logs.collecting import Collector, UnreadableError
from buddy_ingest.parsing.logs.native import native_record

_DECODER = json.JSONDecoder(strict=False)
_ARRAY = re.compile(r"\s*\[(?=\s*[{\]])")
_BETWEEN = re.compile(r"[\s,]*")
_LINE_END = re.compile(r"\r*\n|\r")


def read_json(data: bytes, found: Collector) -> None:
    text = _text(data, found)
    opening = _ARRAY.match(text)
    for place, item in _array(text, opening.end(), found) if opening else _lines(text, found):
        try:
            if is_conversation(item):
                place = place.replace("Item", "Conversation")
                read_conversation(item, place, found)
            else:
                found.add(place, native_record(item))
        except UnreadableError as error:
            found.skip(place, error)


def _text(data: bytes, found: Collector) -> str:
    # `decode` makes a line end of U+2028, which JSON allows inside a string.
    if b"\0" not in data[:4]:
        with contextlib.suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    text, warnings = decode(data)
    found.note(*warnings)
    return text


def _array(text: str, at: int, found: Collector) -> Iterator[tuple[str, JsonValue]]:
    """Go item by item, so that a download that was cut short gives what it has."""
    number = 0
    while not text.startswith("]", at := _next_item(text, at)):
        number += 1
        try:
            item, at = _DECODER.raw_decode(text, at)
        except (ValueError, RecursionError):
            found.note(
                f"The JSON is damaged or cut short at item {number}, so reading ended there."
            )
            return
        yield f"Item {number}", item
    if text[at + 1 :].strip():
        found.note("What follows the end of the JSON array was left out.")


def _next_item(text: str, at: int) -> int:
    gap = _BETWEEN.match(text, at)
    return gap.end() if gap else at


def _lines(text: str, found: Collector) -> Iterator[tuple[str, JsonValue]]:
    try:
        # One object may be spread over many lines.
        whole = _DECODER.decode(text)
    except (ValueError, RecursionError):
        pass
    else:
        yield "Line 1", whole
        return
    for number, line in enumerate(_LINE_END.split(text), 1):
        # Files that were joined end to end each bring a byte-order mark.
        if line := line.strip().strip("\ufeff\x1a"):
            try:
                yield f"Line {number}", _DECODER.decode(line)
            except (ValueError, RecursionError):
                found.skip(f"Line {number}", "it is not valid JSON")
