"""Whether a correction can be made."""

import unicodedata

from buddy_graph.book_graph import BookGraph
from buddy_graph.editing import reaches
from buddy_shared.contracts.corrections import Correcting
from buddy_shared.errors import ConflictError, InvalidError
from buddy_shared.text.terms import term_key


def check(graph: BookGraph, correction: Correcting) -> list[str]:
    """Give the keys of the concepts that a correction names, or say why it cannot be made."""
    key = graph.key_of(correction.concept_id)
    if any(unicodedata.category(each) == "Cc" for each in correction.name or ""):
        raise InvalidError("A name must be one line, with no control characters.")
    if correction.other_id is None:
        holder = graph.marked.names.key_of(term_key(correction.name or ""))
        if correction.action == "rename" and holder and holder != key:
            raise ConflictError(
                f"“{graph.terms[holder].name}” already goes by that name. Merge the two instead."
            )
        return [key]

    other = graph.key_of(correction.other_id)
    name, other_name = graph.terms[key].name, graph.terms[other].name
    needs = {each: [tie.target for tie in graph.needs(each)] for each in graph.terms}
    if key == other:
        raise InvalidError(f"Both concepts are “{name}”. Name two different ones.")
    if correction.action == "add_prerequisite" and reaches(needs, other, key):
        first = next(each for each in needs[other] if reaches(needs, each, key))
        raise ConflictError(
            f"That would make a cycle, as “{other_name}” already rests on “{name}”. "
            f"First remove its prerequisite “{graph.terms[first].name}”."
        )
    if correction.action == "remove_prerequisite" and other not in needs[key]:
        raise ConflictError(f"“{other_name}” is not a direct prerequisite of “{name}”.")
    return [key, other]
