"""The cards that can fairly be made of a concept."""

import re

from buddy_shared.contracts.graph import Graph, GraphConcept
from buddy_shared.contracts.review import BLANK, Card


def cards_of(concept: GraphConcept, graph: Graph) -> list[Card]:
    """Give none if its definition is poor. Those that Buddy can mark come first."""
    text, blanks = re.subn(rf"(?i)\b{re.escape(concept.name)}\w*", BLANK, concept.definition)
    if not blanks:
        return []
    cloze = {"kind": "cloze", "question": "Which term is missing?", "text": text}
    meaning = {"kind": "meaning", "question": f"What does “{concept.name}” mean?"}
    about = dict(self_check(concept))
    return [
        Card(**about | cloze | {"answer": concept.name}),
        Card(**about | meaning | {"answer": concept.definition}),
    ]


def self_check(concept: GraphConcept) -> Card:
    """For a prerequisite that must be asked about, though it has no card."""
    return Card(
        kind="self",
        question=f"Could you explain “{concept.name}”?",
        concept_id=concept.id,
        name=concept.name,
        answer="",
        source=concept.defined,
        ref=concept.lesson,
    )
