"""What a stretch of text is about: its concepts or, failing those, its own frequent words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import log
from statistics import mode

from buddy_mindmap.rules.asides import Stretch
from buddy_mindmap.source import Line, Source
from buddy_shared.contracts.concepts import ConceptMap, Quote
from buddy_shared.text.chinese import has_han
from buddy_shared.text.keywords import FUNCTION_WORDS, stem
from buddy_shared.text.terms import term_key, words

# Next to a concept's strength, from 0 to 1, that of a word or two which extract did not choose.
NOUN_STRENGTH, WORD_STRENGTH = 0.17, 0.03
# A stretch is this much more about a concept that it brings in than one that it only uses.
BRINGS_IN = 1.6

_EMPTY = FUNCTION_WORDS | frozenset(
    """
    able actually already always another anything back basically become bit bunch call called case
    class come couple course different even every everything example first get give go going gonna
    good got great guess hand kind know last later lecture let like little look lot make maybe mean
    need never new next now number often oh okay one part people pretty put question quite really
    right said say second see seem several show something sort start still stuff sure take talk
    tell thank thing think three time today try two uh um use used using usually video want way
    well went work yeah yes
    一个 一些 一下 东西 事情 时候 今天 现在 大家 这样 那样 这种 知道 看到 需要 使用 例子 实际上
    """.split()  # noqa: SIM905
)
_AFTER_AN_ARTICLE = re.compile(r"\b(?:an?|the|your|these|of) (?=(\w+)(?: (\w+))?)", re.IGNORECASE)
_RUN = re.compile(r"\w+(?:[ -]\w+)*")

# The stems of a word or two, and how they are written.
_Phrase = tuple[tuple[str, ...], str]


@dataclass(frozen=True)
class Subject:
    """`home` is the line that introduces it, and `defined` the one where `definition` stands."""

    key: str
    name: str
    strength: float
    home: Line | None = None
    definition: Quote | None = None
    defined: Line | None = None


class Subjects:
    def __init__(self, source: Source, concepts: ConceptMap) -> None:
        self._source = source
        self._in_line = _occurrences(source, concepts)
        self._uses = Counter(key for keys in self._in_line for key in keys)
        self._phrases: dict[int, list[_Phrase]] = {}
        self._nouns = _nouns(source)
        strength: dict[str, float] = defaultdict(float)
        for mention in concepts.mentions:
            strength[mention.key] = max(strength[mention.key], mention.weight)
        self._concepts: dict[str, Subject] = {}
        for term in concepts.terms:
            page = source.lines[source.number_at(term.page) : source.number_at(term.page + 1)]
            quote = term.definition
            defined = source.quoted(quote.page, quote.text) if quote else None
            home = next((line for line in page if self.stands_in(term.key, line)), None)
            if defined and defined.spot.page == term.page and not _is_entry(defined, term.key):
                home = defined
            self._concepts[term.key] = Subject(
                term.key, term.name, strength[term.key], home, quote, defined
            )

    def stands_in(self, key: str, line: Line) -> bool:
        if key in self._uses:
            return key in self._in_line[line.number]
        return f" {key} " in f" {term_key(line.text)} "

    def taught_in(self, lines: Sequence[Line]) -> list[Subject]:
        """Give the concepts that these lines introduce, the weightiest first."""
        numbers = {line.number for line in lines}
        scores = self._concept_scores(lines)
        taught = [each for each in scores if each.home and each.home.number in numbers]
        return sorted(taught, key=lambda each: -each.strength * log(2 + self._uses[each.key]))

    def of(self, lines: Sequence[Line]) -> list[Subject]:
        """Give what these lines speak of more than the rest of the document does, best first."""
        return list(self.scored(lines))

    def scored(self, lines: Sequence[Line]) -> dict[Subject, float]:
        scores = self._word_scores(lines) | self._concept_scores(lines)
        if self._source.is_spoken:
            stretch = Stretch(self._source, lines)
            scores = {each: score * stretch.weight(each.name) for each, score in scores.items()}
        return dict(sorted(scores.items(), key=lambda pair: -pair[1]))

    def _concept_scores(self, lines: Sequence[Line]) -> dict[Subject, float]:
        here = Counter(key for line in lines for key in self._in_line[line.number])
        numbers = {line.number for line in lines}
        scores = {}
        for key, uses in here.items():
            concept = self._concepts[key]
            is_new = concept.home and concept.home.number in numbers
            telling = _telling(uses, self._uses[key]) * (BRINGS_IN if is_new else 1)
            scores[concept] = concept.strength * telling
        return scores

    def _word_scores(self, lines: Sequence[Line]) -> dict[Subject, float]:
        spellings: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for line in lines:
            if line.number not in self._phrases:
                self._phrases[line.number] = list(_phrases(line.text))
            for stems, spelling in self._phrases[line.number]:
                spellings[stems].append(spelling)
        scores = {}
        for stems, written in spellings.items():
            if (uses := len(written)) < len(stems):
                continue
            name = mode(written)
            if (key := term_key(name)) not in self._concepts:
                strength = NOUN_STRENGTH if stems[-1] in self._nouns else WORD_STRENGTH
                everywhere = max(uses, min(self._source.counts[each] for each in stems))
                scores[Subject(key, name, strength)] = strength * _telling(uses, everywhere)
        return scores


def _telling(here: int, everywhere: int) -> float:
    return float(log(1 + here) ** 1.5) * here / everywhere


def _nouns(source: Source) -> set[str]:
    """Give the stems that end a phrase after an article, and the Chinese words of headings."""
    pairs = (pair for line in source.lines for pair in _AFTER_AN_ARTICLE.findall(line.text.lower()))
    found = {word for word, after in pairs if not after or after in FUNCTION_WORDS}
    titles = (section.title for section in source.book.sections)
    found |= {word for title in titles for word in words(title) if has_han(word)}
    return set(map(stem, found))


def _is_entry(line: Line, key: str) -> bool:
    """Tell a glossary's "term: meaning", which is not where the term is taught."""
    return term_key(re.split("[:：]", line.text)[0]) == key


