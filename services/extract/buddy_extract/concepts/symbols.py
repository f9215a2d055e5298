"""Tokens that look like words and are not: the labels of a figure and the names in a program."""

import re
from collections import Counter
from collections.abc import Container

from buddy_extract.concepts.parts import Passage
from buddy_extract.concepts.phrases import is_content
from buddy_extract.concepts.prose import Sentence, Word
from buddy_shared.text.terms import term_key

# Capitals that mostly follow a noun or a sign ("triangle ABC", "∠AOB") name one thing in a figure.
LABEL_SHARE = 0.7

_PROGRAM_PARTS = frozenset({"class", "command", "file", "function", "module", "variable"})
_CLASS_NAME = re.compile(r"\b[A-Z][a-z]+(?=\()|(?<=\bclass )[A-Z][a-z]+")
_IMPORT = re.compile(r"^\W*(?:import|from|using|require|library)[ (]([a-z]\w+)", re.M)


def imported_names(passages: list[Passage]) -> set[str]:
    """Give the keys of the packages that the book's listings load."""
    code = "\n".join(passage.text for passage in passages if passage.block.kind == "code")
    return set(map(term_key, _IMPORT.findall(code)))


def demote_symbols(
    sentences: list[Sentence], passages: list[Passage], acronyms: Container[str]
) -> None:
    """Mark the book's labels and identifiers as no words, so that no phrase holds them."""
    code = (passage.text for passage in passages if passage.block.kind == "code")
    classes = {name for text in code for name in _CLASS_NAME.findall(text)}
    classes |= {f"{name}s" for name in classes}
    labels = {label for label in _labels(sentences) if label not in acronyms}
    for sentence in sentences:
        # A capital says nothing at the start of a sentence, or anywhere in a heading.
        for index, word in enumerate(sentence.words):
            if word.text in labels or (word.text in classes and index and not sentence.is_heading):
                word.is_word = False
            elif (
                word.text == "called" and index and sentence.words[index - 1].key in _PROGRAM_PARTS
            ):
                _demote_name(sentence.words[index + 1 : index + 2])


def _demote_name(following: list[Word]) -> None:
    """Take "a function called sort" for an identifier, and "a file called a script" for a term."""
    for word in following:
        if word.style is None and is_content(word):
            word.is_word = False


def _labels(sentences: list[Sentence]) -> list[str]:
    seen: Counter[str] = Counter()
    labelling: Counter[str] = Counter()
    for sentence in sentences:
        if sentence.text.isupper():
            continue
        for index, word in enumerate(sentence.words):
            if word.is_word and len(word.text) > 1 and word.text.isupper():
                seen[word.text] += 1
                following = sentence.words[index + 1 : index + 2]
                modifies = any(each.joint and is_content(each) for each in following)
                previous = sentence.words[index - 1]
                plain = index == 0 or (word.joint and previous.is_word and not is_content(previous))
                labelling[word.text] += not (plain or modifies)
    return [text for text, count in seen.items() if labelling[text] > LABEL_SHARE * count]
