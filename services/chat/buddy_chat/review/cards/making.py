"""The cards that can fairly be made of a concept."""

import re

from buddy_chat.review.cards.choices import choices_for
from buddy_chat.review.cards.definitions import Definition, definition_of
from buddy_chat.review.cards.names import TERM
from buddy_chat.review.cards.roots import betrays
from buddy_chat.review.cards.substance import fits_others
from buddy_shared.contracts.graph import Graph, GraphConcept
from buddy_shared.contracts.review import BLANK, Card
from buddy_shared.text.chinese import has_han

_SUBTITLE = re.compile(r"[:;] .*")
_ARTICLE = re.compile(rf"\b([Aa])n?(?= [“\"‘]?{TERM})")


def cards_of(concept: GraphConcept, graph: Graph) -> list[Card]:
    """Give none if its definition is poor. Those that Buddy can mark come first."""
    definition = definition_of(concept)
    if definition is None:
        return []
    chinese = has_han(definition.gist)
    fronts: list[dict[str, str | list[str]]] = []
    is_hidden = not any(betrays(definition.text, name) for name in definition.names)
    if is_hidden and not fits_others(definition.gist):
        text = _ARTICLE.sub(r"\1(n)", definition.text).replace(TERM, BLANK)
        blanked = {"text": text, "answer": concept.name}
        question = "空格处是哪个术语？" if chinese else "Which term is missing?"
        fronts.append({"kind": "cloze", "question": question, **blanked})
        if choices := choices_for(concept, definition, graph):
            question = "哪个术语适合填入空格？" if chinese else "Which of these fills the blank?"
            fronts.append({"kind": "choice", "question": question, "choices": choices, **blanked})
    question = f"“{concept.name}”是什么意思？" if chinese else _what_it_means(concept, definition)
    fronts.append({"kind": "meaning", "question": question, "answer": definition.quote})
    about = dict(self_check(concept))
    return [Card(**about | front) for front in fronts]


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


def _what_it_means(concept: GraphConcept, definition: Definition) -> str:
    """One word has many senses, so say which is wanted."""
    if " " in concept.name:
        return f"What does “{concept.name}” mean?"
    if subject := definition.subject:
        return f"What does “{concept.name}” mean, said of {subject[0].lower()}{subject[1:]}?"
    return f"What does “{concept.name}” mean in “{_SUBTITLE.sub('', concept.lesson.title)}”?"
