"""The places that a model cites, in whatever form it writes them."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

_BRACKETED = re.compile(
    r"\s*(?:[\[［【〔]+([^\[\]［］【】〔〕]{1,80})[\]］】〕]+|[(（]([^()（）]{1,80})[)）])"
)
# A citation in emphasis, in code marks or in a second pair of brackets.
_WRAPPED = re.compile(r"(\*{1,2}|[_`])(\[[^\[\]]{1,80}\])\1|\((\[[^\[\]]{1,80}\])\)")
_TO = r"\s*(?:-+|[–—−~〜至到]|to)\s*"
_AND = r"\s*(?:[,;、和]|and)\s*"
_PAGE_WORD = r"(?:pages?|pp?\.?|页码?|頁|第)\s*:?\s*"
_PAGE = rf"(?:{_PAGE_WORD})?\d{{1,6}}\s*[页頁]?"
_PAGES = re.compile(rf"(?=\D|.*[页頁]){_PAGE}(?:(?:{_TO}|{_AND}){_PAGE})*", re.IGNORECASE)
_CLOCK = r"\d{1,4}(?::\d\d){1,2}(?:\.\d+)?|(?:\d{1,2}小?时)?\d{1,4}分\d{1,2}秒"
_TIME = rf"(?:(?:time|时间|時間)\s*:?\s*)?(?:{_CLOCK})"
_TIMES = re.compile(rf"{_TIME}(?:(?:{_TO}|{_AND}){_TIME})*", re.IGNORECASE)
# In round brackets, "p53" is more likely a protein or a percentile.
_A_NAME = re.compile(r"p\d+", re.IGNORECASE)
# A model may copy the form that it was shown, and leave it unfilled.
_BLANK = re.compile(r"(?:pages?|time|第)[\s:]*(?:[nx?]|mm:ss|n/a)?\s*页?|mm:ss", re.IGNORECASE)


@dataclass(frozen=True)
class Claim:
    """A page or a second, or a range of them."""

    unit: Literal["page", "second"]
    first: int
    last: int


def split_citation(line: str, *, spoken: bool) -> tuple[str, Claim | None]:
    """Give a line without its citations, and the first of them."""
    claims = []

    def lift(bracketed: re.Match[str]) -> str:
        inside = unicodedata.normalize("NFKC", bracketed[1] or bracketed[2]).strip()
        first = re.split(_AND, inside)[0]
        if _PAGES.fullmatch(inside) and (bracketed[1] or not _A_NAME.fullmatch(inside)):
            pages = [int(number) for number in re.findall(r"\d+", first)]
            claims.append(Claim("page", min(pages), max(pages)))
        # In a book, "(3:16)" is more likely a verse or a ratio.
        elif _TIMES.fullmatch(inside) and (spoken or bracketed[1]):
            times = [_seconds(time) for time in re.findall(_CLOCK, first)]
            claims.append(Claim("second", min(times), max(times)))
        elif not (bracketed[1] and _BLANK.fullmatch(inside)):
            return bracketed[0]
        return ""

    def unwrap(wrapped: re.Match[str]) -> str:
        inner = wrapped[2] or wrapped[3]
        return inner if split_citation(inner, spoken=spoken)[1] else wrapped[0]

    return _BRACKETED.sub(lift, _WRAPPED.sub(unwrap, line)).strip(), next(iter(claims), None)


def _seconds(time: str) -> int:
    numbers = re.findall(r"\d+", time.partition(".")[0])
    return sum(int(number) * int(60**place) for place, number in enumerate(reversed(numbers)))
