"""Read and write an amount of money, in any country's notation."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

# A bare "$" is taken for the US dollar. "kr" and "¥" are left open, as several currencies use them.
_SYMBOLS = {
    "$": "USD", "US$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "₽": "RUB",
    "₺": "TRY", "₪": "ILS", "₴": "UAH", "R$": "BRL", "C$": "CAD", "CA$": "CAD", "A$": "AUD",
    "AU$": "AUD", "NZ$": "NZD", "HK$": "HKD", "S$": "SGD", "MX$": "MXN", "ZŁ": "PLN",
    "KČ": "CZK", "FT": "HUF", "FR": "CHF", "EURO": "EUR", "EUROS": "EUR", "RMB": "CNY",
    "元": "CNY", "円": "JPY", "KR": "", "¥": "",
}  # fmt: skip
_WRITTEN = {"USD": "$", "EUR": "€", "GBP": "£"}
_CODE = re.compile("[A-Z]{3}")
_SIDES = {"DR": -1, "DB": -1, "D": -1, "S": -1, "CR": 1, "C": 1, "H": 1}
_TYPOGRAPHY = str.maketrans("−–‐’", "---'")
_LONGEST = 40
_AMOUNT = re.compile(r"([^\d.,]*(?:(?<=[A-Za-z])\.\s*-?)?)([.,]?\d(?:[\d.,' ]*\d)?)([^\d]*)")
_UNIT = re.compile(r"[^\s()+.,'-]+")
# India groups by twos before the last three digits.
_GROUPED = r"[1-9]\d{0,2}(?:[%s' ]\d{2,3}){0,3}[%s' ]\d{3}"
_NUMBER = {
    mark: re.compile(rf"(\d{{0,15}}|{_GROUPED % (group, group)})(?:[{mark}](\d{{1,8}}))?")
    for mark, group in [(".", ","), (",", ".")]
}


class Amount(NamedTuple):
    """`mark` is the decimal mark, if the amount shows which it is.

    `is_doubtful` says that it might be read two ways, as "1.234" may.
    """

    value: Decimal
    currency: str
    is_signed: bool
    mark: str
    is_doubtful: bool


def parse_amount(text: str, mark: str = "") -> Amount | None:
    """Give None unless the whole text is an amount. With no `mark`, "1.234" is in thousands."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    if len(text) > _LONGEST or not (parts := _AMOUNT.fullmatch(text)):
        return None
    readings = {
        each: Decimal(re.sub(r"\D", "", number[1]) + "." + (number[2] or "0"))
        for each, pattern in _NUMBER.items()
        if (number := pattern.fullmatch(parts[2]))
    }
    # In "12,-" the dash stands for no cents.
    around = f"{parts[1]} {re.sub('^[.,]-+', '', parts[3])}"
    sign = -1 if "-" in around or ("(" in around and ")" in around) else int("+" in around)
    currency: str | None = ""
    for unit in _UNIT.findall(around):
        if unit.upper() in _SIDES:
            sign = sign or _SIDES[unit.upper()]
        elif (named := currency_named(unit)) is None:
            return None
        elif not currency or unit.isalpha():
            currency = named
    if not readings:
        return None
    value = readings.get(mark, max(readings.values()))
    shown = next(iter(readings)) if len(readings) == 1 else ""
    is_doubtful = len(set(readings.values())) > 1
    return Amount(-value if sign < 0 else value, currency or "", bool(sign), shown, is_doubtful)


def currency_named(unit: str) -> str | None:
    """Give None if this is no currency's symbol or code."""
    return _SYMBOLS.get(unit.upper(), unit if _CODE.fullmatch(unit) else None)


def plain(value: Decimal) -> str:
    """At least two decimals, so that 5, 5.0 and 5.000 are written alike."""
    whole, _, fraction = f"{value + 0:f}".partition(".")
    return f"{whole}.{fraction.rstrip('0'):0<2}"


def with_sign(value: Decimal, currency: str) -> str:
    whole, _, fraction = plain(abs(value)).partition(".")
    symbol = _WRITTEN.get(currency, "")
    code = "" if symbol else currency
    return f"{'-' if value < 0 else '+'}{symbol}{int(whole):,}.{fraction} {code}".strip()
