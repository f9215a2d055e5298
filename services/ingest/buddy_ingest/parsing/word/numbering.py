"""The numbers of lists and headings. Word stores how to count, and not the numbers."""

import re
from collections import defaultdict

from buddy_ingest.parsing.markup.trees import Element, attribute, child, children
from buddy_ingest.parsing.numerals import numeral, whole_number
from buddy_ingest.parsing.word.styles import value_of

_FORMS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_PLACE = re.compile(r"%([1-9])")
_LONGEST_PATTERN = 60


class Numbering:
    def __init__(self, root: Element | None) -> None:
        self._schemes = {attribute(e, "abstractNumId"): e for e in children(root, "abstractNum")}
        self._lists = {attribute(each, "numId"): each for each in children(root, "num")}
        # Lists of one scheme count on from each other, unless one says where it starts.
        self._counts: defaultdict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str, int]] = set()

    def next_mark(self, listing: str, depth: int) -> str | None:
        """Count an item, and give its number: "" for a bullet, and None if this is no list."""
        if (level := self._level(listing, depth)) is None:
            return None
        scheme = value_of(self._lists[listing], "abstractNumId")
        counts = {at: count for at, count in self._counts[scheme].items() if at <= depth}
        counts[depth] = counts.get(depth, self._start(listing, depth) - 1) + 1
        if (listing, depth) not in self._begun:
            self._begun.add((listing, depth))
            restart = value_of(self._override(listing, depth), "startOverride")
            counts[depth] = whole_number(restart, counts[depth])
        self._counts[scheme] = counts
        if value_of(level, "numFmt") == "bullet":
            return ""

        def written(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            form = value_of(self._level(listing, at), "numFmt") or ""
            count = counts.get(at, self._start(listing, at))
            return "" if form == "none" else numeral(count, _FORMS.get(form, "1"))

        mark = _PLACE.sub(written, (value_of(level, "lvlText") or "")[:_LONGEST_PATTERN]).strip()
        return mark and f"{mark} "

    def _start(self, listing: str, depth: int) -> int:
        return whole_number(value_of(self._level(listing, depth), "start"), 1)

    def _override(self, listing: str, depth: int) -> Element | None:
        return _at_depth(self._lists.get(listing), "lvlOverride", depth)

    def _level(self, listing: str, depth: int) -> Element | None:
        if listing not in self._lists:
            return None
        own = child(self._override(listing, depth), "lvl")
        scheme = self._schemes.get(value_of(self._lists[listing], "abstractNumId"))
        return _at_depth(scheme, "lvl", depth) if own is None else own


def _at_depth(parent: Element | None, name: str, depth: int) -> Element | None:
    return next((e for e in children(parent, name) if attribute(e, "ilvl") == str(depth)), None)
