"""Read dates however they are spelt, and settle whether the day or the month comes first."""

import re
from collections.abc import Iterable
from datetime import date

from buddy_ingest.parsing.logs.collecting import Collector, quoted
from buddy_ingest.parsing.logs.words import folded
from buddy_shared.contracts.records import DateOrder
from buddy_shared.errors import InvalidError

# How each month's name starts, in the languages whose headers are known.
_MONTHS = [
    "jan|ene|gen|sty", "feb|fev|lut", "mar|mrz|mrt|maa|mae", "apr|avr|abr|kwi",
    "may|mai|mag|mei|maj", "jun|juin|giu|cze", "jul|juil|lug|lip", "aug|aou|ago|sie",
    "sep|set|wrz", "oct|okt|ott|out|paz", "nov|lis", "dec|dez|dic|des|gru",
]  # fmt: skip
_MONTH = re.compile("|".join(f"({names})" for names in _MONTHS))
_NAME = r"([a-z]{3,12})"
_YEAR = r"(\d{4}|\d\d)(?!\d)"
_WEEKDAY = r"(?:[a-z]{2,10} )?"
_DAY = r"(\d\d?)(?:st|nd|rd|th|er)?"
_YEAR_FIRST = re.compile(
    rf"{_WEEKDAY}(?:(\d{{4}})[ 年] ?(\d\d?|[a-z]{{3,12}})[ 月] ?(\d\d?)(?!\d)日?"
    r"|((?:19|20)\d\d)(\d\d)(\d\d)(?!\d))"
)
_YEAR_LAST = re.compile(rf"{_WEEKDAY}(\d\d?) (\d\d?) {_YEAR}")
_DAY_NAME = re.compile(rf"{_WEEKDAY}{_DAY} ?(?:de )?{_NAME} ?(?:de )?{_YEAR}")
_NAME_DAY = re.compile(rf"{_WEEKDAY}{_NAME} {_DAY} {_YEAR}")
_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy")
_FIRST_SHORT_YEAR = 1970
_LONGEST = 60
_ALL_SHORT = re.compile(r"(\d\d) (0[1-9]|1[0-2]) (0[1-9]|[12]\d|3[01])(?!\d)")


def parse_date(text: str, order: DateOrder, *, whole: bool = False) -> date | None:
    """What follows the date, such as a time of day, is dropped, unless it must be the `whole`."""
    text = folded(text[:_LONGEST])
    if found := _YEAR_FIRST.match(text):
        year, month, day = filter(None, found.groups())
    elif found := _YEAR_LAST.match(text):
        day, month, year = found.group(1, 2, 3) if order == "dmy" else found.group(2, 1, 3)
    elif found := _DAY_NAME.match(text):
        day, month, year = found.groups()
    elif found := _NAME_DAY.match(text):
        month, day, year = found.groups()
    else:
        return None
    if whole and found.end() < len(text):
        return None
    named = _MONTH.match(month)
    full = int(year) if len(year) > 2 else _FIRST_SHORT_YEAR + (int(year) - _FIRST_SHORT_YEAR) % 100
    try:
        return date(full, int(named.lastindex or 0) if named else int(month), int(day))
    except ValueError:
        return None


def settle_order(
    cells: Iterable[tuple[str, str]], asked: DateOrder | None, found: Collector
) -> DateOrder:
    """Go by the dates, each given after its place, and by `asked` where they leave it open."""
    places: dict[str, str] = {}
    for place, text in cells:
        places.setdefault(text, place)
    proofs: dict[DateOrder, str] = {}
    doubt = ""
    for text, place in places.items():
        valid = {order: day for order in _ORDERS if (day := parse_date(text, order))}
        if len(valid) == 1:
            proofs.setdefault(next(iter(valid)), f"{quoted(text)} on {place}")
        elif len(set(valid.values())) > 1:
            doubt = doubt or f"{quoted(text)} on {place}"
    if not asked and _year_may_lead(places):
        text, place = next(iter(places.items()))
        raise InvalidError(
            "This file does not settle whether the year, the day or the month comes first: see "
            f"{quoted(text)} on {place}. If it is the year, save the file with years of four "
            "digits. Add it again with `--dates dmy` or `--dates mdy` if it is not."
        )
    if len(proofs) == 1:
        ((order, proof),) = proofs.items()
        if asked and asked != order:
            found.note(
                f"The date {proof} can only be in the order {order}, so {asked} was not used."
            )
        return order
    if asked or not (proofs or doubt):
        return asked or "dmy"
    raise InvalidError(
        "This file does not settle whether the day or the month comes first: see "
        f"{' and '.join(proofs.values()) or doubt}. "
        "Add it again with `--dates dmy` or `--dates mdy`."
    )


def _year_may_lead(texts: Iterable[str]) -> bool:
    """Say whether, as with "24-03-01" and "24-03-15", the dates would then lie far closer."""
    dates = [folded(text[:_LONGEST]) for text in texts if parse_date(text, "dmy")]
    short = [found for each in dates if (found := _ALL_SHORT.match(each))]
    if not short or len(short) < len(dates):
        return False
    numbers = [[int(each) for each in found.groups()] for found in short]
    if_first = [365 * first + 30 * month + last for first, month, last in numbers]
    if_last = [365 * last + 30 * month + first for first, month, last in numbers]
    return 2 * (max(if_first) - min(if_first)) < max(if_last) - min(if_last)
