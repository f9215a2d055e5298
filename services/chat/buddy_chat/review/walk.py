"""From a missed card down through its prerequisites, to the one thing that is missing."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from buddy_shared.contracts.graph import Graph, GraphConcept


class Step(NamedTuple):
    """The concept to ask about next or, if `found`, the gap."""

    concept: GraphConcept
    found: bool


def next_step(
    graph: Graph,
    passed: Mapping[str, bool],
    known: Collection[str] = (),
    troubled: Collection[str] = (),
) -> Step:
    """`passed` has this walk's answers by concept id, in order, and starts with the miss.

    `known` and `troubled` have the ids that the reader's history speaks for, and against.
    """
    concepts = {each.id: each for each in graph.concepts}
    lowest = concepts[[name for name, right in passed.items() if not right][-1]]
    untried = [name for name in lowest.needs if name not in passed and name not in known]
    untried.sort(key=lambda name: name not in troubled)
    return Step(concepts[untried[0]], found=False) if untried else Step(lowest, found=True)
