"""The concepts that have cards for this reader, and which of them are due."""

from contextlib import suppress
from datetime import UTC, datetime

from buddy_chat.records import AnnotationRecord, QuestionRecord, SignalRecord
from buddy_chat.review.cards.making import cards_of, self_check
from buddy_chat.review.explaining import Examiner
from buddy_chat.review.learner import Entry, Learner
from buddy_chat.store.port import Journal
from buddy_shared.contracts import review as api
from buddy_shared.contracts.graph import Graph
from buddy_shared.contracts.ingest import GetDocument
from buddy_shared.errors import NotFoundError
from buddy_shared.peers import Peers


class Decks:
    def __init__(self, journal: Journal, peers: Peers, examiner: Examiner) -> None:
        self._journal = journal
        self._peers = peers
        self._examiner = examiner

    async def whole(self, request: api.GetDeck) -> api.Deck:
        space, now = request.space, datetime.now(UTC)
        return api.Deck(
            concepts=[
                api.Scheduled(
                    cards=await self._cards(space, entry, graph),
                    due_at=entry.due_at,
                    reviews=len(entry.schedule.reviews),
                    recall=entry.schedule.recall(now),
                )
                for entry, graph in await self._entries(space, request.document_id, now)
            ]
        )

    async def due(self, request: api.GetDue) -> api.Due:
        space, now = request.space, datetime.now(UTC)
        deck = await self._entries(space, request.document_id, now)
        due = sum(entry.due_at <= (request.at or now) for entry, _ in deck)
        asked = []
        for entry, graph in deck[: min(due, request.limit)]:
            # A concept's cards take turns, so that it is not one wording that gets learnt.
            cards = await self._cards(space, entry, graph)
            asked.append(cards[len(entry.schedule.reviews) % len(cards)])
        return api.Due(
            cards=in_safe_order(asked),
            due=due,
            total=len(deck),
            next_at=next((entry.due_at for entry, _ in deck[due:]), None),
        )

    async def _entries(
        self, space: str, document_id: str | None, now: datetime
    ) -> list[tuple[Entry, Graph]]:
        """Give them in the order that they fall due. One that two books share is there once."""
        found, taken = [], set[str]()
        for learner in await self._learners(space, document_id):
            for concept in learner.graph.concepts:
                if taken.isdisjoint(concept.ids) and (entry := learner.deck_entry(concept, now)):
                    taken.update(concept.ids)
                    found.append((entry, learner.graph))
        return sorted(found, key=lambda each: each[0].due_at)

    async def _cards(self, space: str, entry: Entry, graph: Graph) -> list[api.Card]:
        cards = cards_of(entry.concept, graph) or [self_check(entry.concept)]
        cards += filter(None, [await self._examiner.card(space, entry.concept)])
        return [each.model_copy(update={"reason": entry.reason}) for each in cards]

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


def in_safe_order(cards: list[api.Card]) -> list[api.Card]:
    """A definition names earlier concepts. So theirs come first, before it can give them away."""
    return sorted(cards, key=lambda card: (card.ref.document_id, card.ref.page))
