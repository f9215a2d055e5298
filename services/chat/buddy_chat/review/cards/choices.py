"""Wrong answers for a choice: near enough to need thought, and surely wrong."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import islice

from buddy_chat.review.cards.definitions import Definition, definition_of
from buddy_chat.review.cards.names import mentions
from buddy_chat.review.cards.roots import betrays, head_of
from buddy_shared.contracts.graph import Graph, GraphConcept
from buddy_shared.text.terms import term_key

WRONG = 3
MIN_WRONG = 2
# No more concepts are tried than this: farther ones are on another subject, and easy to rule out.
MAX_TRIED = 60
# Where this much of one definition is in another, a reader could defend either term.
MAX_OVERLAP = 0.5
# What kind of thing a term is stands within this many words of a definition's start.
KIND_WORDS = 5
SIDE_BY_SIDE_PAGES = 8


def choices_for(concept: GraphConcept, own: Definition, graph: Graph) -> list[str]:
    """Give the right name among wrong ones, always in one order, or none if too few will do."""
    others = _nearest(concept, graph)
    # "An error that ..." would point at the only choice that ends in "error".
    if (head := _head(concept)) and betrays(own.text, head):
        others = [each for each in others if _head(each) == head]
    near = [(each, found) for each in others[:MAX_TRIED] if (found := definition_of(each))]
    wrong = list(islice(_wrong_names(concept, own, near), WRONG))
    if len(wrong) < MIN_WRONG:
        return []
    return sorted(
        [concept.name, *wrong], key=lambda name: sha256(f"{own.quote}{name}".encode()).digest()
    )


def _nearest(concept: GraphConcept, graph: Graph) -> list[GraphConcept]:
    """Give those with a definition, first the ones linked to it, each by its distance in pages."""
    linked = {edge.target for edge in graph.edges if edge.source == concept.id}
    linked |= {edge.source for edge in graph.edges if edge.target == concept.id}
    others = [each for each in graph.concepts if each.definition and concept.id not in each.ids]
    return sorted(
        others, key=lambda each: (each.id not in linked, abs(each.page - concept.page), each.name)
    )


def _wrong_names(
    concept: GraphConcept, own: Definition, near: list[tuple[GraphConcept, Definition]]
) -> Iterator[str]:
    kinds = _kinds(own, [definition for _, definition in near])
    taken = set(own.names)
    for other, definition in near:
        if definition.shape != own.shape or other.name.isupper() != concept.name.isupper():
            continue
        if _might_be_its_class(concept, other):
            continue
        if taken.isdisjoint(definition.names) and not (
            any(betrays(kinds, name) for name in definition.names) or _might_fit(own, definition)
        ):
            taken |= definition.names
            yield other.name


def _head(concept: GraphConcept) -> str:
    return head_of(term_key(concept.name))


def _might_be_its_class(concept: GraphConcept, other: GraphConcept) -> bool:
    """Two kinds of one thing exclude each other only if the book sets them side by side."""
    if not _head(other) or _head(other) != _head(concept):
        return False
    return other.id in concept.needs or abs(other.page - concept.page) > SIDE_BY_SIDE_PAGES


def _kinds(own: Definition, near: list[Definition]) -> str:
    """Give the words for what it is a kind of: a square is a rectangle, and so a quadrilateral."""
    opening = _opening(own)
    parents = [each for each in near if mentions(opening, each.names)]
    return ", ".join([opening, *map(_opening, parents)])


def _opening(definition: Definition) -> str:
    return " ".join(definition.gist.split()[:KIND_WORDS])


def _might_fit(own: Definition, other: Definition) -> bool:
    """Tell a synonym, a broader or narrower term, or one that the card itself names."""
    if len(own.said & other.said) >= MAX_OVERLAP * min(len(own.said), len(other.said)):
        return True
    if mentions(own.quote, other.names) or mentions(_opening(other), own.names):
        return True
    shown = " ".join([own.text, *own.names])
    return any(
        betrays(shown, key) or any(betrays(key, name) for name in own.names) for key in other.names
    )
