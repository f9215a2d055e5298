"""The end of a walk: what is missing, and the pages that lead back up from it."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping

from buddy_chat.review.learner import Learner
from buddy_chat.review.reliance import reliance
from buddy_shared.contracts.graph import (
    Concept,
    GetPath,
    GetPlace,
    GraphConcept,
    Prerequisite,
    ReadingPath,
    Step,
)
from buddy_shared.contracts.refs import Ref, located
from buddy_shared.contracts.review import Gap
from buddy_shared.peers import Peers


async def gap_at(
    peers: Peers,
    space: str,
    learner: Learner,
    gap: GraphConcept,
    first: GraphConcept,
    passed: Mapping[str, bool],
) -> Gap:
    """The path has the misses from the gap on, and what `first` needs that rests on the gap."""
    document_id, concepts = first.ref.document_id, learner.graph.concepts
    understood = [each.id for each in concepts if learner.history.understood(each)]
    usual = await peers.ask(
        GetPath(space=space, document_id=document_id, concept_id=first.id, understood=understood)
    )
    below = reliance(learner.graph)
    between = [c for step in usual.steps for c in step.concepts if gap.id in below.get(c.id, {})]
    missed = [_missed(each) for each in concepts if not passed.get(each.id, True)]
    earlier = [c for c in missed if c.page < gap.page and c.id != first.id]
    wanted = {each.id: each for each in (*missed, *between) if each not in earlier}.values()
    lessons: defaultdict[Ref, list[Prerequisite]] = defaultdict(list)
    for each in sorted(wanted, key=lambda c: (c.id != gap.id, c.id == first.id, c.page)):
        lessons[each.lesson].append(each)
    steps = await asyncio.gather(*(_step(peers, space, *each) for each in lessons.items()))
    message = _message(gap, first, passed)
    if earlier:
        also = (f"“{each.name}” ({each.lesson.place_from(document_id)})" for each in earlier)
        message += f" You also missed {', '.join(also)}."
    return Gap(concept=Concept(**dict(gap)), message=message, path=ReadingPath(steps=steps))


def _missed(concept: GraphConcept) -> Prerequisite:
    return Prerequisite(**dict(concept), depth=0, needed_by=None, strength=1, novelty=1)


async def _step(peers: Peers, space: str, ref: Ref, concepts: list[Prerequisite]) -> Step:
    place = await peers.ask(GetPlace(space=space, document_id=ref.document_id, page=ref.page))
    return Step(page=ref.page, ref=ref, section=place.section, concepts=concepts)


def _message(gap: GraphConcept, first: GraphConcept, passed: Mapping[str, bool]) -> str:
    where = located(gap.lesson.place_from(first.ref.document_id))
    place = f"It is {'explained' if gap.definition else 'introduced'} {where}."
    others = [right for name, right in passed.items() if name != first.id]
    if gap.id != first.id:
        return f"The gap seems to be “{gap.name}”, which comes before “{first.name}”. {place}"
    if others and all(others):
        return f"You knew the earlier ideas, so “{first.name}” is the one to go over. {place}"
    return f"“{first.name}” is the one to go over. {place}"
