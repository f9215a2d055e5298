"""Read a statement's dates, and settle whether the day or the month comes first."""

import re
from collections.abc import Iterable
from datetime import date

from buddy_ingest.parsing.logs.collecting import quoted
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
_YEAR_FIRST = re.compile(r"(\d{4}) (\d\d?) (\d\d?)(?!\d)|((?:19|20)\d\d)(\d\d)(\d\d)(?!\d)")
_YEAR_LAST = re.compile(rf"{_WEEKDAY}(\d\d?) (\d\d?) {_YEAR}")
_DAY_NAME = re.compile(rf"{_WEEKDAY}{_DAY} ?(?:de )?{_NAME} ?(?:de )?{_YEAR}")
_NAME_DAY = re.compile(rf"{_WEEKDAY}{_NAME} {_DAY} {_YEAR}")
_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy")
_FIRST_SHORT_YEAR = 1970


def parse_date(text: str, order: DateOrder) -> date | None:
    """A time of day is dropped, since a bank's exports do not all give it."""
    text = folded(text)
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
    named = _MONTH.match(month)
    full = int(year) if len(year) > 2 else _FIRST_SHORT_YEAR + (int(year) - _FIRST_SHORT_YEAR) % 100
    try:
        return date(full, int(named.lastindex or 0) if named else int(month), int(day))
    except ValueError:
        return None


def settle_order(cells: Iterable[tuple[int, str]], asked: DateOrder | None) -> DateOrder:
    """Go by the dates, given with their lines, and by `asked` where they leave it open."""
    proofs: dict[DateOrder, str] = {}
    doubt = ""
    seen = set()
    for line, text in cells:
        if text in seen:
            continue
        seen.add(text)
        valid = {order: day for order in _ORDERS if (day := parse_date(text, order))}
        if len(valid) == 1:
            proofs.setdefault(next(iter(valid)), f"{quoted(text)} on line {line}")
        elif len(set(valid.values())) > 1:
            doubt = doubt or f"{quoted(text)} on line {line}"
    if len(proofs) == 1:
        return next(iter(proofs))
    if asked or not (proofs or doubt):
        return asked or "dmy"
    raise InvalidError(
        "This statement does not settle whether the day or the month comes first: see "
        f"{' and '.join(proofs.values()) or doubt}. "
        "Add it again with `--dates dmy` or `--dates mdy`."
    )
