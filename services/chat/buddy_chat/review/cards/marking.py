"""Whether a typed or chosen answer is the one that a card wants."""

from buddy_shared.contracts.graph import Graph, GraphConcept
from buddy_shared.contracts.review import Card
from buddy_shared.text.terms import term_key


def is_right(answer: str, card: Card, concept: GraphConcept, graph: Graph) -> bool:
    return term_key(answer) in {term_key(card.answer), *concept.aliases}
