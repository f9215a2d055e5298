"""Answers "how long ago" and "how long between" by counting the days between memories."""

import re
from datetime import date

from dateutil.relativedelta import relativedelta

from buddy_chat.memory import evidence
from buddy_chat.memory.evidence import Piece
from buddy_chat.memory.reckoning.deeds import Diary, day_of
from buddy_chat.memory.reckoning.wording import worked_out
from buddy_shared.contracts.chat import Answer
from buddy_shared.contracts.records import Period
from buddy_shared.text.days import one_day
from buddy_shared.text.keywords import keywords
from buddy_shared.text.wording import counted

_OF_A_SPAN = re.compile(
    r"\b(?:how many|number of|count the|in) (?P<unit>day|week|month|year)s\b"
    r"|\bhow (?:long|much time|far apart)\b|\b(?:gap|interval)\b",
    re.IGNORECASE,
)
# Tried in order. What follows a comma is not part of an event.
_EVENTS = [
    re.compile(each.replace("ONE", "(?P<first>[^,]+?)").replace("TWO", "(?P<second>[^,]+)"), re.I)
    for each in (
        r"\b(?:between|apart (?:were|are)|separated?s?) ONE (?:and|from) TWO",
        r"\bfrom ONE (?:to|until|till) TWO",
        r"\b(?:after|before|since) ONE (?:did|was|were|when|came) TWO",
        r"\b(?:days|weeks|months|years|long) (?:did|was|were) ONE (?:come )?(?:after|before) TWO",
        r"\b(?:ago|back|since) (?P<first>[^,]+)",
    )
]
_FRAME = re.compile(
    r"\b(?:the (?:day|time)(?: that| when)?|(?:for the )?(?:last|first)(?: time)?) (?=[a-z])"
)
_FIRST = re.compile(r"\bfirst\b", re.IGNORECASE)
_LAST = re.compile(r"\b(?:i|we) last\b|\blast time\b", re.IGNORECASE)


async def elapsed(question: str, diary: Diary) -> Answer | None:
    """Give None for any other question, and unless each event is remembered."""
    asked = next(filter(None, (each.search(question) for each in _EVENTS)), None)
    if not asked or not (spans := list(_OF_A_SPAN.finditer(question))):
        return None
    unit = next((each["unit"].lower() for each in spans if each["unit"]), "")
    events: list[Piece] = []
    for words in filter(None, (asked["first"], asked.groupdict().get("second"))):
        bare, taken = _FRAME.sub("", words), [each.hit.ref for each in events]
        done = (await diary.deeds(bare)).pieces
        if not (found := [p for p in done if p.hit.ref not in taken and _names(bare, p)]):
            return None
        events.append(_meant(words, found))
    days = [day_of(each) for each in events]
    ends = days if len(days) > 1 else [*days, one_day(diary.today)]
    start, end = sorted(map(_middle, ends))
    length = _in_words(start, end, unit)
    about = "About " if any(each.first != each.last for each in days) else ""
    headline = f"{about}{length}." if len(days) > 1 else f"{about}{length} ago."
    return worked_out(headline, [(p.citation, evidence.described(p, [], None)) for p in events])


def _names(words: str, piece: Piece) -> bool:
    """The verb alone is not enough: "I adopt a dog" is not answered by a cat."""
    stems = keywords(words)
    if len(stems) > 1 and re.search(r"\b(?:i|we)\b", words, re.IGNORECASE):
        stems = stems[1:]
    return bool(set(stems).intersection(keywords(piece.quote)))


def _meant(words: str, found: list[Piece]) -> Piece:
    if _FIRST.search(words):
        return min(found, key=lambda each: day_of(each).first)
    return max(found, key=lambda each: day_of(each).last) if _LAST.search(words) else found[0]


def _middle(period: Period) -> date:
    return period.first + (period.last - period.first) / 2


def _in_words(start: date, end: date, unit: str) -> str:
    """In days, after the whole number of any larger unit that was asked for."""
    days, apart = (end - start).days, relativedelta(end, start)
    whole = {"week": days // 7, "month": 12 * apart.years + apart.months, "year": apart.years}
    if unit not in whole:
        return counted(days, "day")
    return f"{counted(whole[unit], unit)} ({counted(days, 'day')})"
