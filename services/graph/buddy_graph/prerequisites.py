"""Walks from some concepts down to what they rest on."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from buddy_graph.book_graph import BookGraph
from buddy_graph.rereading import Rereading
from buddy_shared.contracts.graph import LEADING_CONCEPTS, Prerequisite

MAX_DEPTH = 5
# Each link away from the page makes a concept less likely to be what is missing.
STEP = 0.7
TOO_FAINT = 0.02
MAX_USED = 15


class _Way(NamedTuple):
    depth: int
    needed_by: str
    strength: float
    novelty: float


def leading(graph: BookGraph, page: int) -> dict[str, float]:
    """Give a page's top concepts, each with how much the page leans on it."""
    reliance = graph.reliance(page)
    return {key: reliance[key] for key in graph.on_page(page, LEADING_CONCEPTS)}


def used_on(graph: BookGraph, page: int) -> list[Prerequisite]:
    """Give the concepts that a page leans on the most."""
    ranked = sorted(graph.reliance(page).items(), key=lambda pair: -pair[1])
    return [
        Prerequisite(
            **vars(graph.concept(key)),
            depth=0,
            needed_by=None,
            strength=reliance,
            novelty=graph.novelty(key, page),
        )
        for key, reliance in ranked[:MAX_USED]
    ]


def chain(
    graph: BookGraph,
    starts: Mapping[str, float],
    page: int,
    rereading: Rereading,
    *,
    known: Collection[str] = (),
) -> list[Prerequisite]:
    """Give all that the weighted concepts rest on, each by its surest way, the surest first.

    The walk stops short of the `known` keys, since whoever has those has what they rest on.
    """
    best: dict[str, _Way] = {}
    frontier = {key: (weight, graph.novelty(key, page)) for key, weight in starts.items()}
    for depth in range(1, MAX_DEPTH + 1):
        reached = {}
        for key, (weight, novelty) in frontier.items():
            for tie in graph.needs(key):
                sureness = min(1.0, tie.strength + rereading.lift(tie.evidence.page))
                strength = round(min(1.0, weight) * sureness * STEP, 4)
                to_beat = best[tie.target].strength if tie.target in best else TOO_FAINT
                if tie.target in known or strength <= to_beat:
                    continue
                # What lies under a familiar concept is as good as familiar.
                fresh = min(novelty, graph.novelty(tie.target, page))
                best[tie.target] = _Way(depth, graph.id_of(key), strength, fresh)
                reached[tie.target] = (strength, fresh)
        frontier = reached
    found = [Prerequisite(**vars(graph.concept(key)), **way._asdict()) for key, way in best.items()]
    return sorted(found, key=lambda each: (-each.strength, -each.page, each.id))
