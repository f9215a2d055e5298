"""The end of a walk: what is missing, and the pages that lead back up from it."""

from collections.abc import Mapping
from itertools import groupby

from buddy_chat.review.learner import Learner
from buddy_shared.contracts.graph import (
    Concept,
    GetPath,
    GraphConcept,
    Prerequisite,
    ReadingPath,
    Step,
)
from buddy_shared.contracts.refs import located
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
    """The path has all that was missed, and what `first` needs from the gap's page on."""
    document_id, concepts = first.ref.document_id, learner.graph.concepts
    understood = [each.id for each in concepts if learner.history.understood(each)]
    usual = await peers.ask(
        GetPath(space=space, document_id=document_id, concept_id=first.id, understood=understood)
    )
    between = [c for step in usual.steps for c in step.concepts if c.page >= gap.page]
    missed = [_missed(each) for each in concepts if not passed.get(each.id, True)]
    wanted = {each.id: each for each in (*missed, *between)}.values()
    in_order = sorted(wanted, key=lambda each: (each.id != gap.id, each.page))
    sections = {step.ref: step.section for step in usual.steps}
    steps = [
        Step(page=ref.page, ref=ref, section=sections.get(ref, ""), concepts=list(here))
        for ref, here in groupby(in_order, key=lambda each: each.lesson)
    ]
    message = _message(gap, first, asked_below=any(passed.values()))
    return Gap(concept=Concept(**dict(gap)), message=message, path=ReadingPath(steps=steps))


def _missed(concept: GraphConcept) -> Prerequisite:
    return Prerequisite(**dict(concept), depth=0, needed_by=None, strength=1, novelty=1)


def _message(gap: GraphConcept, first: GraphConcept, *, asked_below: bool) -> str:
    place = f"It is explained {located(gap.lesson.place_from(first.ref.document_id))}."
    if gap.id != first.id:
        return f"The gap seems to be “{gap.name}”, which comes before “{first.name}”. {place}"
    if asked_below:
        return f"You passed what “{first.name}” rests on, so it is the one to go over. {place}"
    return f"“{first.name}” is the one to go over. {place}"