def _occurrences(source: Source, concepts: ConceptMap) -> list[list[str]]:
    """List the concepts in each line, taking the longest name where several begin together."""
    names = {alias: term.key for term in concepts.terms for alias in term.aliases}
    names |= {term.key: term.key for term in concepts.terms}
    opened_by: dict[str, list[list[str]]] = defaultdict(list)
    for name in sorted((name.split(" ") for name in names), key=len, reverse=True):
        opened_by[name[0]].append(name)
    found = []
    for line in source.lines:
        spelt, keys, reached = term_key(line.text).split(), [], 0
        for at, word in enumerate(spelt):
            for name in opened_by.get(word, ()):
                if at >= reached and spelt[at : at + len(name)] == name:
                    keys.append(names[" ".join(name)])
                    reached = at + len(name)
        found.append(keys)
    return found


def _phrases(text: str) -> Iterator[_Phrase]:
    if len(folded := text.casefold()) != len(text):  # The places must be those of the text.
        folded = "".join(character.casefold()[0] for character in text)
    for run in _RUN.findall(text):
        naming = [word if _may_name(word) else "" for word in words(run)]
        for phrase in filter(all, [*zip(naming), *pairwise(naming)]):
            yield tuple(map(stem, phrase)), _as_written(phrase, text, folded)


def _may_name(word: str) -> bool:
    if word in _EMPTY or word.removesuffix("s") in _EMPTY or not word.isalpha():
        return False
    return len(word) > 1 if has_han(word) else len(word) > 2 and not word.endswith(("ly", "ed"))


def _as_written(phrase: tuple[str, ...], text: str, folded: str) -> str:
    """Keep a name's capitals, but not those that only open a sentence."""
    forms = {joint.join(phrase) for joint in (" ", "-", "")}
    if found := [(at, at + len(form)) for form in forms if (at := folded.find(form, 1)) > 0]:
        return text[slice(*min(found))]
    return ("" if has_han("".join(phrase)) else " ").join(phrase)
