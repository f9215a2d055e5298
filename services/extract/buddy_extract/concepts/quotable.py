"""The sentences of a book's teaching that a reader can follow away from their page."""

import re
from enum import Enum, auto
from itertools import groupby
from statistics import fmean

from buddy_extract.concepts.parts import Part
from buddy_extract.concepts.prose import Sentence
from buddy_shared.text.chinese import has_han

# Shorter is a label or a quip, and longer does not fit on a card. A script with no spaces is dense.
MIN_LENGTH = 35
MIN_UNSPACED_LENGTH = 15
MAX_LENGTH = 360
# With more symbols and names from a program than this, a sentence is a step in a calculation.
MAX_SYMBOL_SHARE = 0.4
# A proof or an exercise goes on while its paragraphs have this many.
WORKING_SYMBOL_SHARE = 0.15

_NUMBER = r"(?:[A-Z]?[\d.]+ ?)?"
_SET_WORK = re.compile(
    rf"{_NUMBER}(?:\w+ )?(?:exercise|problem|question|hint|solution|proof)\b ?{_NUMBER}"
    r"(?:[.:;(]|$|of\b)|(?:exercise|problem) \d",
    re.I,
)
_RESULT = re.compile(
    rf"{_NUMBER}(?:[\w’'–-]+ ){{0,3}}(?:theorem|proposition|corollary|lemma|definition|law)"
    rf" ?{_NUMBER}(?:\([^()]*\))?[.:]",
    re.I,
)
_FINISHED = re.compile(r"[.!。！][”\"’]?$")
_STRAY_MARK = re.compile(r"[B-HJ-Z] (?:[A-Z][a-z]|A )")
# These two are of text in lower case, which is searched much faster than with `re.I`.
_LEANS_BACK = re.compile(
    r"^(?:it|its|they|their|them|he|she|his|her|that|both|here|there(?! (?:is|are))|then|thus|hence"
    r"|therefore|so|also|again|now|next|finally|instead|otherwise|however|similarly|likewise|indeed"
    r"|moreover|further(?:more)?|consequently|nevertheless|conversely|equivalently|analogously|yet"
    r"|(?:an ?)?others?|where|namely|either|neither|second|third"
    r"|the (?:other|result|first|second|third|last|rest)"
    r"|in (?:other words|particular|addition|contrast|fact|that|both|either)|as a result"
    r"|one (?:way|option|solution) is|(?:as|when|if|once) (?:it|they)|but first|much of it"
    r"|on the other hand|by contrast|the same|(?:but|and|or),? (?:it|they|that|then))\b"
    r"|^(?:\S+ ){0,9}?(?:this|these|those(?! (?:who|that|which|of))|such(?! (?:as|that)))\b"
    r"(?! (?:paper|work|study|article|report)\b)"
    r"|\b(?:th(?:is|at|ese) (?:example|case|way|function|result|code|figure)s?"
    r"|the (?:latter|former)"
    r"|(?:the|as|figure|described|shown|defined) (?:above|below)|(?:above|below|here)[.,]|like this"
    r"|the (?:previous|following|preceding)|as follows|like that)"
)
_SIGNPOST = re.compile(
    r"\b(?:(?:this|next|last|later|earlier) (?:chapter|section|book|lecture|lesson)s?"
    r"|(?:chapters?|sections?|figures?|fig\.|tables?|pages?|exercises?|equations?|appendix)"
    r" \(?[a-z]?\.?\d|(?:we|i|you)(?: will|['’]ll| shall) (?:now |also )?(?:see|discuss|cover|learn"
    r"|meet|get|study|return|come|show|prove|start|look|need|present|explain)|let['’]s|let us"
    r"|(?:lemma|theorem|proposition|corollary|axiom)s? (?:[a-z]?\.?\d|above|below)|the same lemma"
    r"|(?:on|in|see) the (?:left |right )?(?:diagram|picture|figure)|licensed under|we thank"
    r"|download|as an exercise|in the proof|about to"
    r"|(?:we|i)['’]ll)|[➊-➓]|https?:|www\.|©"
)
# An order to the reader sets up a calculation, and says nothing by itself.
_ORDER = re.compile(
    r"(?:Let|Assume|Consider|Denote|Set|Show|Prove|Write|Try|See|Fix|Choose|Find)\b"
)


