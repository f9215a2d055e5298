"""Where sentences begin and end."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sentencex import get_sentence_boundaries

from buddy_shared.contracts.books import Page
from buddy_shared.text.chinese import has_han
from buddy_shared.text.language import HAN

Span = tuple[int, int]

IN_SENTENCES = frozenset({"prose", "item", "caption"})

# The library takes the end of "... the sample size, n. To find ..." for an abbreviation.
# "v." is one, in the name of a lawsuit.
_AFTER_A_VARIABLE = re.compile(r" [a-uw-z]\. (?=[A-Z][a-z ])| [A-Z]\. (?=(?:An?|The) [a-z])")
# It also misses a Chinese stop before a Latin letter, and a Latin stop between Chinese words.
# What is quoted or in brackets is matched only to be passed over.
_CHINESE_STOP = re.compile(
    rf"""“[^“”]*” | 「[^「」]*」 | （[^（）]*） | \([^()]*\) | 《[^《》]*》
    | (?P<stop> [。！？]+ [”’」』）)]* | (?<=[{HAN}]) [.!?] (?=[{HAN}]) )""",
    re.VERBOSE,
)
# In Chinese, a Latin stop just inside quotes is part of something to type: “..”目录.
_QUOTED_SIGN = re.compile(r"[.?!][”’\"`]\s*+(?=\S)")


def sentence_spans(text: str, offset: int = 0) -> Iterator[Span]:
    """Yield each sentence's start and end, without the space around it, moved by `offset`."""
    ends = {boundary["end_index"] for boundary in get_sentence_boundaries("en", text)}
    ends.update(match.end() for match in _AFTER_A_VARIABLE.finditer(text))
    if has_han(text):
        ends -= {match.end() for match in _QUOTED_SIGN.finditer(text)}
        ends.update(match.end() for match in _CHINESE_STOP.finditer(text) if match["stop"])
    for start, end in pairwise([0, *sorted(ends)]):
        sentence = text[start:end]
        if stripped := sentence.strip():
            start += offset + len(sentence) - len(sentence.lstrip())
            yield start, start + len(stripped)


def page_sentences(page: Page) -> Iterator[Span]:
    """Yield the sentences of a page, leaving out its headings, code, formulas and tables."""
    for block in page.blocks:
        if block.kind in IN_SENTENCES:
            yield from sentence_spans(page.text[block.start : block.end], block.start)
