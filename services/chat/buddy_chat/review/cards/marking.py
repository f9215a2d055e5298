"""Whether a typed or chosen answer is the one that a card wants."""

import re
from collections.abc import Iterable

from buddy_chat.review.cards.definitions import definition_of
from buddy_chat.review.cards.names import form, mentions, names_of
from buddy_chat.review.cards.roots import head_of, shared_start
from buddy_shared.contracts.graph import Graph, GraphConcept
from buddy_shared.contracts.review import Card
from buddy_shared.text.terms import term_key

# In a shorter word, one letter makes another word: "mode" and "node".
MIN_LETTERS_FOR_A_SLIP = 5

_ARTICLE = re.compile(r"^\W*(?:an?|the|to)\s+(?=\S)", re.I)


def is_right(answer: str, card: Card, concept: GraphConcept, graph: Graph) -> bool:
    """Forgive spelling and take any of its names, but never what is as like another concept's."""
    if card.kind == "choice" and answer in card.choices:
        return answer == card.answer
    given = {term_key(answer), term_key(_ARTICLE.sub("", answer))} - {""}
    definition = definition_of(concept)
    names = definition.names if definition else names_of(concept)
    others = {name for each in graph.concepts if each.id != concept.id for name in names_of(each)}
    others -= names
    if _joined(given) & _joined(names):
        return True
    if _joined(given) & _joined(others):
        return False
    near = {*names, *_with_and_without_kind(names, card.text)}
    if _joined(given) & _joined(near) or {*map(_root, given)} & {*map(_root, names)}:
        return True
    return _is_slip_for(given, near) and not _is_slip_for(given, others)


def _joined(keys: Iterable[str]) -> set[str]:
    return {key.replace(" ", "").casefold() for key in keys}


def _root(key: str) -> str:
    """A blank seldom shows whether it wants "concatenate" or "concatenation"."""
    return form(key.removesuffix("ion") if key.endswith("ation") else key)


def _with_and_without_kind(names: frozenset[str], text: str) -> Iterable[str]:
    """Where the card says "a triangle", "isosceles" and "isosceles triangle" are one answer."""
    opening = [word for word in term_key(text).split()[:4] if len(word) > 3]
    for name in names:
        if not (head := head_of(name)):
            yield from (f"{name} {word}" for word in opening)
        elif name.endswith(head) and mentions(text, [head]):
            yield name.removesuffix(head).strip()


def _is_slip_for(given: set[str], names: Iterable[str]) -> bool:
    return any(_is_slip(a, b) for a in _joined(given) for b in _joined(names))


def _is_slip(typed: str, name: str) -> bool:
    """Tell one letter added, dropped, changed or swapped. Not the first, as in "asymmetric"."""
    same = len(shared_start(typed, name))
    if not same or len(name) < MIN_LETTERS_FOR_A_SLIP or not name.isascii():
        return False
    if re.findall(r"\d", typed) != re.findall(r"\d", name):
        return False
    a, b = typed[same:], name[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])
