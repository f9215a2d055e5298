"""The sentences that can stand alone in a map: definitions, and the gist of a stretch."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from math import log, sqrt

from buddy_mindmap.rules.naming import capitalised
from buddy_mindmap.rules.subjects import Subject
from buddy_mindmap.source import Line, Source, width
from buddy_mindmap.topics import Topic
from buddy_shared.contracts.concepts import ConceptMap
from buddy_shared.text.language import language_of
from buddy_shared.text.terms import term_key

# A sentence is taken in at a glance up to the first width, and is no label beyond the second.
EASY_WIDTH, MAX_WIDTH = 120, 190
MIN_STEMS = 4
MIN_LETTER_SHARE = 0.8
# A definition that names its term this early needs no label before it.
NAMED_WITHIN_CHARS = 30

# What these signs multiply a sentence's likeness to its stretch by.
IN_SUMMARY = 2.0
EXPLAINS = 1.4
LEANS_BACK = 0.4
IS_CHAT = 0.45
IS_LONG = 0.8

_LEANS_BACK = re.compile(
    r"(?:this|that|these|those|it|they|he|she|here|there|such|then|also|however|otherwise|thus"
    r"|therefore|hence|similarly|finally|for (?:example|instance)|which|because|or)\b|[这那它]",
    re.IGNORECASE,
)
_CHAT = re.compile(
    r"\b(?:I|me|my|let's|let us|thanks?|welcome|hello|questions?|gonna|going to|u[hm]|following"
    r"|figure|table|exercise|chapter|section|show that)\b|[?？:：]$|我|谢谢|大家好|如下|参见",
    re.IGNORECASE,
)
_EXPLAINS = re.compile(
    r"\b(?:is an?|is the|are|means?|called|because|lets you|allows?|causes?)\b|是|称为|叫做|用于|用来"
)
_FILLER = re.compile(
    r"^(?:(?:so|and|but|now|okay|ok|well|um|uh|all right|yeah|basically)\b,? )+", re.IGNORECASE
)


class Statements:
    def __init__(self, source: Source, concepts: ConceptMap) -> None:
        self._source = source
        quotes = (quote for summary in concepts.summaries for quote in summary.sentences)
        found = (source.quoted(quote.page, quote.text) for quote in quotes)
        self._in_summaries = {line.number for line in found if line}

    def definition(self, subject: Subject, *, named: bool) -> Topic | None:
        """Give a concept's definition, if it is short prose. With `named`, the name leads it."""
        if not subject.definition or not subject.defined:
            return None
        text = _unfilled(" ".join(subject.definition.text.split()))
        if width(text) > MAX_WIDTH or not _is_prose(text) or text.endswith((":", "：")):
            return None
        head, *meaning = re.split(r"[:：] *", text, maxsplit=1)
        if meaning and term_key(head) == subject.key:
            text = text if named else meaning[0]
        elif (
            named
            and f" {subject.key} "
            not in f" {term_key(text[: NAMED_WITHIN_CHARS + len(subject.name)])} "
        ):
            colon = "：" if language_of(text) == "zh" else ": "
            text = f"{subject.name}{colon}{text}"
        return Topic(capitalised(text), subject.defined.spot)

    def gist(self, lines: Sequence[Line], among: Sequence[Line] | None = None) -> Iterator[Topic]:
        """Offer the sentences that speak best for some lines, the best first."""
        counts = Counter(stem for line in lines for stem in line.stems)
        fit = [line for line in (lines if among is None else among) if _is_fit(line)]
        for line in sorted(fit, key=lambda line: -self._merit(line, counts)):
            yield Topic(capitalised(_unfilled(line.text)), line.spot)

    def _merit(self, line: Line, counts: Counter[str]) -> float:
        stems, text = set(line.stems), _unfilled(line.text)
        likeness = sum(log(1 + counts[stem]) * self._source.rarity[stem] for stem in stems)
        merit = likeness / sqrt(len(stems) + MIN_STEMS)
        for factor, applies in (
            (IN_SUMMARY, line.number in self._in_summaries),
            (EXPLAINS, _EXPLAINS.search(text)),
            (LEANS_BACK, _LEANS_BACK.match(text)),
            (IS_CHAT, _CHAT.search(text)),
            (IS_LONG, width(text) > EASY_WIDTH),
        ):
            merit *= factor if applies else 1
        return merit


def _is_fit(line: Line) -> bool:
    return (
        line.kind == "sentence"
        and len(line.stems) >= MIN_STEMS
        and width(line.text) <= MAX_WIDTH
        and _is_prose(line.text)
    )


def _is_prose(text: str) -> bool:
    signs = [each for each in text if not each.isspace()]
    return sum(map(str.isalnum, signs)) >= MIN_LETTER_SHARE * len(signs)


def _unfilled(text: str) -> str:
    return _FILLER.sub("", text)
