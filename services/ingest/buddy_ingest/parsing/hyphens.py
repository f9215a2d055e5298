"""Tell a hyphen that only breaks a word at a line end from one that belongs to it."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"\b\w++-\n\w+")
_HEAD = re.compile(r"(-?)([^\W\d_]+)-$")
_TAIL = re.compile(r"[^\W\d_]+")
# Shorter pieces are often both words and syllables: "for-mat", "be-come".
_SHORTEST_COMPOUND_PART = 4
# Endings that are words too, and yet are written solid.
_SUFFIXES = frozenset({"able", "hood", "less", "like", "ness", "ship", "some", "ward", "wise"})
_ALWAYS_HYPHENATED = frozenset({"self", "well", "half", "quasi"})
_SUSPENDING = frozenset({"and", "or"})


class Spelling:
    """How a book writes its words in mid-line, where no break can be the cause of a hyphen."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words = Counter(_WORD.findall(_BROKEN.sub(" ", "\n".join(lines)).lower()))
        self._pairs: Counter[tuple[str, str]] = Counter()
        for word, count in self._words.items():
            parts = word.split("-")
            for head, tail in pairwise(parts):
                self._pairs[head, tail.removesuffix("s")] += count
        self._heads = Counter(head for head, _ in self._pairs)
        self._tails = Counter(tail for _, tail in self._pairs)

    def mend(self, before: str, after: str) -> str:
        """Give what replaces the hyphen that ends `before`: nothing, "-" or "- "."""
        head, tail = _HEAD.search(before[-40:]), _TAIL.match(after)
        if not head or not tail:
            return "- " if before[-2:-1].isspace() else "-"
        first, second = head[2].lower(), tail[0].lower()
        solid = self._count(first + second)
        hyphenated = self._pairs[first, second.removesuffix("s")]
        if solid or hyphenated:
            return "-" if hyphenated > solid else ""
        if second in _SUSPENDING and "-" in after[:30] and first in self._heads:
            return "- "
        changes_case = tail[0][0].isupper() != head[2].isupper()
        is_inside_compound = bool(head[1]) and first in self._words
        if changes_case or len(first) == 1 or is_inside_compound:
            return "-"
        return "-" if self._is_compound(first, second) else ""

    def _count(self, word: str) -> int:
        stem = word.removesuffix("s")
        return self._words[stem] + self._words[stem + "s"]

    def _is_compound(self, first: str, second: str) -> bool:
        """Judge a word that occurs nowhere else by how the book uses its two halves."""
        if second in _SUFFIXES or len(second) < _SHORTEST_COMPOUND_PART:
            return False
        if first in _ALWAYS_HYPHENATED:
            return True
        are_words = len(first) >= _SHORTEST_COMPOUND_PART and self._count(first) > 0
        return (
            are_words
            and self._count(second) > 0
            and (first in self._heads or second.removesuffix("s") in self._tails)
        )
