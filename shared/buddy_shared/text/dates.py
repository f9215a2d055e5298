"""The simple ways to name a time: "7 May 2023", "last week", "three days ago"."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from buddy_shared.contracts.records import Period
from buddy_shared.text.days import (
    MONTHS,
    SEASON_STARTS,
    around,
    months,
    one_day,
    shifted,
    weekday_from,
)


@dataclass(frozen=True)
class Mention:
    """`has_year` is False where the year was guessed, as for "in March" or "on 5 June"."""

    start: int
    end: int
    period: Period
    has_year: bool = True


@dataclass(frozen=True)
class Now:
    """`step` is -1 if a bare month or weekday is taken to be past, and 1 if it is to come."""

    today: date
    step: int


WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
NUMBERS = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
    "twenty",
)  # fmt: skip
_VAGUE = {"couple": (2, 3), "few": (2, 5), "several": (3, 7)}
_STEPS = {"last": -1, "past": -1, "previous": -1, "this": 0, "next": 1, "coming": 1}
_NAMED_DAYS = {"yesterday": -1, "last night": -1, "tomorrow": 1}
_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
# "Three weeks ago" is seldom 21 days to the day.
_WEEK_SLACK = timedelta(3)
# Enough years to hold a 29 February.
_YEARS_SEARCHED = 9

COUNT = rf"(?:\d{{1,3}}|{'|'.join(NUMBERS)}|(?:a )?(?:couple(?: of)?|few)|several|an?)"
UNIT = r"(?P<unit>day|night|weekend|week|fortnight|month|quarter|year|decade)"
WEEKDAY = rf"(?P<weekday>{'|'.join(WEEKDAYS)}|tues?|thurs?|fri)"
_MONTH = rf"(?P<month>{'|'.join(MONTHS)}|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?)"
_SEASON = rf"(?P<season>{'|'.join(SEASON_STARTS)})"
_DAY = r"(?P<day>[0-3]?\d)(?P<th>st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_OF_YEAR = rf"(?:(?:, ?| of | ){_YEAR}|,? (?:of )?(?P<which>last|this|next) year)?"
_WHICH = r"(?:(?:this|the) (?=past|coming|previous))?(?P<step>last|past|previous|this|next|coming)"
_ON = rf"(?:{WEEKDAY},? )?"
_TO = r"(?:(?: ?[-–] ?| to )(?P<to>[0-3]?\d)(?:st|nd|rd|th)?)?"

_LEADS_TO_A_TIME = re.compile(
    r"\b(?:in|on|of|since|during|until|till|by|from|to|and|between|before|after|through|throughout"
    r"|around|over|for|early|mid|late|year)[ -](?:the )?$",
    re.IGNORECASE,
)
_LEADS_TO_A_YEAR = re.compile(
    r"\b(?:in|since|during|until|till|by|from|between|before|after|throughout|early|mid|late|year"
    r"|(?:end|start|beginning|middle|half|quarter|week|month|as|class) of|\d{4} (?:and|to))[ -]$"
    r"|\d{4} ?[-–] ?$",
    re.IGNORECASE,
)
# After a year comes a stop or one of these; after a quantity, what is counted.
_COUNTED = re.compile(
    r" ?(?:%|(?!(?:was|is|as|has|this|his|its|does)\b)[a-z]+s\b"
    r"|(?:k?m|kg|g|ml|kcal|mb|gb|ft|feet|people|usd|eur|gbp|rpm|sq)\b)",
    re.IGNORECASE,
)

Reading = tuple[Period, bool] | None
Rule = Callable[[re.Match[str], Now], Reading]
_RULES: list[tuple[re.Pattern[str], re.Pattern[str], Rule]] = []


def simple_mentions(text: str, now: Now) -> Iterator[Mention]:
    """They come in no order, and may overlap."""
    lowered = text.lower()
    if not _ANY_CUE.search(lowered):
        return
    for cue, pattern, rule in _RULES:
        for match in pattern.finditer(text) if cue.search(lowered) else ():
            # 31 February names no day.
            with suppress(ValueError, OverflowError):
                if reading := rule(match, now):
                    yield Mention(match.start(), match.end(), *reading)


def counted(words: str) -> tuple[int, int]:
    """The least and the most that a match of COUNT may mean."""
    words = words.lower()
    if vague := next((span for word, span in _VAGUE.items() if word in words), None):
        return vague
    count = int(words) if words.isdigit() else NUMBERS.index(words) + 1 if words in NUMBERS else 1
    return count, count


def weekday_number(name: str) -> int:
    return [each[:3] for each in WEEKDAYS].index(name[:3].lower())


def _rule(cue: str, pattern: str) -> Callable[[Rule], Rule]:
    """`cue` is a quick search that saves the slow one on most texts."""

    def register(rule: Rule) -> Rule:
        whole = rf"(?<![\w$£€¥#/])(?<!\d[.,:])(?:{pattern})(?!\w|[.,:/]\d(?!\d{{3}}\b))"
        _RULES.append((re.compile(cue), re.compile(whole, re.IGNORECASE | re.ASCII), rule))
        return rule

    return register


def _is_led(match: re.Match[str], lead: re.Pattern[str] = _LEADS_TO_A_TIME) -> bool:
    return bool(lead.search(match.string, max(0, match.start() - 20), match.start()))


def _yearly(match: re.Match[str], now: Now, in_year: Callable[[int], Period]) -> Reading:
    """A time that comes every year, in the year that the words give or else the nearest."""
    words, today = match.groupdict(), now.today
    if words.get("year"):
        return in_year(int(words["year"])), True
    if words.get("which"):
        return in_year(today.year + _STEPS[words["which"].lower()]), True
    said = _STEPS[words["step"].lower()] if words.get("step") else None
    step = said or now.step
    for offset in range(-1, _YEARS_SEARCHED):
        with suppress(ValueError):
            period = in_year(today.year + offset * step)
            is_now = period.first <= today <= period.last
            is_on_side = period.last < today if step < 0 else period.first > today
            if said == 0 and not is_now and (is_on_side or offset == 0):
                return in_year(today.year), True
            if is_on_side or (is_now and not said):
                return period, said is not None
    return None


_MONTH_CUE = rf"\b(?:{'|'.join(_MONTH_NUMBERS)})"
_ANY_CUE = re.compile(
    r"\d|day|night|week|month|quarter|year|decade|tomorrow|morning|afternoon|evening|tue|thu|fri"
    rf"|{_MONTH_CUE}|{'|'.join(SEASON_STARTS)}"
)


@_rule(r"\d[-/.]\d", _YEAR + r"([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)(?:T[\d:.]+Z?)?")
def _iso(match: re.Match[str], now: Now) -> Reading:
    return one_day(date(int(match["year"]), int(match["month"]), int(match["day"]))), True


@_rule(r"\d[-/.]\d", r"(\d\d?)([-/.])(\d\d?)\2" + _YEAR)
def _in_figures(match: re.Match[str], now: Now) -> Reading:
    """The month comes first only with slashes, and only if it can."""
    day, month = int(match[1]), int(match[3])
    if month > 12 or (match[2] == "/" and day <= 12):
        day, month = month, day
    return one_day(date(int(match["year"]), month, day)), True


@_rule(r"\d", rf"{_ON}(?:the )?{_DAY}{_TO} (?:of )?{_MONTH}{_OF_YEAR}")
@_rule(r"\d", rf"{_ON}{_MONTH} (?:the )?{_DAY}{_TO}{_OF_YEAR}")
def _day_of_month(match: re.Match[str], now: Now) -> Reading:
    is_sure = match["year"] or match["th"] or _is_led(match)
    if not is_sure and match["month"] in ("may", "march", "mar"):
        return None
    month, first = _MONTH_NUMBERS[match["month"][:3].lower()], int(match["day"])
    last = max(first, int(match["to"] or first))
    return _yearly(
        match,
        now,
        lambda year: Period(first=date(year, month, first), last=date(year, month, last)),
    )


@_rule(_MONTH_CUE, rf"(?:{_WHICH} )?{_MONTH}{_OF_YEAR}")
def _month(match: re.Match[str], now: Now) -> Reading:
    name = match["month"]
    if not (match["year"] or match["which"]):
        if not (match["step"] or _is_led(match)) or match.string.startswith(
            ("'s", "’s"), match.end()
        ):
            return None
        lead = match.string[max(0, match.start() - 6) : match.start()].lower()
        is_doubtful = name in ("may", "march") or name.lower() in ("jan", "mar", "jun")
        if is_doubtful and not lead.endswith((" in ", "since ")) and lead != "in ":
            return None
    return _yearly(match, now, lambda year: months(year, _MONTH_NUMBERS[name[:3].lower()]))


@_rule("|".join(SEASON_STARTS), rf"(?:{_WHICH} )?{_SEASON}{_OF_YEAR}")
def _season(match: re.Match[str], now: Now) -> Reading:
    name = match["season"].lower()
    if not (match["year"] or match["which"] or match["step"]):
        lead = match.string[max(0, match.start() - 20) : match.start()]
        if not re.search(r"(?i)\b(?:in|during|over|since|early|mid|late|of)[ -](?:the )?$", lead):
            return None
    return _yearly(match, now, lambda year: months(year, SEASON_STARTS[name], 3))


@_rule(r"\d{4}", _YEAR)
def _year(match: re.Match[str], now: Now) -> Reading:
    if not _is_led(match, _LEADS_TO_A_YEAR) or _COUNTED.match(match.string, match.end()):
        return None
    return months(int(match["year"]), 1, 12), True


@_rule(r"q\d", rf"Q(?P<quarter>[1-4]) (?:of )?{_YEAR}")
def _quarter(match: re.Match[str], now: Now) -> Reading:
    return months(int(match["year"]), int(match["quarter"]) * 3 - 2, 3), True


@_rule(
    "(?:to|yester)day|night|tomorrow|this [mae]",
    r"(?P<twice>(?:the )?day (?:before(?= yesterday)|after(?= tomorrow)) )?"
    r"(?P<name>yesterday|tomorrow|today|tonight|last night|this (?:morning|afternoon|evening))",
)
def _named_day(match: re.Match[str], now: Now) -> Reading:
    days = _NAMED_DAYS.get(match["name"].lower(), 0) * (2 if match["twice"] else 1)
    return one_day(now.today + timedelta(days)), True


@_rule("other ", "the other (?:day|night)")
def _other_day(match: re.Match[str], now: Now) -> Reading:
    return Period(first=now.today - timedelta(7), last=now.today - timedelta(1)), True


@_rule("day|tue|thu|fri", rf"(?:{_WHICH} )?{WEEKDAY}(?:,? (?:of )?(?P<which>last|this|next) week)?")
def _weekday(match: re.Match[str], now: Now) -> Reading:
    weekday, today = weekday_number(match["weekday"]), now.today
    if match["which"]:
        week = around(shifted(today, _STEPS[match["which"].lower()], "week"), "week")
        return one_day(week.first + timedelta(weekday)), True
    if not (match["step"] or _is_led(match)):
        return None
    step = _STEPS[(match["step"] or "this").lower()]
    if not step and weekday == today.weekday():
        return one_day(today), True
    return one_day(weekday_from(today, weekday, step or now.step)), True


@_rule("week|month|quarter|year", rf"(?<!the ){_WHICH} (?P<unit>weekend|week|month|quarter|year)")
def _calendar_unit(match: re.Match[str], now: Now) -> Reading:
    unit, step = match["unit"].lower(), _STEPS[match["step"].lower()]
    # "The past month" runs up to today, unlike "last month".
    if match["step"].lower() == "past" and unit != "weekend":
        return None
    if unit == "weekend" and not step and now.step < 0 and now.today.weekday() < 4:
        step = -1
    return around(shifted(now.today, step, unit), unit), True


@_rule("weekend", r"(?:over|at|on|during) the weekend")
def _weekend(match: re.Match[str], now: Now) -> Reading:
    step = -1 if now.step < 0 and now.today.weekday() < 5 else 0
    return around(shifted(now.today, step, "week"), "weekend"), True


@_rule(
    "past|last|next|coming",
    rf"(?:the|these|this(?= past)) (?P<step>past|last|next|coming) (?:(?P<count>{COUNT}) )?"
    rf"(?!weekend\b|day\b|night\b){UNIT}s?(?! of\b)",
)
def _stretch(match: re.Match[str], now: Now) -> Reading:
    count = counted(match["count"] or ("few" if match[0].endswith("s") else "one"))[1]
    other = shifted(now.today, count * _STEPS[match["step"].lower()], match["unit"].lower())
    return Period(first=min(other, now.today), last=max(other, now.today)), True


@_rule("ago|back|from now", rf"(?P<count>{COUNT}) {UNIT}s? (?:(?P<ago>ago|back)|from now)")
@_rule(
    r"in (?:\w+ ){1,3}(?:day|night|week|fort|month|quarter|year|decade)",
    rf"in (?P<count>{COUNT}) {UNIT}s?",
)
def _distance(match: re.Match[str], now: Now) -> Reading:
    # "I read it in two days" tells how long, not when.
    if "ago" not in match.groupdict() and now.step < 0:
        return None
    step, unit = -1 if match.groupdict().get("ago") else 1, match["unit"].lower()
    first, last = sorted(shifted(now.today, step * n, unit) for n in counted(match["count"]))
    if unit in ("week", "fortnight"):
        return Period(first=first - _WEEK_SLACK, last=last + _WEEK_SLACK), True
    return Period(first=around(first, unit).first, last=around(last, unit).last), True
