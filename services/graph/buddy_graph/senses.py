"""Whether a name means the same in two documents."""

from buddy_shared.contracts.concepts import Term

# How alike the words around a name must be, from 0 to 1. A single word has many senses, and a
# phrase seldom more than one. Both lean towards a missed link, which does less harm than a false.
MIN_WORD_LIKENESS = 0.25
MIN_PHRASE_LIKENESS = 0.08


def same_sense(a: Term, b: Term) -> bool:
    """Tell whether two documents' terms are one concept, by their names and their contexts."""
    shared = {a.key, *a.aliases} & {b.key, *b.aliases}
    if not shared:
        return False
    if len(shared) > 1:
        # The long form and its acronym both agree.
        return True
    if a.aliases and b.aliases and " " not in min(shared):
        # One acronym, spelt out in two ways.
        return False
    bar = MIN_PHRASE_LIKENESS if " " in min(shared) else MIN_WORD_LIKENESS
    return likeness(a, b) >= bar


def likeness(a: Term, b: Term) -> float:
    """Give the cosine of two contexts, which extract scales to a length of 1."""
    return sum(weight * b.context.get(stem, 0) for stem, weight in a.context.items())
