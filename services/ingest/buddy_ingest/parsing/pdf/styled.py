"""Text that carries the look of each character through every edit."""

import re
from dataclasses import dataclass

from buddy_ingest.parsing.pdf.glyphs import DETACHED_ACCENT, compose
from buddy_ingest.parsing.pdf.runs import Run

PLAIN, BOLD, ITALIC, BOLD_ITALIC, CODE, MATHS, GAP = "pbiBcm "


@dataclass(frozen=True, slots=True)
class Styled:
    """`looks` holds one of the letters above for each character of `text`."""

    text: str = ""
    looks: str = ""

    @classmethod
    def of(cls, run: Run) -> "Styled":
        if run.font.maths:
            look = MATHS
        elif run.font.mono:
            look = CODE
        else:
            look = (PLAIN, BOLD, ITALIC, BOLD_ITALIC)[run.bold + 2 * run.italic]
        return cls(run.text, look * len(run.text))

    def join(self, joint: str, other: "Styled") -> "Styled":
        return Styled(self.text + joint + other.text, self.looks + GAP * len(joint) + other.looks)

    def __getitem__(self, part: slice) -> "Styled":
        return Styled(self.text[part], self.looks[part])

    def without(self, pattern: re.Pattern[str]) -> "Styled":
        result = self
        for found in reversed(list(pattern.finditer(self.text))):
            result = result[: found.start()].join("", result[found.end() :])
        return result

    def share(self, looks: str) -> float:
        """Give the share of the characters that have any of these looks."""
        inked = len(self.looks) - self.looks.count(GAP)
        return sum(map(self.looks.count, looks)) / max(inked, 1)

    def with_accents_composed(self) -> "Styled":
        if self.text.isascii():
            return self
        result = self
        for found in reversed(list(DETACHED_ACCENT.finditer(self.text))):
            base = "before" if found["before"] else "after"
            letter = compose(found["late"] or found["early"], found[base])
            piece = Styled(letter, self.looks[found.start(base)] * len(letter))
            result = result[: found.start()].join("", piece).join("", result[found.end() :])
        return result
