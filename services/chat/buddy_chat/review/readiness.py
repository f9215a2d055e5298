"""Whether the reader has what a chapter needs: "Am I ready for this chapter?"."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Literal

from buddy_chat.review.cards.definitions import is_only_a_name
from buddy_chat.review.deck import in_safe_order
from buddy_chat.review.learner import Learner
from buddy_chat.store.port import Journal
from buddy_shared.contracts.graph import Chapter, GetChapter, GraphConcept
from buddy_shared.contracts.refs import located
from buddy_shared.contracts.review import Footing, GetReadiness, Readiness
from buddy_shared.peers import Peers
from buddy_shared.text.wording import listed

PREREQUISITES = 8
# So many answers in a day earn a verdict, even if other prerequisites were never asked about.
QUESTIONS = 5
DAY = timedelta(days=1)
# A miss is asked again only when there has been time to read up on it.
TIME_TO_READ = timedelta(minutes=30)
# Having seen the page that teaches a concept, or having once passed it, halves the doubt.
ONCE_MET = 0.5


async def readiness(journal: Journal, peers: Peers, request: GetReadiness) -> Readiness:
    space, document_id = request.space, request.document_id
    chapter = await peers.ask(GetChapter(space=space, document_id=document_id, page=request.page))
    learner = await Learner.of(journal, peers, space, document_id)
    return assess(chapter, learner, datetime.now(UTC))


def assess(chapter: Chapter, learner: Learner, now: datetime) -> Readiness:
    merits = {each.id: each.merit for each in chapter.needs}
    ideas = (each for each in map(learner.concept, merits) if not is_only_a_name(each))
    needs = list(islice(ideas, PREREQUISITES))
    footings = [
        Footing(concept_id=c.id, name=c.name, ref=c.lesson, standing=_standing(c, learner, now))
        for c in needs
    ]
    unsettled = [each for each in needs if not _is_settled(each, learner, now)]
    unsettled.sort(
        key=lambda c: (not learner.history.open_trouble(c), -merits[c.id] * _doubt(c, learner))
    )
    answered = sum(c not in unsettled and _answered(c, learner, now - DAY) for c in needs)
    troubled = sum(bool(learner.history.open_trouble(each)) for each in unsettled)
    asked = unsettled[: max(QUESTIONS - answered, min(troubled, QUESTIONS))]
    missed = [each for each in footings if each.standing == "missed"]
    return Readiness(
        chapter=chapter.title,
        ref=chapter.ref,
        verdict="unsure" if asked else "not_yet" if missed else "ready",
        message=_invitation(chapter, len(asked)) if asked else _verdict(chapter, footings),
        cards=in_safe_order([learner.probe(each) for each in asked]),
        prerequisites=footings,
    )


def _standing(
    concept: GraphConcept, learner: Learner, now: datetime
) -> Literal["known", "unsure", "missed"]:
    if learner.is_known(concept, now):
        return "known"
    return "missed" if learner.is_missed(concept) else "unsure"


def _is_settled(concept: GraphConcept, learner: Learner, now: datetime) -> bool:
    standing = _standing(concept, learner, now)
    just_missed = standing == "missed" and _answered(concept, learner, now - TIME_TO_READ)
    return standing == "known" or just_missed


def _answered(concept: GraphConcept, learner: Learner, since: datetime) -> bool:
    return any(each.at > since for each in learner.schedule(concept).reviews)


def _doubt(concept: GraphConcept, learner: Learner) -> float:
    seen = concept.lesson == concept.ref and concept.page in learner.pages_seen
    return ONCE_MET ** (seen + learner.history.understood(concept))


def _invitation(chapter: Chapter, questions: int) -> str:
    counted = "one question" if questions == 1 else f"{questions} questions"
    return f"Answer {counted} on what “{chapter.title}” builds on."


def _verdict(chapter: Chapter, footings: Sequence[Footing]) -> str:
    if not footings:
        return f"Buddy found nothing earlier that “{chapter.title}” builds on, so go ahead."
    missed = sorted((f for f in footings if f.standing == "missed"), key=lambda f: f.ref.page)
    if missed:
        here = chapter.ref.document_id
        lessons = listed(f"“{f.name}” {located(f.ref.place_from(here))}" for f in missed)
        return f"Before “{chapter.title}”, go over {lessons}."
    unasked = sum(each.standing == "unsure" for each in footings)
    rest = f" Of its {len(footings)} prerequisites, {unasked} went unchecked." if unasked else ""
    return f"You are ready for “{chapter.title}”.{rest}"
