"""Walks from some concepts down to what they rest on."""

from collections.abc import Mapping

from buddy_graph.book_graph import BookGraph
from buddy_shared.contracts.graph import Prerequisite

MAX_DEPTH = 3
# Each link away from the page makes a concept less likely to be what is missing.
STEP = 0.7


def chain(graph: BookGraph, starts: Mapping[str, float]) -> list[Prerequisite]:
    """Give all that the weighted concepts rest on, each by its surest way, the surest first."""
    found: dict[str, Prerequisite] = {}
    frontier = dict(starts)
    for depth in range(1, MAX_DEPTH + 1):
        reached: dict[str, float] = {}
        for key, weight in frontier.items():
            for link in graph.needs(key):
                # A link is never surer than its concept, so this is its evidence, from 0 to 1.
                evidence = min(1.0, link.confidence / graph.terms[key].confidence)
                strength = round(weight * evidence * STEP, 4)
                if link.target not in found or strength > found[link.target].strength:
                    reached[link.target] = strength
                    found[link.target] = Prerequisite(
                        **dict(graph.concept(link.target)),
                        depth=depth,
                        needed_by=graph.id_of(key),
                        strength=strength,
                    )
        frontier = reached
    return sorted(found.values(), key=lambda each: (-each.strength, -each.page, each.id))
