"""Page numbers as they are printed, and the label that each page is cited by."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from buddy_ingest.parsing.numerals import roman

_TOTAL = re.compile(r"\s*(?:/|of)\s*\d+$")
_DECORATION = re.compile(r"(?i)\bpage\b|[-–—|·•\[\]()第页]")
# Chapter openings, plates and blank pages go unnumbered, but seldom more than this in a row.
_NEIGHBOURHOOD = 4
# Numbers on a smaller share of the pages count something else, such as exercises.
_LEAST_NUMBERED = 0.4
_MOST_NAMED = 40
_ROMAN_VALUES = {roman(value): value for value in range(1, 200)}


class Numbering(NamedTuple):
    """A way to count pages: the page at `index` bears the number `index + offset`."""

    is_roman: bool
    offset: int

    def label(self, index: int) -> str:
        value = index + self.offset
        if value < 1:
            return ""
        return roman(value) if self.is_roman else str(value)


def numberings_in(text: str, index: int) -> set[Numbering]:
    """Give the numberings that a line would fit, were a page number at either end of it."""
    tokens = _tokens(text)
    found = set()
    for token in tokens[:1] + tokens[-1:]:
        if token.isdecimal() and len(token) <= 5:
            found.add(Numbering(False, int(token) - index))
        elif value := _ROMAN_VALUES.get(token.lower()):
            found.add(Numbering(True, value - index))
    return found


def is_bare_number(text: str) -> bool:
    return len(_tokens(text)) == 1 and bool(numberings_in(text, 0))


def _tokens(text: str) -> list[str]:
    return _DECORATION.sub(" ", _TOTAL.sub("", text)).split()


def confirm(candidates: Sequence[set[Numbering]]) -> dict[int, Numbering]:
    """Keep, for each page, the numbering that most pages near it bear out."""
    confirmed = {}
    for index, options in enumerate(candidates):
        near = candidates[max(index - _NEIGHBOURHOOD, 0) : index + _NEIGHBOURHOOD + 1]
        votes = [(sum(option in page for page in near), option) for option in options]
        if votes and max(votes)[0] > 1:
            confirmed[index] = max(votes)[1]
    return confirmed


def page_labels(own: Sequence[str], printed: Mapping[int, Numbering]) -> list[str]:
    """Use the PDF's own labels, else the printed numbers, else the pages' positions."""
    if any(own) or len(printed) < _LEAST_NUMBERED * len(own):
        return [label or str(index + 1) for index, label in enumerate(own)]
    # An unnumbered page counts back from the next number, since it tends to open a chapter.
    labels = [""] * len(own)
    numbering = printed[max(printed)]
    for index in reversed(range(len(own))):
        numbering = printed.get(index, numbering)
        labels[index] = numbering.label(index)
    # What is left is front matter, which must not take the labels of the first real pages.
    numbering = Numbering(True, 1)
    for index, label in enumerate(labels):
        numbering = printed.get(index, numbering)
        labels[index] = label or numbering.label(index)
    return labels


def named_pages(numbers: Iterable[int]) -> str:
    """Name pages by their place in the file: "PDF pages 2, 5-7"."""
    ranges, ordered = [], sorted(numbers)
    for _, group in groupby(enumerate(ordered), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in group)
        ranges.append(f"{first}-{rest[-1]}" if rest else str(first))
    more = " and more" * (len(ranges) > _MOST_NAMED)
    return f"PDF page{'s' * (len(ordered) > 1)} {', '.join(ranges[:_MOST_NAMED])}{more}"
