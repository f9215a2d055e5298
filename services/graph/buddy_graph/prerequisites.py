"""Walks from some concepts down to what they rest on."""

from collections.abc import Collection, Mapping

from buddy_graph.book_graph import BookGraph
from buddy_graph.rereading import Rereading
from buddy_shared.contracts.graph import Prerequisite

MAX_DEPTH = 5
# Each link away from the page makes a concept less likely to be what is missing.
STEP = 0.7
TOO_FAINT = 0.02


def chain(
    graph: BookGraph,
    starts: Mapping[str, float],
    rereading: Rereading,
    *,
    known: Collection[str] = (),
) -> list[Prerequisite]:
    """Give all that the weighted concepts rest on, each by its surest way, the surest first.

    The walk stops short of the `known` keys, since whoever has those has what they rest on.
    """
    best: dict[str, tuple[float, int, str]] = {}
    frontier = dict(starts)
    for depth in range(1, MAX_DEPTH + 1):
        reached: dict[str, float] = {}
        for key, weight in frontier.items():
            for tie in graph.needs(key):
                sureness = min(1.0, tie.strength + rereading.lift(tie.evidence.page))
                strength = round(min(1.0, weight) * sureness * STEP, 4)
                if tie.target not in known and strength > best.get(tie.target, (TOO_FAINT,))[0]:
                    best[tie.target] = (strength, depth, key)
                    reached[tie.target] = strength
        frontier = reached
    found = [
        Prerequisite(
            **dict(graph.concept(key)),
            depth=depth,
            needed_by=graph.id_of(above),
            strength=strength,
            specificity=graph.specificity(key),
        )
        for key, (strength, depth, above) in best.items()
    ]
    return sorted(found, key=lambda each: (-each.strength, -each.page, each.id))
