"""The word lists in `data/`."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from buddy_shared.contracts.records import digest

DATA = files("buddy_profile.observing") / "data"

_SHORT_FORMS = {
    r"\bcan'?t\b": "cannot", r"\bwon't": "will not", r"n't\b": " not", r"'ll\b": " will",
    r"\b(did|do|does|was|is|have|could)nt\b": r"\1 not", r"'m\b": " am", r"'ve\b": " have",
    r"'re\b": " are", r"'d\b": " would", r"\b(it|that|she|he|what|how|there)'s": r"\1 is",
}  # fmt: skip
# A comma inside a pattern has no space after it.
_ENTRY_BREAK = re.compile(r",\s+")


def plain(text: str) -> str:
    """Give text as the lists expect it: in lower case, with "didn't" as "did not"."""
    text = text.lower().replace("’", "'")
    for short, full in _SHORT_FORMS.items():
        text = re.sub(short, full, text)
    return text


@cache
def edition() -> str:
    """Name the present content of the data files."""
    return digest(*sorted(each.read_text("utf-8") for each in DATA.iterdir()))[:8]


@cache
def _table(name: str) -> dict[str, str]:
    entries: dict[str, str] = tomllib.loads((DATA / "words.toml").read_text("utf-8"))[name]
    return entries


@cache
def patterns(name: str) -> dict[str, re.Pattern[str]]:
    return {key: _pattern(entries) for key, entries in _table(name).items()}


@cache
def sets(name: str) -> dict[str, frozenset[str]]:
    return {key: frozenset(_ENTRY_BREAK.split(entries)) for key, entries in _table(name).items()}


def cue(name: str) -> re.Pattern[str]:
    return patterns("cues")[name]


def word_list(name: str) -> re.Pattern[str]:
    return patterns("words")[name]


def _pattern(entries: str) -> re.Pattern[str]:
    choices = "|".join(_ENTRY_BREAK.split(entries.strip()))
    choices = re.sub(r"(?<!\])\*", r"\\w*", choices)
    return re.compile(rf"(?<!\w)(?:{choices})s?(?!\w)")
