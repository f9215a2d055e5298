"""Tells what a speaker is teaching from what they mention in passing."""

import re
from collections.abc import Sequence

from buddy_mindmap.source import Line, Source
from buddy_shared.text.terms import term_key

# A speaker keeps coming back to a subject, and is done with an aside within this many lines.
ASIDE_LINES = 3
# What a subject's score is multiplied by. A lecture's sections were titled by other signs than
# its concepts were found by, so a phrase that both chose is the surer.
ASIDE, IN_PASSING, IN_A_TITLE = 0.1, 0.5, 1.8

_BETWEEN_PHRASES = re.compile(r", | and |[、与]")
_HOUSEKEEPING = re.compile(
    r"(?:office|(?:office )?hour|exercise|homework|(?:lecture )?note|website|link|hello|please)"
)


class Stretch:
    """Some lines of a lecture."""

    def __init__(self, source: Source, lines: Sequence[Line]) -> None:
        self._spelt = "\n".join(f" {term_key(line.text)} " for line in lines)
        self._titled = {
            term_key(phrase)
            for section in source.book.sections
            if lines[0].number <= source.number_at(section.page, section.offset) <= lines[-1].number
            for phrase in _BETWEEN_PHRASES.split(section.title)
        }

    def weight(self, name: str) -> float:
        key = term_key(name)
        if self.is_aside(name):
            return ASIDE
        if key in self._titled:
            return IN_A_TITLE
        return IN_PASSING if self._in_passing(key) else 1

    def is_aside(self, name: str) -> bool:
        """Tell the running of a course, and a person or a place that is named and then dropped."""
        key = term_key(name)
        return bool(_HOUSEKEEPING.fullmatch(key)) or (name.istitle() and self._in_passing(key))

    def _in_passing(self, key: str) -> bool:
        first, last = self._spelt.find(f" {key} "), self._spelt.rfind(f" {key} ")
        return first < 0 or self._spelt.count("\n", first, last) < ASIDE_LINES
