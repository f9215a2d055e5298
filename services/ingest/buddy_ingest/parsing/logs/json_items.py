"""Walk JSON Lines or a JSON array, whose items are records or ChatGPT's conversations."""

import json
import re
from collections.abc import Iterator
from functools import cache

from pydantic import JsonValue

from buddy_ingest.parsing.decoding import characters, json_start
from buddy_ingest.parsing.logs.chatgpt import is_conversation, read_conversation
from buddy_ingest.parsing.logs.collecting import Collector, UnreadableError, check_count
from buddy_ingest.parsing.logs.dates import settle_order
from buddy_ingest.parsing.logs.native import TOO_DEEP, native_record, written_time
from buddy_shared.contracts.records import DateOrder

_DECODER = json.JSONDecoder(strict=False)
_ARRAY = re.compile(r"\[(?=\s*[{\]])")
_BETWEEN = re.compile(r"[\s,]*")
_LINE_END = re.compile(r"\r{0,2}\n|\r")
_NO_ITEM = re.compile(r"```\w*|//.*|[\[\]]|")


def read_json(data: bytes, asked: DateOrder | None, found: Collector) -> None:
    text, warnings = characters(data)
    found.note(*warnings)
    check_count(text.count('"ts":'), "records")

    @cache
    def order() -> DateOrder:
        """This takes a pass of its own, which a file with ISO's dates is spared."""
        items = _items(text, Collector())
        return settle_order(
            ((place.lower(), written_time(item)) for place, item in items), asked, found
        )

    for place, item in _items(text, found):
        try:
            if is_conversation(item):
                place = place.replace("Item", "Conversation")
                read_conversation(item, place, found)
            else:
                found.add(place, native_record(item, order))
        except UnreadableError as error:
            found.skip(place, error)


def _items(text: str, found: Collector) -> Iterator[tuple[str, JsonValue]]:
    if opening := _ARRAY.match(text, json_start(text)):
        return _array(text, opening.end(), found)
    return _lines(text, found)


def _array(text: str, at: int, found: Collector) -> Iterator[tuple[str, JsonValue]]:
    """Go item by item, so that a download that was cut short gives what it has."""
    number = 0
    while not text.startswith("]", at := _next_item(text, at)):
        check_count(number := number + 1, "items")
        try:
            item, at = _DECODER.raw_decode(text, at)
        except RecursionError:
            found.note(f"Reading ended at item {number}: {TOO_DEEP}.")
            return
        except ValueError:
            found.note(
                f"The JSON is damaged or cut short at item {number}, so reading ended there."
            )
            return
        yield f"Item {number}", item
    if text[at + 1 :].strip().strip("`"):
        found.note("What follows the end of the JSON array was left out.")


def _next_item(text: str, at: int) -> int:
    gap = _BETWEEN.match(text, at)
    return gap.end() if gap else at


def _lines(text: str, found: Collector) -> Iterator[tuple[str, JsonValue]]:
    try:
        # One object may be spread over many lines, in any way.
        whole = _DECODER.decode(text)
    except (ValueError, RecursionError):
        pass
    else:
        yield "Line 1", whole
        return
    for count, (number, source) in enumerate(_sources(_LINE_END.split(text)), 1):
        check_count(count, "lines")
        try:
            yield f"Line {number}", _DECODER.decode(source.removesuffix(","))
        except RecursionError:
            found.skip(f"Line {number}", TOO_DEEP)
        except ValueError:
            found.skip(f"Line {number}", "it is not valid JSON")


def _sources(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Give each item's first line and its text, which is one line unless it has been indented."""
    at = 0
    while at < len(lines):
        first, at = at, at + 1
        # Files that were joined end to end each bring a byte-order mark.
        source = lines[first].strip().strip("\ufeff\x1a")
        if source == "{":
            indent = _indent(lines[first])
            while at < len(lines) and (_indent(lines[at]) > indent or not lines[at].strip()):
                at += 1
            at += at < len(lines) and lines[at].lstrip().startswith("}")
            source = "\n".join([source, *lines[first + 1 : at]]).strip()
        if not _NO_ITEM.fullmatch(source):
            yield first + 1, source


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
