"""How surely each concept rests on each other, by all the ways between them."""

from collections import Counter, defaultdict
from graphlib import TopologicalSorter

from buddy_shared.contracts.graph import Graph

# A link found by rule has a confidence of 0.5 at most, however plain the evidence.
CONFIDENCE_TO_CHANCE = 2.0
SUREST = 0.95
# Not all that a prerequisite needs is needed by what builds on it.
PASSED_ON = 0.7
TOO_FAINT = 0.01
# The chance of a link that was missed, to the concept that the most others need.
MISSED_LINK = 0.5
# However long the book, one concept has only so many of them, or they would drown its real links.
MOST_MISSED_LINKS = 10


def reliance(graph: Graph) -> dict[str, dict[str, float]]:
    """Give, by id, the chance that a concept needs each of those below it.

    Each way down is a further chance, so what many ways lead to is sure though each is faint.
    """
    links: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for edge in graph.edges:
        if edge.type == "depends_on":
            links[edge.source][edge.target] = min(SUREST, edge.confidence * CONFIDENCE_TO_CHANCE)
    found: dict[str, dict[str, float]] = {}
    for name in TopologicalSorter({c.id: links[c.id] for c in graph.concepts}).static_order():
        spared: defaultdict[str, float] = defaultdict(lambda: 1.0)
        for needed, link in links[name].items():
            spared[needed] *= 1 - link
            for lower, chance in found[needed].items():
                spared[lower] *= 1 - link * chance * PASSED_ON
        found[name] = {lower: 1 - each for lower, each in spared.items() if 1 - each >= TOO_FAINT}
    return found


def unseen_reliance(graph: Graph) -> dict[str, float]:
    """Give the chance that any later concept needs each, whatever its own links show.

    The links that were missed are likely to lead where those that were found do.
    """
    needed = Counter(name for each in graph.concepts for name in each.needs)
    most = max(needed.values(), default=1)
    chances = {c.id: max(TOO_FAINT, MISSED_LINK * needed[c.id] / most) for c in graph.concepts}
    excess = max(1, sum(chances.values()) / MOST_MISSED_LINKS)
    return {name: chance / excess for name, chance in chances.items()}
