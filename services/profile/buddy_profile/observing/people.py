"""The people whom a text names, by first name or by a word for kin."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from buddy_profile.observing.lexicon import DATA, patterns, word_list

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_BEFORE_PERSON = re.compile(
    r"(?:\b(?:with|met|saw|see|visit(?:ed|ing)?|call(?:ed|ing)?|rang|ring|phoned?|text(?:ed)?"
    r"|messaged|emailed|facetimed?|told|hosted|invited|friend|mate|hi|hey|dear"
    r"|sent|gave|helped|treated|trust|adore|miss|resent|between|(?:count|rely|lean|in) on"
    r"|(?:spoke|talk\w*|chat\w*|wrote|letter|postcard|call|phone|message|note|close\w*) to)"
    r"|\bw/) ?$",
    re.IGNORECASE,
)
_AFTER_PERSON = re.compile(
    r" (?:and (?:I|me)\b|(?:came|called|rang|phoned|visited|texted|said|told|popped|dropped)\b)"
    r"| (?:ignored|hugged|thanked|invited|forgave) (?:me|my)\b"
    r"| (?:is|was|has been) (?:\w+ ){1,3}(?:friend|for me)\b"
    r"|['’]s (?:birthday|place|house|flat|party|wedding|for)\b"
)
_BEFORE_THING = re.compile(
    r"(?:\b(?:the|the new|in|an?|near|(?<!count )(?<!rely )(?<!lean )(?<!in )on)|\d) $",
    re.IGNORECASE,
)
_JOINED = re.compile(r",? (?:and|&|\+) |, |/")
_NOT_OWN = re.compile(r"(?:\b(?:his|her|their|your|a)|['’]s) (?:\w+ )?$", re.IGNORECASE)
# Whoever is spoken to is not spoken of: "Thanks, Ana!"
_ADDRESSED = re.compile(
    r"^(?:Hey|Hi|Hello|Thanks|Sure|Wow|Oh|Yeah|Alright|Bye),? (?P<greeted>[A-Z]\w+),?"
    r"|(?<!sister)(?<!brother)(?<!friend), (?P<last>[A-Z]\w+)(?=[!?.,]| -|$)"
)
_NO_SURNAMES = ("place", "company")
_NO_NAMES = ("calendar", "relative", "place", "company")


@cache
def _first_names() -> frozenset[str]:
    return frozenset((DATA / "names.txt").read_text("utf-8").split())


def people_in(text: str) -> list[str]:
    """In lower case. "My sister Ana" is Ana alone."""
    text = _ADDRESSED.sub(_unless_name, text)
    names = {start: text[start:end].lower() for start, end in _name_spans(text)}
    relatives = [
        word[0]
        for word in word_list("relative").finditer(text.lower())
        if not _NOT_OWN.search(text[: word.start()])
        and not {word.end() + 1, word.end() + 2} & names.keys()
    ]
    return list(dict.fromkeys([*names.values(), *relatives]))


def first_name(name: str, address: str) -> str:
    """Name whoever a mail is to: "Ruiz, Ana", "Aunt Ana" and ana.ruiz@example.org are Ana."""
    given = name.rpartition(", ")[2] or address.partition("@")[0]
    words: list[str] = _WORD.findall(given.lower())
    known = (word for word in words if word in _first_names())
    return next(known, words[0] if words else "")


@lru_cache(maxsize=4096)
def anonymous(text: str) -> str:
    """Call everyone what the examples call them, so that no name sways a judgement."""
    text = _ADDRESSED.sub(_unless_name, text)
    for start, end in reversed(list(_name_spans(text))):
        text = f"{text[:start]}Sam{text[end:]}"
    return text


def _unless_name(match: re.Match[str]) -> str:
    name = match["greeted"] or match["last"]
    is_listed = match["last"] and any(_name_spans(match.string[: match.start()]))
    return "" if name.lower() in _first_names() and not is_listed else match[0]


def _name_spans(text: str) -> Iterator[tuple[int, int]]:
    last_end = None
    for word in _WORD.finditer(text):
        start, end = word.span()
        name, since = word[0].lower(), None if last_end is None else text[last_end:start]
        # Some people type no capitals, and then only the list can tell a name.
        if not (word[0].istitle() or (text.islower() and name in _first_names())):
            continue
        if since != " " and _is_name(name, text[:start], text[end:], since):
            last_end = end
            yield start, end


def _is_name(word: str, before: str, after: str, since_last: str | None) -> bool:
    following = after[1:].partition(" ")[0].rstrip(".,")
    if following.istitle() and any(
        word_list(each).fullmatch(following.lower()) for each in _NO_SURNAMES
    ):
        return False
    if _BEFORE_THING.search(before) or any(word_list(each).fullmatch(word) for each in _NO_NAMES):
        return False
    if word in _first_names():
        return True
    if any(pattern.fullmatch(word) for key, pattern in patterns("cues").items() if key != "past"):
        return False
    previous = before.rstrip(", ").rpartition(" ")[2].lower()
    return bool(
        _BEFORE_PERSON.search(before)
        or _AFTER_PERSON.match(after)
        or word_list("relative").fullmatch(previous)
        or (since_last and _JOINED.fullmatch(since_last))
    )
