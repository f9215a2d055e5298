"""The sentences that can stand in a map: what a concept is, and the gist of a stretch."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from math import log, sqrt

from buddy_mindmap.rules.clauses import clauses_about
from buddy_mindmap.rules.subjects import Subject, Subjects
from buddy_mindmap.rules.wording import capitalised, is_garbled, is_prose, stands_alone, unfilled
from buddy_mindmap.source import Line, Source
from buddy_mindmap.topics import Topic
from buddy_shared.contracts.concepts import ConceptMap
from buddy_shared.text.chinese import has_han
from buddy_shared.text.terms import term_key

MIN_STEMS = 4
# A definition that names its term this early needs no label before it.
NAMED_WITHIN_CHARS = 16
# A glossary may stand this many pages after the text that it serves.
GLOSSARY_PAGES = 15
# A sentence is taken in at a glance up to this width.
EASY_WIDTH = 120

# What these signs multiply a sentence's likeness to its stretch by.
IN_SUMMARY, EXPLAINS, NEEDS_OTHERS, IS_LONG = 2.0, 1.4, 0.3, 0.8

_EXPLAINS = re.compile(
    r"\b(?:is an?|is the|are|means?|called|because|lets you|allows?|causes?)\b"
    r"|是|称为|叫做|用[于来]"
)
_VERB = re.compile(r"^(?:(?!we |you |that |which )\S+ ){2,7}(?:is|can|will|has|have|\w+s) ")
_SHOWS = re.compile(
    r"\b(?:you|this|here|it's|there's|that's|we're|we have|like|something"
    r"|office hours|lecture)\b|[你我这那呢吧啊耶]",
    re.IGNORECASE,
)


class Statements:
    def __init__(self, source: Source, concepts: ConceptMap, subjects: Subjects) -> None:
        self._subjects = subjects
        self._source = source
        quotes = (quote for summary in concepts.summaries for quote in summary.sentences)
        found = (source.quoted(quote.page, quote.text) for quote in quotes)
        self._in_summaries = {line.number for line in found if line}

    def definition(self, subject: Subject, lines: Sequence[Line], *, named: bool) -> Topic | None:
        """Say briefly what a concept is, from these lines. With `named`, its name leads."""
        if self._source.is_spoken:
            having = [line for line in lines if self._subjects.stands_in(subject.key, line)]
            return self._clause(subject, having)
        if not subject.definition or not subject.defined:
            return None
        if (
            not lines[0].spot.page
            <= subject.definition.page
            <= lines[-1].spot.page + GLOSSARY_PAGES
        ):
            return None
        text = unfilled(subject.definition.text)
        head, *meaning = re.split(r"[:：] *", text, maxsplit=1)
        opening = term_key(text[: NAMED_WITHIN_CHARS + len(subject.name)])
        if not stands_alone(text):
            return None
        if meaning and term_key(head) == subject.key:
            text = text if named else meaning[0]
        elif named and f" {subject.key} " not in f" {opening} ":
            text = f"{subject.name}{'：' if has_han(text) else ': '}{text}"
        return Topic(capitalised(text), subject.defined.spot)

    def gist(self, lines: Sequence[Line], among: Sequence[Line] | None = None) -> Iterator[Topic]:
        """Offer the sentences that speak best for some lines and need no others, best first."""
        for topic in self.sentences(lines, among):
            if stands_alone(topic.label) and not (self._source.is_spoken and _shows(topic.label)):
                yield topic

    def sentences(
        self, lines: Sequence[Line], among: Sequence[Line] | None = None
    ) -> Iterator[Topic]:
        counts = Counter(stem for line in lines for stem in line.stems)
        fit = [line for line in (lines if among is None else among) if _is_fit(line)]
        for line in sorted(fit, key=lambda line: -self._merit(line, counts)):
            yield Topic(capitalised(unfilled(line.text)), line.spot)

    def _clause(self, subject: Subject, lines: Sequence[Line]) -> Topic | None:
        found = [
            ((telling, line is subject.defined, -line.number), Topic(capitalised(text), line.spot))
            for line in lines
            for telling, text in clauses_about(subject.name, line.text)
        ]
        return max(found, key=lambda each: each[0])[1] if found else None

    def _merit(self, line: Line, counts: Counter[str]) -> float:
        stems = set(line.stems)
        likeness = sum(log(1 + counts[stem]) * self._source.rarity[stem] for stem in stems)
        merit = likeness / sqrt(len(stems) + MIN_STEMS)
        for factor, applies in (
            (IN_SUMMARY, line.number in self._in_summaries),
            (EXPLAINS, _EXPLAINS.search(line.text)),
            (NEEDS_OTHERS, not stands_alone(unfilled(line.text))),
            (IS_LONG, line.width > EASY_WIDTH),
        ):
            merit *= factor if applies else 1
        return merit


def _shows(speech: str) -> bool:
    """Tell speech that only accompanies what is on the screen, or is a scrap of a sentence."""
    has_commas = ", " in speech or has_han(speech)
    # Without commas, the stops were guessed, and a long sentence is most likely two.
    runs_on = not has_commas and len(speech) > EASY_WIDTH
    states = _EXPLAINS.search(speech) or (speech.startswith("The ") and _VERB.search(speech))
    return (
        bool(_SHOWS.search(speech))
        or runs_on
        or is_garbled(speech)
        or not (states or ", " in speech)
    )


def _is_fit(line: Line) -> bool:
    is_sentence = line.kind == "sentence" and len(line.stems) >= MIN_STEMS
    return is_sentence and is_prose(unfilled(line.text))
