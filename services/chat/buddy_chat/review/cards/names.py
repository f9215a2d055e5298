"""Finds a concept's names in a text, however they are spelt or inflected."""

import re
from collections.abc import Collection
from functools import lru_cache

from buddy_shared.contracts.graph import GraphConcept, split_concept_id
from buddy_shared.text.language import HAN, KANA
from buddy_shared.text.terms import term_key

# Stands for a name while a definition is read. It is from Unicode's private area.
TERM = "\ue000"

_TOKEN = re.compile(rf"[{HAN}{KANA}]|[^\W{HAN}{KANA}]+(?:['’]s\b|\+\+|[#♯♭])?")
_JOINT = re.compile(r"[\s\-–‐/]*")
_INFLECTION = re.compile(r"(?<=[a-z]{4})(?:ing|ed|e)$")


def names_of(concept: GraphConcept) -> frozenset[str]:
    """Give its keys. The id has the name that the book uses, even after a reader renames it."""
    return frozenset({term_key(concept.name), split_concept_id(concept.id)[1], *concept.aliases})


@lru_cache(maxsize=16384)
def form(name: str) -> str:
    """Give one form to "hash tables" and "Hashtable", or to "encode" and "encoding"."""
    return _INFLECTION.sub("", term_key(name).replace(" ", "").casefold())


def marked(text: str, names: Collection[str]) -> str:
    """Put `TERM` in place of each of these names, the longest first."""
    forms = {form(name) for name in names} - {""}
    longest = max(map(len, forms), default=0)
    tokens = list(_TOKEN.finditer(text))
    pieces, done = [], 0
    for first, token in enumerate(tokens):
        if token.start() >= done and (end := _end_of_name(tokens[first:], forms, longest)):
            pieces += [text[done : token.start()], TERM]
            done = end
    return "".join([*pieces, text[done:]])


def mentions(text: str, names: Collection[str]) -> bool:
    return TERM in marked(text.replace(TERM, ","), names)


def initials(key: str) -> set[str]:
    """Give the acronyms that a name of several words might have, with and without "of"."""
    parts = key.upper().split()
    found = {"".join(part[0] for part in parts if len(part) > least) for least in (0, 2, 3)}
    return {each for each in found if len(each) > 1 and each.isascii()}


def _end_of_name(tokens: list[re.Match[str]], forms: set[str], longest: int) -> int | None:
    spelt, end, reached = "", None, tokens[0].start()
    for token in tokens:
        if len(spelt) > longest or not _JOINT.fullmatch(token.string, reached, token.start()):
            break
        spelt, reached = spelt + _spelt(token[0]), token.end()
        if _INFLECTION.sub("", spelt) in forms:
            end = reached
        elif not any(each.startswith(spelt) for each in forms):
            break
    return end


@lru_cache(maxsize=16384)
def _spelt(token: str) -> str:
    return term_key(token).replace(" ", "").casefold()
