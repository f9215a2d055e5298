"""Which concepts each concept depends on, and which only help to explain it."""

from collections.abc import Iterable
from dataclasses import replace

from buddy_extract.concepts.context import Context, Evidence
from buddy_extract.concepts.prose import Sentence
from buddy_extract.concepts.selection import Concept
from buddy_shared.contracts.concepts import Link, LinkType

# A concept that is on every page loses this share of its strength: it tells a stuck reader little.
COMMONNESS_COST = 0.5
# In a few pages everything is on every page, so commonness is measured against this many more.
SPARE_PAGES = 10
# A concept that only one sentence of the introduction uses loses this share.
SINGLE_USE_COST = 0.25
# The evidence that a concept's first prerequisite needs, its second, and so on. With less, one only
# helps to explain the other. Commonness does not count: a trivial prerequisite is still a true one.
MIN_DEPENDENCE = (0.25, 0.3, 0.35, 0.4, 0.45)
MAX_EXPLAINERS = 3
# `explains` is the lighter claim, and has this share of the confidence.
EXPLAINS_SHARE = 0.6


def link_concepts(concepts: list[Concept], sentences: list[Sentence], ceiling: float) -> list[Link]:
    """Link each concept to the taught concepts that introduce it, with at most `ceiling`.

    A prerequisite is always introduced before what depends on it, so there can be no cycle.
    """
    taught = [concept for concept in concepts if concept.is_taught]
    context = Context(taught, sentences)
    pages = len({sentence.page for sentence in sentences})
    specificity = {concept.key: _specificity(concept, pages) for concept in taught}
    position = {concept.key: _position(concept) for concept in concepts}
    links = []
    for concept in concepts:
        key = concept.key
        found = _strongest(context.evidence(concept))
        strength = {each.key: each.strength for each in found}
        ranked = [replace(each, strength=each.strength * specificity[each.key]) for each in found]
        ranked.sort(key=lambda each: (-each.strength, each.key))
        earlier = (each for each in ranked if position[each.key] < position[key])
        needed = _needed(earlier, strength)
        helpful = [each for each in ranked if each not in needed][:MAX_EXPLAINERS]
        links += [_link(key, "depends_on", each.key, each, ceiling) for each in needed]
        links += [_link(e.key, "explains", key, e, ceiling * EXPLAINS_SHARE) for e in helpful]
    return links


def _needed(ranked: Iterable[Evidence], strength: dict[str, float]) -> list[Evidence]:
    """Take prerequisites in turn, asking more of each one than of the last."""
    needed: list[Evidence] = []
    for each in ranked:
        if len(needed) < len(MIN_DEPENDENCE) and strength[each.key] >= MIN_DEPENDENCE[len(needed)]:
            needed.append(each)
    return needed


def _strongest(evidence: Iterable[Evidence]) -> list[Evidence]:
    """Keep the best evidence for each concept, at a discount where little else supports it."""
    by_key: dict[str, list[Evidence]] = {}
    for each in evidence:
        by_key.setdefault(each.key, []).append(each)
    strongest = []
    for found in by_key.values():
        best = max(found, key=lambda each: each.strength)
        strongest.append(replace(best, strength=best.strength * (1 - SINGLE_USE_COST / len(found))))
    return strongest


def _specificity(concept: Concept, pages: int) -> float:
    spread = len({use.sentence.page for use in concept.candidate.uses})
    return 1 - COMMONNESS_COST * spread / (pages + SPARE_PAGES)


def _position(concept: Concept) -> tuple[int, int, int]:
    """Place a concept in the order of teaching. Of two that end together, the longer is later."""
    use = concept.introduction.use
    return use.sentence.number, use.last, -use.first


def _link(source: str, kind: LinkType, target: str, evidence: Evidence, ceiling: float) -> Link:
    confidence = round(ceiling * evidence.strength, 3)
    quote = evidence.sentence.quote()
    return Link(source=source, target=target, type=kind, confidence=confidence, evidence=quote)
