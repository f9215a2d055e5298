"""What follows from an answer: its mark, the reader's history, and the next step of a walk."""

from datetime import UTC, datetime

from buddy_chat.records import ReviewRecord, SignalRecord
from buddy_chat.repeats import id_for
from buddy_chat.review.cards.making import cards_of, self_check
from buddy_chat.review.cards.marking import is_right
from buddy_chat.review.explaining import RATE_IT_YOURSELF, Examiner
from buddy_chat.review.gaps import gap_at
from buddy_chat.review.learner import Learner
from buddy_chat.review.walk import step_for
from buddy_chat.scribe import Scribe
from buddy_chat.store.port import Journal
from buddy_shared.contracts import review as api
from buddy_shared.contracts.graph import GraphConcept, split_concept_id
from buddy_shared.contracts.ingest import GetDocument
from buddy_shared.contracts.timeline import ConceptName
from buddy_shared.errors import ConflictError, InvalidError, NotFoundError
from buddy_shared.peers import Peers


class Reviews:
    def __init__(self, journal: Journal, peers: Peers, scribe: Scribe, examiner: Examiner) -> None:
        self._journal = journal
        self._peers = peers
        self._scribe = scribe
        self._examiner = examiner

    async def answer(self, request: api.AnswerCard) -> api.Review:
        space, attempt, name = request.space, request.attempt, id_for(request)
        async with self._journal.revising(space, f"review {name}"):
            if not (record := await self._journal.get(ReviewRecord, space, name)):
                record = await self._add(space, name, attempt)
        return await self._view(record)

    async def regrade(self, request: api.Regrade) -> api.Review:
        space, name = request.space, request.review_id
        async with self._journal.revising(space):
            record = (await self._load(space, name)).with_(rating=request.rating)
            learner = await self._learner(space, record.document_id)
            await self._save(record, learner.concept(record.concept.id))
        return await self._view(record)

    async def _add(self, space: str, name: str, attempt: api.Attempt) -> ReviewRecord:
        document_id, _ = split_concept_id(attempt.concept_id)
        document = await self._peers.ask(GetDocument(space=space, document_id=document_id))
        learner = await self._learner(space, document_id)
        concept = learner.concept(attempt.concept_id)
        if (
            attempt.walk_id
            and (await self._load(space, attempt.walk_id)).document_id != document_id
        ):
            raise InvalidError("That walk is in another document.")
        rating, feedback = await self._mark(space, attempt, concept, learner)
        now = datetime.now(UTC)
        record = ReviewRecord(
            id=name,
            space=space,
            document_id=document_id,
            generation=document.generation,
            # A wrong clock must not put a card out of reach for years.
            at=min(attempt.at or now, now),
            concept=ConceptName(id=concept.id, name=concept.name),
            card=attempt.kind,
            rating=rating,
            answer=attempt.answer or "",
            feedback=feedback,
            walk_id=attempt.walk_id or name,
        )
        await self._save(record, concept)
        if record.passed and learner.cause(concept) and cards_of(concept, learner.graph):
            # Why it is so is for one who knows what it is.
            await self._examiner.prepare(record, concept, learner.graph)
        return record

    async def _mark(
        self, space: str, attempt: api.Attempt, concept: GraphConcept, learner: Learner
    ) -> tuple[api.Rating, str]:
        if attempt.rating:
            return attempt.rating, ""
        if attempt.answer is None:
            raise InvalidError("Give an answer, or a rating: again, hard, good or easy.")
        if attempt.kind in ("meaning", "self"):
            raise InvalidError(f"Buddy cannot mark that kind of card. {RATE_IT_YOURSELF}")
        if not (card := await self._card(space, attempt.kind, concept, learner)):
            raise ConflictError(f"“{concept.name}” has no such card now. {RATE_IT_YOURSELF}")
        if not attempt.answer.strip():
            return "again", ""
        if card.kind == "why":
            return await self._examiner.mark(card, attempt.answer)
        return "good" if is_right(attempt.answer, card, concept, learner.graph) else "again", ""

    async def _save(self, record: ReviewRecord, concept: GraphConcept) -> None:
        """As a signal, the result reaches all that goes by the reader's history."""
        signal = SignalRecord.beside(
            record,
            id=record.id,
            at=record.at,
            signal="understood" if record.passed else "stuck",
            title=concept.ref.title,
            page=concept.page,
            label=concept.ref.label,
            concepts=[record.concept],
            checked=True,
        )
        await self._scribe.write([record, signal])

    async def _view(self, record: ReviewRecord) -> api.Review:
        space = record.space
        learner = await self._learner(space, record.document_id)
        concept = learner.concept(record.concept.id)
        card = await self._card(space, record.card, concept, learner) or self_check(concept)
        entry = learner.deck_entry(concept, datetime.now(UTC))
        following, gap = await self._walk_on(record, learner)
        return api.Review(
            **record.model_dump(include={"id", "rating", "feedback"}),
            passed=record.passed,
            card=card.model_copy(update={"reason": entry.reason}) if entry else card,
            due_at=entry.due_at if entry else None,
            next=following,
            gap=gap,
        )

    async def _walk_on(
        self, record: ReviewRecord, learner: Learner
    ) -> tuple[api.Card | None, api.Gap | None]:
        space, concepts = record.space, learner.graph.concepts
        reviews = await self._journal.find(ReviewRecord, space, document_id=record.document_id)
        walk = [each for each in reviews if each.walk_id == record.walk_id]
        walk.sort(key=lambda each: each.id != record.walk_id)
        present = {name: concept.id for concept in concepts for name in concept.ids}
        if walk[0].passed or walk[0].concept.id not in present:
            return None, None
        passed = {present[r.concept.id]: r.passed for r in walk if r.concept.id in present}
        first = learner.concept(walk[0].concept.id)
        step, passed = step_for(learner, passed | {first.id: False}, walk[0].at)
        if step.found:
            return None, await gap_at(self._peers, space, learner, step.concept, first, passed)
        return learner.probe(step.concept).model_copy(update={"walk_id": record.walk_id}), None

    async def _card(
        self, space: str, kind: api.CardKind, concept: GraphConcept, learner: Learner
    ) -> api.Card | None:
        if kind == "why":
            return await self._examiner.card(space, concept)
        return next((c for c in cards_of(concept, learner.graph) if c.kind == kind), None)

    async def _learner(self, space: str, document_id: str) -> Learner:
        return await Learner.of(self._journal, self._peers, space, document_id)

    async def _load(self, space: str, review_id: str) -> ReviewRecord:
        if record := await self._journal.get(ReviewRecord, space, review_id):
            return record
        raise NotFoundError(f"The space {space!r} has no review {review_id!r}.")
