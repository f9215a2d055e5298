"""What a model, and the reader's questions, corrections and highlights, make of a concept map."""

from collections import Counter
from dataclasses import dataclass, field

from buddy_graph.editing import Draft
from buddy_graph.names import Names
from buddy_graph.store.port import Marks
from buddy_shared.contracts.concepts import ConceptMap, Gist
from buddy_shared.contracts.graph import split_concept_id
from buddy_shared.text.terms import term_key

CONFIRMED = 1.0
HIGHLIGHT_WEIGHT = 0.1


@dataclass
class Marked:
    """A corrected map. `weights` has each concept's own, beside those on pages in `draft`."""

    draft: Draft
    names: Names
    weights: dict[str, float]
    gists: list[Gist]
    questions: Counter[str] = field(default_factory=Counter)
    annotations: Counter[str] = field(default_factory=Counter)


def mark(extracted: ConceptMap, marks: Marks) -> Marked:
    """Work from the marks as they stand, so that none counts twice and undoing one undoes it."""
    draft = Draft(extracted)
    draft.enrich(marks.enrichments)
    for question in marks.questions:
        if question.coined:
            draft.coin(question.coined)
    for event in marks.corrections:
        draft.correct(event.correction)
    weights = {key: max(draft.weights[key].values(), default=0) for key in draft.terms}
    gists = [each.gist for each in marks.enrichments if each.gist]
    gists.sort(key=lambda gist: (gist.page, gist.offset))
    marked = Marked(draft, Names(draft.terms.values()), weights, gists)
    for key in _count_questions(marked, marks) | _count_annotations(marked, marks):
        draft.change(key, confidence=CONFIRMED)
    return marked


def _count_questions(marked: Marked, marks: Marks) -> set[str]:
    """Give the concepts that questions confirm: all but the one that a question itself coins."""
    confirmed = set()
    for question in marks.questions:
        coined = term_key(question.coined.name) if question.coined else None
        for _, name in map(split_concept_id, question.concept_ids):
            if key := marked.names.key_of(name):
                marked.questions[key] += 1
                if name != coined:
                    confirmed.add(key)
    return confirmed


def _count_annotations(marked: Marked, marks: Marks) -> set[str]:
    """Give the concepts that highlights confirm, having added to their weights."""
    confirmed = set()
    for annotation in marks.annotations:
        highlighted = marked.names.found_in(annotation.quote)
        marked.annotations.update(highlighted.keys() | marked.names.found_in(annotation.note))
        for key in highlighted:
            on_pages = marked.draft.weights[key]
            on_pages[annotation.page] = on_pages.get(annotation.page, 0) + HIGHLIGHT_WEIGHT
            marked.weights[key] += HIGHLIGHT_WEIGHT
            confirmed.add(key)
    return confirmed
