"""Stuck Assist: the earlier idea that is most likely missing, and why Buddy thinks so."""

from dataclasses import dataclass

from buddy_chat.history import History
from buddy_shared.contracts.chat import Assist, Evidence
from buddy_shared.contracts.graph import LEADING_CONCEPTS, Concept, Surroundings


@dataclass(frozen=True)
class Candidate:
    concept: Concept
    strength: float
    through: Concept | None = None


def offer(surroundings: Surroundings, history: History) -> Assist | None:
    """Prefer an unresolved trouble from another page, then the nearest idea not yet understood."""
    here = surroundings.page.ref
    candidates = [
        each for each in _candidates(surroundings) if not history.understood(each.concept)
    ]
    earlier = [each for each in candidates if each.concept.page < here.page]
    for candidate in earlier:
        trouble = history.open_trouble(candidate.concept)
        # Being stuck here twice does not show that an earlier page is the cause.
        if elsewhere := [each for each in trouble if each.page != here.page]:
            return _assist(candidate, _remembered(candidate, elsewhere), elsewhere)
    for candidate in (*earlier, *candidates):
        if candidate.concept.definition:
            return _assist(candidate, _suggested(candidate, here.page), [])
    return None


def _candidates(surroundings: Surroundings) -> list[Candidate]:
    """Give the page's own concepts and all that they rest on, the surest first."""
    leading = surroundings.page.concepts[:LEADING_CONCEPTS]
    own = [Candidate(concept, concept.weight) for concept in leading]
    if surroundings.named:
        own = [Candidate(surroundings.named, 1.0)]
    known = {each.id: each for each in (*(c.concept for c in own), *surroundings.prerequisites)}
    below = [
        Candidate(each, each.strength, known.get(each.needed_by))
        for each in surroundings.prerequisites
    ]
    return sorted((*own, *below), key=lambda each: -each.strength)


def _assist(candidate: Candidate, message: str, evidence: list[Evidence]) -> Assist:
    concept = Concept(**dict(candidate.concept))
    return Assist(
        message=message,
        concept=concept,
        refresher=concept.definition or f"“{concept.name}” is introduced on {concept.ref.place}.",
        ref=concept.ref,
        evidence=evidence,
    )


def _remembered(candidate: Candidate, evidence: list[Evidence]) -> str:
    last = evidence[-1]
    day = last.at.astimezone()
    times = "" if len(evidence) == 1 else f" {len(evidence)} times, most recently"
    return (
        f"{_reliance(candidate)}, which gave you trouble before: you were stuck{times} on "
        f"p. {last.label} on {day.day} {day:%B %Y}. "
        f"It is introduced on {candidate.concept.ref.place}."
    )


def _suggested(candidate: Candidate, page: int) -> str:
    concept = candidate.concept
    if concept.page == page:
        return f"This page introduces “{concept.name}”. Start from its definition."
    return f"{_reliance(candidate)}, introduced on {concept.ref.place}. A look back may help."


def _reliance(candidate: Candidate) -> str:
    name = candidate.concept.name
    if candidate.through:
        return f"This page builds on “{candidate.through.name}”, and that on “{name}”"
    return f"This page builds on “{name}”"
