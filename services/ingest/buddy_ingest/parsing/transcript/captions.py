"""Read the cues of an SRT, WebVTT, SBV or JSON file, keeping all that a damaged one still holds."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from buddy_ingest.parsing.characters import one_line
from buddy_ingest.parsing.transcript.json_captions import json_cues
from buddy_ingest.parsing.transcript.timings import DAMAGED_TIMING, is_json, is_webvtt, timing
from buddy_shared.errors import InvalidError

# What broadcast captions put before each new speaker's words.
TURN = ">>"

_VOICE = re.compile(r"<v(?:\.[\w.-]+)?[ \t]+([^<>]{1,80})>")
_RUBY_TEXT = re.compile(r"<rt>[^<]*(?:</rt>)?")
_LINE_BREAK = re.compile(r"(?i)<br ?/?>|\[br\]")
# Only the formats' own tags go: a lecture on programming may well say "List<U>".
_MARKUP = re.compile(
    r"(?!(?-i:(?<=[A-Za-z])<[A-Z]>))</?(?:[biuc]|ruby|rt)(?:\.[\w.-]+)?>"
    r"|</?(?:v|lang|font|span)(?:[. ][^<>]{0,200})?>"
    r"|<\d[\d:]+[.,]\d+>|\{\\[^{}]{1,200}\}|\{/?[biu]\}",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{1,8};")
_DIRECTION_MARK = re.compile("[\u200e\u200f\u202a-\u202e]")
_NOT_A_CUE = re.compile(r"^\n(?:NOTE|STYLE|REGION)\b.*(?:\n(?!.*-->).+)*", re.MULTILINE)
# An editor may leave spaces on the line that ends a cue.
_SPACES_BEFORE_NAME = re.compile(r"^[ \t]+(?=\n(?:NOTE\b|[\w-]+ *\n.*-->))", re.MULTILINE)
_TITLE = re.compile(r"^(?:WEBVTT[ \t]+-[ \t]+|Title:)(.+)", re.MULTILINE)
_NAMED_LINES = 5


@dataclass
class Caption:
    start: float
    end: float
    lines: list[str]
    voice: str = ""


@dataclass
class CaptionFile:
    title: str
    captions: list[Caption]
    warnings: list[str]


class _Written(NamedTuple):
    """A cue as its file has it. `number` is that of its line or, in JSON, its own."""

    number: int
    times: tuple[float, float] | None
    body: list[str]
    voice: str = ""


def read_captions(text: str) -> CaptionFile:
    """Give the cues that hold text, in the order of their times and without markup."""
    if is_json(text):
        cues = enumerate(json_cues(text), 1)
        written = [_Written(n, cue.times, [cue.text], cue.speaker) for n, cue in cues]
        return CaptionFile("", *_in_order(written, "of caption"))
    webvtt = is_webvtt(text)
    if webvtt:
        text = _SPACES_BEFORE_NAME.sub("", text)
        text = _NOT_A_CUE.sub(lambda block: "\n" * block[0].count("\n"), text)
    lines = text.split("\n")
    heads = [at for at, line in enumerate(lines) if timing(line) or DAMAGED_TIMING.match(line)]
    if not any(timing(lines[at]) for at in heads):
        raise InvalidError(
            "This file has no caption with a time such as 00:00:01,000 --> 00:00:04,000. "
            "Export it again as SRT, WebVTT or SBV, or name it .txt to add it as plain text."
        )
    written = []
    for at, following in pairwise([*heads, len(lines)]):
        body = _body(lines[at + 1 : following], webvtt, is_last=following == len(lines))
        written.append(_Written(at + 1, timing(lines[at]), body))
    captions, warnings = _in_order(written, "on line")

    header = "\n".join(_body(lines[: heads[0]], webvtt, is_last=False)).strip()
    if header and not webvtt:
        warnings.append("The text before the first caption has no time, and was left out.")
    title = _TITLE.search(header) if webvtt else None
    return CaptionFile(title[1] if title else "", captions, warnings)


def _in_order(written: Iterable[_Written], where: str) -> tuple[list[Caption], list[str]]:
    captions, damaged = [], []
    latest = 0.0
    for number, times, body, voice in written:
        if times is None or times[1] < times[0]:
            damaged.append(number)
        start, end = times or (latest, latest)
        latest = max(start, end)
        if (caption := _caption(start, latest, body)).lines:
            caption.voice = caption.voice or voice
            captions.append(caption)
    warnings = _damage(damaged, where)
    if any(after.start < before.start for before, after in pairwise(captions)):
        warnings.append("Some captions were out of order, and were sorted by their times.")
    return sorted(captions, key=lambda caption: caption.start), warnings


def _body(lines: list[str], webvtt: bool, *, is_last: bool) -> list[str]:
    """Drop the next cue's number or name, which stands just above its timing line."""
    if is_last or not lines:
        return lines
    stands_alone = len(lines) > 1 and not lines[-2].strip()
    # In YouTube's files a line of one space is part of the cue, and ends nothing.
    is_name = webvtt and stands_alone and not lines[-2]
    return lines[:-1] if is_name or lines[-1].strip().isdigit() else lines


def _caption(start: float, end: float, body: list[str]) -> Caption:
    text = _RUBY_TEXT.sub("", _LINE_BREAK.sub("\n", "\n".join(body)))
    voice = _VOICE.search(text)
    if voice:
        text = text[: voice.end()] + _VOICE.sub(f"\n{TURN} ", text[voice.end() :])
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _MARKUP.sub("", text))
    lines = map(one_line, _DIRECTION_MARK.sub("", text).split("\n"))
    return Caption(start, end, list(filter(None, lines)), voice[1] if voice else "")


def _damage(lines: list[int], where: str) -> list[str]:
    if not lines:
        return []
    named = ", ".join(map(str, lines[:_NAMED_LINES]))
    if len(lines) > _NAMED_LINES:
        named += f" and {len(lines) - _NAMED_LINES} more"
    return [
        f"The times {where}{'s' * (len(lines) > 1)} {named} are damaged. "
        "The words there were kept, but their times may be a little off."
    ]
