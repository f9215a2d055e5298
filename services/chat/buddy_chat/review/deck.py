"""The concepts that have cards for this reader, and which of them are due."""

from contextlib import suppress
from datetime import UTC, datetime

from buddy_chat.records import AnnotationRecord, QuestionRecord, SignalRecord
from buddy_chat.review.cards.making import cards_of, self_check
from buddy_chat.review.explaining import Examiner
from buddy_chat.review.learner import Learner
from buddy_chat.store.port import Journal
from buddy_shared.contracts import review as api
from buddy_shared.contracts.graph import GraphConcept
from buddy_shared.contracts.ingest import GetDocument
from buddy_shared.errors import NotFoundError
from buddy_shared.peers import Peers


class Decks:
    def __init__(self, journal: Journal, peers: Peers, examiner: Examiner) -> None:
        self._journal = journal
        self._peers = peers
        self._examiner = examiner

    async def whole(self, request: api.GetDeck) -> api.Deck:
        found = await self._scheduled(request.space, request.document_id, datetime.now(UTC))
        return api.Deck(concepts=found)

    async def due(self, request: api.GetDue) -> api.Due:
        now = request.at or datetime.now(UTC)
        deck = await self._scheduled(request.space, request.document_id, now)
        due = [each for each in deck if each.due_at <= now]
        # A concept's cards take turns, so that it is not one wording that gets learnt.
        cards = [each.cards[each.reviews % len(each.cards)] for each in due[: request.limit]]
        return api.Due(
            cards=in_safe_order(cards),
            due=len(due),
            total=len(deck),
            next_at=next((each.due_at for each in deck[len(due) :]), None),
        )

    async def _scheduled(
        self, space: str, document_id: str | None, now: datetime
    ) -> list[api.Scheduled]:
        """Give them in the order that they fall due. One that two books share is there once."""
        found, taken = [], set[str]()
        for learner in await self._learners(space, document_id):
            for concept in learner.graph.concepts:
                cause = learner.cause(concept) if taken.isdisjoint(concept.ids) else None
                if not (cause and (cards := cards_to_keep(learner, concept))):
                    continue
                taken.update(concept.ids)
                cards += filter(None, [await self._examiner.card(space, concept)])
                schedule = learner.schedule(concept)
                found.append(
                    api.Scheduled(
                        cards=[each.model_copy(update={"reason": cause.reason}) for each in cards],
                        due_at=schedule.due_at(cause.at),
                        reviews=len(schedule.reviews),
                        recall=schedule.recall(now),
                    )
                )
        return sorted(found, key=lambda each: each.due_at)

    async def _learners(self, space: str, document_id: str | None) -> list[Learner]:
        if document_id:
            # No cards and no such document are different answers.
            await self._peers.ask(GetDocument(space=space, document_id=document_id))
        marked = {
            record.document_id
            for kind in (SignalRecord, QuestionRecord, AnnotationRecord)
            for record in await self._journal.find(kind, space)
        }
        learners = []
        for each in [document_id] if document_id else sorted(marked):
            # It may be a life log, or not parsed yet, or just deleted.
            with suppress(NotFoundError):
                learners.append(await Learner.of(self._journal, self._peers, space, each))
        return learners


def cards_to_keep(learner: Learner, concept: GraphConcept) -> list[api.Card]:
    """A prerequisite with no card comes back too once it is missed, or it would stay a trouble."""
    missed = any(each.checked for each in learner.history.open_trouble(concept))
    return cards_of(concept, learner.graph) or [self_check(concept)] * missed


def in_safe_order(cards: list[api.Card]) -> list[api.Card]:
    """A definition names earlier concepts. So theirs come first, before it can give them away."""
    return sorted(cards, key=lambda card: (card.ref.document_id, card.ref.page))
