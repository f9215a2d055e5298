"""The book's own lists of its terms: its glossary and its index."""

import re

from buddy_extract.concepts.parts import Part, Passage
from buddy_extract.concepts.phrases import MAX_WORDS
from buddy_extract.concepts.prose import Sentence
from buddy_shared.text.terms import term_key

_ENTRY = re.compile(r"\W*(?P<head>\w[^:.,;()]{0,60}?)\s*(?:\([^()]*\)\s*)?(?::|—|\s[–-])\s*\S")
_INDEX_LINE = re.compile(r"(?P<head>[^\W\d][^\d\n]{0,80}?),? +\d+(?:[–-]\d+|, *\d+)*")
_BRACKETED = re.compile(r"\([^()]*\)")
# A head word and at least this many more make an entry; fewer make a label or a cross-reference.
MIN_ENTRY_WORDS = 3


def glossary_entries(sentences: list[Sentence]) -> dict[str, Sentence]:
    """Map each head word's key to the first sentence of its entry."""
    entries: dict[str, Sentence] = {}
    for sentence in sentences:
        if sentence.part is Part.GLOSSARY and not sentence.is_heading:
            key = term_key(_head_word(sentence))
            length = len(key.split())
            if 0 < length <= min(MAX_WORDS, len(sentence.words) - MIN_ENTRY_WORDS):
                entries.setdefault(key, sentence)
    return entries


def index_entries(passages: list[Passage]) -> set[str]:
    """Give the keys of the index's entries, reading "angle, acute" as "acute angle"."""
    keys = set()
    for passage in passages:
        if passage.part is Part.INDEX:
            for line in _INDEX_LINE.finditer(passage.text):
                heading, _, qualifier = _BRACKETED.sub("", line["head"]).partition(",")
                keys.add(term_key(f"{qualifier} {heading}"))
    return {key for key in keys if 0 < len(key.split()) <= MAX_WORDS}


def _head_word(sentence: Sentence) -> str:
    """Give what stands before the colon or dash, or else the emphasised opening words."""
    if entry := _ENTRY.match(sentence.text):
        return entry["head"]
    if not sentence.opens_block:
        return ""
    plain = (word for word in sentence.words if word.style not in ("bold", "italic"))
    return sentence.text[: next(plain, sentence.words[0]).start]
