"""From a missed card down through its prerequisites, to the one thing that is missing.

The graph lacks many links, and a reader can pass a card without knowing all that lies beneath it.
So this is no plain descent. Every earlier concept is a suspect, each answer changes the odds on
all of them by Bayes' rule, and the likeliest that has not been asked about is asked next.
"""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import NamedTuple

from buddy_chat.review.cards.definitions import is_only_a_name
from buddy_chat.review.learner import Learner
from buddy_chat.review.reliance import reliance, unseen_reliance
from buddy_shared.contracts.graph import Graph, GraphConcept

MAX_QUESTIONS = 10
# Most misses are mere forgetting, which must not cost ten questions each time.
PASSES_THAT_CLEAR = 5
# The least chance of being the gap that is worth a question. The direct prerequisites of the
# likeliest miss are always worth one.
WORTH_ASKING = 0.03
# The chance, before any answer, that the missed concept is itself the gap.
ITSELF = 0.3
# The chance that a gap costs the card of a concept that rests on it. Words can be known by rote.
CARRIES = 0.5
# The chance of a slip, or of a lucky guess.
FLUKE = 0.05
# How many times likelier a suspect is for having given trouble that is still open.
TROUBLED = 3.0


class Step(NamedTuple):
    """The concept to ask about next or, if `found`, the gap."""

    concept: GraphConcept
    found: bool


def askable(graph: Graph) -> list[GraphConcept]:
    """Give the concepts that the book teaches, and does not merely mention."""
    needed = {name for each in graph.concepts for name in each.needs}
    taught = (each for each in graph.concepts if each.definition or each.id in needed)
    return [each for each in taught if not is_only_a_name(each)]


def step_for(
    learner: Learner, passed: Mapping[str, bool], began: datetime
) -> tuple[Step, dict[str, bool]]:
    """Give a reader's next step, and the answers that it goes by.

    A card that was missed just before the walk has shown its answer, so it is not asked again.
    If the first miss rests on it, it counts as missed here too.
    """
    concepts, first = learner.graph.concepts, next(iter(passed))
    shown = {each.id for each in concepts if learner.just_missed(each, began)}
    known = {each.id for each in concepts if learner.is_known(each, began)}
    troubled = {each.id for each in concepts if learner.history.open_trouble(each)}
    below = reliance(learner.graph)[first] if shown - set(passed) else {}
    answers = dict(passed) | {n: False for n in below if n in shown and n not in passed}
    return next_step(learner.graph, answers, known | shown, troubled), answers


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
    odds = _odds(graph, passed, known, troubled)
    missed = [name for name, right in passed.items() if not right]
    gap = concepts[max(missed, key=lambda name: odds.get(name, 0))]
    least = WORTH_ASKING * sum(odds.values())
    worth = [n for n in odds if n not in passed and (odds[n] >= least or n in gap.needs)]
    if worth and len(passed) - 1 < (MAX_QUESTIONS if len(missed) > 1 else PASSES_THAT_CLEAR):
        return Step(concepts[max(worth, key=odds.__getitem__)], found=False)
    return Step(gap, found=True)


def _odds(
    graph: Graph, passed: Mapping[str, bool], known: Collection[str], troubled: Collection[str]
) -> dict[str, float]:
    """Give each suspect's odds of being the gap."""
    pages = {each.id: each.page for each in graph.concepts}
    below, unseen = reliance(graph), unseen_reliance(graph)

    def rests(name: str, on: str) -> float:
        return 1 - (1 - below[name].get(on, 0)) * (1 - unseen[on] * (pages[on] <= pages[name]))

    first, *asked = passed
    # This walk's answers are in the history by now, and must not count twice.
    known, troubled = set(known) - set(passed), set(troubled) - set(passed)
    suspects = {
        each.id: chance * (TROUBLED if each.id in troubled else 1)
        for each in askable(graph)
        if each.id != first and first not in below[each.id] and (chance := rests(first, each.id))
    }
    # The share of what is known is struck out, so the more is known, the sooner the walk ends.
    total = sum(suspects.values())
    odds = {first: ITSELF} | {
        name: (1 - ITSELF) * chance / total
        for name, chance in suspects.items()
        if name not in known
    }
    for name in asked:
        for gap in odds:
            lacking = 1 if name == gap else CARRIES * rests(name, gap)
            miss = FLUKE + (1 - 2 * FLUKE) * lacking
            odds[gap] *= 1 - miss if passed[name] else miss
    return odds
