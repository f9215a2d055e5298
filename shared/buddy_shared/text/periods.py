"""The days that a text speaks of, from "yesterday" to "the week before 9 June 2023"."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from typing import Literal

from buddy_shared.contracts.records import Period
from buddy_shared.text.dates import (
    COUNT,
    UNIT,
    WEEKDAY,
    Mention,
    Now,
    counted,
    simple_mentions,
    weekday_number,
)
from buddy_shared.text.days import (
    EARLIEST,
    LATEST,
    around,
    in_words,
    one_day,
    share,
    shifted,
    weekday_from,
)

__all__ = ["EARLIEST", "LATEST", "Mention", "in_words", "periods_in"]

_DAY = timedelta(1)
_LEAD_CHARS = 48
_FLAGS = re.IGNORECASE | re.ASCII
_ORDINALS = {
    "first": 0,
    "second": 1,
    "third": 2,
    "fourth": 3,
    "1st": 0,
    "2nd": 1,
    "3rd": 2,
    "4th": 3,
}
_THIRDS = {"early": 0, "beginning": 0, "start": 0, "mid": 1, "middle": 1, "late": 2, "end": 2}

_THIRD = re.compile(
    r"\b(?:(early|mid|late)(?: in)?|(?:the )?(beginning|start|middle|end) of)[ -](?:the )?$", _FLAGS
)
_NTH = re.compile(
    rf"\b(?:the )?(?P<nth>{'|'.join(_ORDINALS)}|last|final) "
    rf"(?:(?P<unit>day|weekend|week|month|quarter|half)|{WEEKDAY}) (?:of|in) $",
    _FLAGS,
)
_WEEK_OF = re.compile(r"\bthe (weekend|week) of $", _FLAGS)
_OFFSET = re.compile(
    rf"\b(?:the |(?P<count>{COUNT}) )(?:last )?(?:{UNIT}s?|{WEEKDAY}) "
    r"(?P<side>before|prior to|after) $",
    _FLAGS,
)
_OPEN = re.compile(r"\b(before|prior to|after|since) (?:the )?$", _FLAGS)
_RANGE_START = re.compile(r"\b(between|from) (?:the )?$", _FLAGS)
_RANGE_LINK = re.compile(r" (and|to|until|till|through) (?:the )?| ?[-–] ?", _FLAGS)


def periods_in(
    text: str, today: date, *, leaning: Literal["past", "future"] = "past"
) -> list[Mention]:
    """In the order of the text, none overlapping.

    A time with no year, or a bare weekday, is the nearest one on the `leaning` side of `today`.
    "Before" reaches back to EARLIEST, "after" on to LATEST, and "since" up to today.
    """
    now = Now(today, -1 if leaning == "past" else 1)
    found: list[Mention] = []
    for mention in sorted(simple_mentions(text, now), key=lambda each: (each.start, -each.end)):
        floor = found[-1].end if found else 0
        if mention.start < floor:
            continue
        # A sum that leaves the calendar names no time.
        with suppress(ValueError, OverflowError):
            mention = _narrowed(text, floor, mention)
            if found and (joined := _range(text, found[-1], mention, now)):
                found[-1] = joined
            else:
                found.append(_moved(text, floor, mention, today))
    return found


def _lead(pattern: re.Pattern[str], text: str, floor: int, start: int) -> re.Match[str] | None:
    return pattern.search(text, max(floor, start - _LEAD_CHARS), start)


def _narrowed(text: str, floor: int, mention: Mention) -> Mention:
    period = mention.period
    if period.first == period.last:
        if lead := _lead(_WEEK_OF, text, floor, mention.start):
            return replace(
                mention, start=lead.start(), period=around(period.first, lead[1].lower())
            )
    elif lead := _lead(_NTH, text, floor, mention.start):
        return replace(mention, start=lead.start(), period=_nth(lead, period))
    elif lead := _lead(_THIRD, text, floor, mention.start):
        third = share(period, _THIRDS[(lead[1] or lead[2]).lower()], 3)
        return replace(mention, start=lead.start(), period=third)
    return mention


def _nth(lead: re.Match[str], period: Period) -> Period:
    unit, index = (lead["unit"] or "").lower(), _ORDINALS.get(lead["nth"].lower())
    if unit == "half":
        return share(period, 0 if index == 0 else 1, 2)
    if unit in ("", "weekend"):
        weekday = weekday_number(lead["weekday"] or "saturday")
        if index is None:
            day = weekday_from(period.last + _DAY, weekday, -1)
        else:
            day = shifted(weekday_from(period.first - _DAY, weekday, 1), index, "week")
        return around(day, unit or "day")
    first = (
        shifted(period.last + _DAY, -1, unit)
        if index is None
        else shifted(period.first, index, unit)
    )
    return Period(first=first, last=shifted(first, 1, unit) - _DAY)


def _moved(text: str, floor: int, mention: Mention, today: date) -> Mention:
    period = mention.period
    if lead := _lead(_OFFSET, text, floor, mention.start):
        return replace(mention, start=lead.start(), period=_offset(lead, period))
    if not (lead := _lead(_OPEN, text, floor, mention.start)):
        return mention
    match lead[1].lower():
        case "since":
            period = Period(first=period.first, last=max(today, period.last))
        case "after":
            period = Period(first=period.last + _DAY, last=LATEST)
        case _:
            period = Period(first=EARLIEST, last=period.first - _DAY)
    return replace(mention, start=lead.start(), period=period)


def _offset(lead: re.Match[str], period: Period) -> Period:
    step, edge = (1, period.last) if lead["side"].lower() == "after" else (-1, period.first)
    if lead["weekday"]:
        return one_day(weekday_from(edge, weekday_number(lead["weekday"]), step))
    unit = lead["unit"].lower()
    least, most = counted(lead["count"] or "one")
    if unit == "weekend":
        nearest = weekday_from(edge, 5 if step > 0 else 6, step)
        return around(shifted(nearest, step * (least - 1), unit), unit)
    near = shifted(edge, step * (least - 1), unit) + step * _DAY
    first, last = sorted((near, shifted(edge, step * most, unit)))
    return Period(first=first, last=last)


def _range(text: str, left: Mention, right: Mention, now: Now) -> Mention | None:
    if not (link := _RANGE_LINK.fullmatch(text, left.end, right.start)):
        return None
    lead = _lead(_RANGE_START, text, 0, left.start)
    if (link[1] or "").lower() == "and" and not (lead and lead[1].lower() == "between"):
        return None
    first, last = left.period.first, right.period.last
    # An end with no year takes the one that makes the range shortest.
    if not right.has_year and (left.has_year or now.step > 0):
        last = _in_year_from(last, first, 1)
    if not left.has_year:
        first = _in_year_from(first, last, -1)
    if first > last:
        return None
    start = lead.start() if lead else left.start
    return Mention(
        start, right.end, Period(first=first, last=last), left.has_year or right.has_year
    )


def _in_year_from(day: date, anchor: date, step: int) -> date:
    moved = shifted(day, anchor.year - day.year, "year")
    return moved if (moved - anchor).days * step >= 0 else shifted(moved, step, "year")
