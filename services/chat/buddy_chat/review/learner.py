"""One document's concepts, with all that the journal says of how the reader stands on each."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from buddy_chat.history import History
from buddy_chat.records import AnnotationRecord, QuestionRecord, ReviewRecord, VisitRecord
from buddy_chat.review.cards.definitions import definition_of
from buddy_chat.review.cards.making import cards_of, self_check
from buddy_chat.review.schedule import AGAIN_AFTER, Schedule
from buddy_chat.store.port import Journal
from buddy_shared.contracts.graph import GetGraph, Graph, GraphConcept
from buddy_shared.contracts.review import Card, Reason
from buddy_shared.errors import NotFoundError
from buddy_shared.peers import Peers

# Below this chance of recall, a card that was once passed no longer vouches for its concept.
STILL_KNOWN = 0.85


@dataclass(frozen=True)
class Cause:
    """Why a concept is in the deck, and when it last gave trouble or first drew attention."""

    reason: Reason
    at: datetime


@dataclass(frozen=True)
class Entry:
    """A concept's place in the deck. Its cards are slow to make, so they are not part of it."""

    concept: GraphConcept
    reason: Reason
    schedule: Schedule
    due_at: datetime


@dataclass(frozen=True)
class Learner:
    """`reviews` are the whole space's, by concept id, since two books may share a concept."""

    graph: Graph
    history: History
    reviews: dict[str, list[ReviewRecord]]
    questions: list[QuestionRecord]
    annotations: list[AnnotationRecord]
    pages_seen: frozenset[int]

    @classmethod
    async def of(cls, journal: Journal, peers: Peers, space: str, document_id: str) -> Self:
        graph = await peers.ask(GetGraph(space=space, document_id=document_id))
        reviews = defaultdict(list)
        for review in await journal.find(ReviewRecord, space):
            reviews[review.concept.id].append(review)
        visits = await journal.find(VisitRecord, space, document_id=document_id)
        return cls(
            graph,
            await History.of(journal, space, graph.concepts),
            reviews,
            await journal.find(QuestionRecord, space, document_id=document_id),
            await journal.find(AnnotationRecord, space, document_id=document_id),
            frozenset(each.page for each in visits),
        )

    def concept(self, concept_id: str) -> GraphConcept:
        if found := next((c for c in self.graph.concepts if concept_id in c.ids), None):
            return found
        raise NotFoundError(f"There is no concept {concept_id!r}. It may have been hidden.")

    def schedule(self, concept: GraphConcept) -> Schedule:
        return Schedule(review for each in concept.ids for review in self.reviews.get(each, []))

    def cause(self, concept: GraphConcept) -> Cause | None:
        """Give None unless the reader has met it, and struggled with it, asked or marked it."""
        if troubles := self.history.confusions(concept):
            return Cause("missed" if troubles[-1].checked else "stuck", troubles[-1].at)
        for question in self.questions:
            # One that was only named in passing may be from a page that is still to come.
            met = question.subject_id in concept.ids or concept.page in self.pages_seen
            if met and any(each.id in concept.ids for each in question.concepts):
                return Cause("asked", question.at)
        if concept.annotations and self.annotations:
            return Cause("highlighted", self.annotations[0].at)
        return None

    def deck_entry(self, concept: GraphConcept, now: datetime) -> Entry | None:
        """A prerequisite with no card comes back too once missed, or it would stay a trouble."""
        cause = self.cause(concept)
        if not (cause and (self.is_missed(concept) or definition_of(concept))):
            return None
        schedule = self.schedule(concept)
        # Trouble since the last review shows that the schedule was too hopeful. It may be dated
        # by a wrong clock, which must not put the card out of reach.
        answered = any(cause.at <= each.at for each in schedule.reviews)
        planned = (
            schedule.due_at if answered or self.history.checked_since_trouble(concept) else None
        )
        return Entry(concept, cause.reason, schedule, planned or min(cause.at, now))

    def is_known(self, concept: GraphConcept, now: datetime) -> bool:
        recall = self.schedule(concept).recall(now) if self.history.understood(concept) else 0
        return recall is None or recall >= STILL_KNOWN

    def is_missed(self, concept: GraphConcept) -> bool:
        """Tell whether its card has been missed since it was last understood."""
        return any(each.checked for each in self.history.open_trouble(concept))

    def just_missed(self, concept: GraphConcept, now: datetime) -> bool:
        troubles = self.history.confusions(concept)
        return any(t.checked and not t.resolved and now - t.at < AGAIN_AFTER for t in troubles)

    def probe(self, concept: GraphConcept) -> Card:
        """Give the card that best shows whether a prerequisite is known."""
        return next(iter(cards_of(concept, self.graph)), None) or self_check(concept)