class _Passage(Enum):
    EXPOSITION = auto()
    RESULT = auto()
    SET_WORK = auto()


class Quotable:
    """Tells whole statements from exercises, proofs, fragments, signposts and sequels."""

    def __init__(self, sentences: list[Sentence]) -> None:
        self.sentences = sentences
        self._kinds = _passage_kinds(sentences)

    def __contains__(self, sentence: Sentence) -> bool:
        if sentence.part not in (Part.BODY, Part.FRONT) or sentence.passage.block.kind == "caption":
            return False
        if sentence.is_heading or self._kinds[sentence] is _Passage.SET_WORK:
            return False
        if not _is_whole(sentence) or _ORDER.match(sentence.text):
            return False
        text = sentence.text.lower()
        if _LEANS_BACK.search(text) or _SIGNPOST.search(text):
            return False
        return symbol_share(sentence) <= MAX_SYMBOL_SHARE

    def states_result(self, sentence: Sentence) -> bool:
        """Tell whether the author labelled a sentence as a theorem, a law or a definition."""
        return self._kinds[sentence] is _Passage.RESULT


def symbol_share(sentence: Sentence) -> float:
    """Give the share of a sentence's words that are numbers, symbols or code."""
    symbols = sum(
        word.style == "code"
        or (len(word.text) == 1 and word.key not in ("a", "i") and not has_han(word.text))
        or (not word.is_word and word.text.isascii())
        for word in sentence.words
    )
    return symbols / len(sentence.words)


def _is_whole(sentence: Sentence) -> bool:
    text = sentence.completed
    shortest = MIN_UNSPACED_LENGTH if text.endswith("。") else MIN_LENGTH
    if not shortest <= len(sentence.text) <= len(text) <= MAX_LENGTH:
        return False
    # A formula of several lines has lost its shape.
    if "\n" in text.removeprefix(sentence.text).lstrip():
        return False
    opens = text[0].isalpha() and not text[0].islower() and not _STRAY_MARK.match(text)
    balanced = text.count("(") == text.count(")") and text.count("“") == text.count("”")
    return opens and balanced and bool(_FINISHED.search(text)) and not _RESULT.fullmatch(text)


def _passage_kinds(sentences: list[Sentence]) -> dict[Sentence, _Passage]:
    """Follow the labels that open paragraphs. A label holds on through items and workings."""
    kinds: dict[Sentence, _Passage] = {}
    kind = _Passage.EXPOSITION
    for _, group in groupby(sentences, key=lambda sentence: id(sentence.passage)):
        paragraph = list(group)
        passage = paragraph[0].passage
        if paragraph[0].is_heading:
            kind = _Passage.EXPOSITION
        elif _SET_WORK.match(passage.text):
            kind = _Passage.SET_WORK
        elif _RESULT.match(passage.text):
            kind = _Passage.RESULT
        elif not _carries_on(paragraph, kind):
            kind = _Passage.EXPOSITION
        kinds |= dict.fromkeys(paragraph, kind)
    return kinds


def _carries_on(paragraph: list[Sentence], kind: _Passage) -> bool:
    first = paragraph[0]
    if first.passage.block.kind == "item" or first.text[0].islower():
        return True
    if kind is not _Passage.SET_WORK:
        return False
    defines = any(word.style in ("bold", "italic") and len(word.key) > 3 for word in first.words)
    return not defines and fmean(map(symbol_share, paragraph)) > WORKING_SYMBOL_SHARE
