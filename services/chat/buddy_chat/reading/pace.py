"""How fast this reader reads, and what that makes of the time spent on a page."""

import re
from statistics import geometric_mean, median

from pydantic import BaseModel

# Paces are in seconds a word.
USUAL = 60 / 200
# Nobody is held to a faster pace than this: a skimmer who settles down to read is not stuck.
BRISK = 60 / 350
# Faster than this, the page was only turned.
FLICKED = 60 / 1500
SKIMMED = 60 / 600
REMEMBERED_PAGES = 12

# A page of figures and formulas has few words, and still takes time.
MIN_WORDS = 120

# Pages differ in difficulty by a factor of two as a matter of course.
STUCK_AT = 3.0
# How much longer to wait while the reader's own pace is still unknown.
DOUBT = 0.7

MIN_PATIENCE_SECONDS = 180
MAX_PATIENCE_SECONDS = 480

LONG_SITTING_SECONDS = 40 * 60
SLOWED_BY = 1.5
LATE_PAGES = 5

_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{1,2}|[^\s\u3040-\u30ff\u3400-\u9fff]+")


def words_in(text: str) -> int:
    """Chinese and Japanese have no spaces, and about two characters to a word."""
    return max(MIN_WORDS, len(_WORD.findall(text)))


class Pace(BaseModel):
    """`recent` carries over from session to session, and the sitting ends with a break."""

    recent: list[float] = []
    sitting: list[float] = []
    sitting_seconds: float = 0

    def learn(self, seconds: float, words: int) -> None:
        """A page with little text on it says nothing of how fast the reader gets through text."""
        if words > MIN_WORDS and (pace := seconds / words) > FLICKED:
            self.recent = [*self.recent, max(pace, BRISK)][-REMEMBERED_PAGES:]
            self.sitting.append(max(pace, BRISK))

    def rest(self) -> None:
        self.sitting, self.sitting_seconds = [], 0

    def expected(self, words: int) -> float:
        return words * (median(self.recent) if self.recent else USUAL)

    def too_long(self, words: int) -> float:
        """Give the seconds on a page that by themselves mean stuck."""
        return self.expected(words) * STUCK_AT * (1 + DOUBT / (1 + len(self.recent)))

    def patience(self, words: int) -> float:
        """Give the seconds without a sign of life that mean the reader has gone."""
        bounded = min(max(self.too_long(words), MIN_PATIENCE_SECONDS), MAX_PATIENCE_SECONDS)
        return max(bounded, 2 * self.expected(words))

    @property
    def flagging(self) -> bool:
        """Whether the last pages of a long sitting went much slower than its first."""
        if self.sitting_seconds < LONG_SITTING_SECONDS or len(self.sitting) < 2 * LATE_PAGES:
            return False
        early, late = self.sitting[: len(self.sitting) // 2], self.sitting[-LATE_PAGES:]
        # The slowest late page is left out, as one hard page is not tiredness.
        return geometric_mean(sorted(late)[:-1]) >= SLOWED_BY * median(early)
