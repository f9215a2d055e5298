"""A reader's question, with the exchange and what it shows of them kept in the journal."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

from buddy_chat.answers.composing import warned
from buddy_chat.answers.questions import read_question
from buddy_chat.forgetting import remove_quotes
from buddy_chat.inquiry.following import LOOKED_BACK
from buddy_chat.inquiry.pipeline import Pipeline, Turn
from buddy_chat.interests import Interest
from buddy_chat.primers import Primers
from buddy_chat.reading.sessions import load_session
from buddy_chat.records import MessageRecord, QuestionRecord, Record
from buddy_chat.repeats import id_for
from buddy_chat.scribe import Scribe
from buddy_chat.store.port import Journal
from buddy_shared.contracts.chat import Answer, Ask, Message, Question
from buddy_shared.contracts.ingest import GetDocument
from buddy_shared.contracts.inquiry import Arguments, Inquiry
from buddy_shared.errors import NotFoundError, UnavailableError
from buddy_shared.peers import Peers

NOT_NOTED = "The question was not added to your history of this concept."


class Conversation:
    def __init__(
        self, journal: Journal, peers: Peers, scribe: Scribe, primers: Primers, pipeline: Pipeline
    ) -> None:
        self._journal = journal
        self._peers = peers
        self._scribe = scribe
        self._primers = primers
        self._pipeline = pipeline

    async def ask(self, request: Ask, tell: Callable[[str], None]) -> Answer:
        """`tell` is given the answer so far, while a model is writing it."""
        space, name = request.space, id_for(request)
        # A repeat is answered anew, and takes the place of the first exchange.
        first = await self._journal.get(MessageRecord, space, name) if request.once else None
        asked_at = first.at if first else datetime.now(UTC)
        question, owner = await self._placed(request.question, Record(space=space, at=asked_at))
        inquiry = Inquiry(
            text=question.message,
            prev=question.prev or await self._earlier(owner, name),
            mode="generate",
            limit=0,
            arguments=Arguments(as_of=question.as_of, at=asked_at),
            may_remember=request.keep,
            visible=request.visible,
        )
        turn = Turn(inquiry, question, owner, tell, by_a_reader=True, id=name)
        outcome = await self._pipeline.run(turn)
        answer = outcome.answer
        if not request.keep:
            return answer
        reply = Message(
            role="assistant", text=answer.answer, at=datetime.now(UTC), citations=answer.citations
        )
        await self._scribe.write(
            [
                *turn.unsaved,
                MessageRecord.beside(owner, id=f"{name}-reply", at=reply.at, message=reply),
            ]
        )
        await self._recheck(space, answer)
        if turn.interest:
            # The answer stands, even if its document has just gone or ingest is away.
            try:
                with suppress(NotFoundError):
                    asked = owner.with_(id=name, at=asked_at)
                    await self._note(turn.interest, outcome.query, asked)
            except UnavailableError as error:
                return warned(answer, f"{NOT_NOTED} {error}")
        return answer

    async def _placed(self, question: Question, owner: Record) -> tuple[Question, Record]:
        """Find the session or book that it belongs to, and the page. A log has only memories."""
        space = owner.space
        if question.session_id:
            owner = session = await load_session(self._journal, space, question.session_id)
            if question.document_id in (None, session.document_id):
                question = question.model_copy(update={"page": question.page or session.page})
        if question.document_id:
            named = GetDocument(space=space, document_id=question.document_id)
            document = await self._peers.ask(named)
            if document.kind == "log":
                question = question.model_copy(update={"scope": "memories", "document_id": None})
            elif not question.session_id:
                owner = owner.with_(document_id=document.id, generation=document.generation)
        return question, owner

    async def _earlier(self, owner: Record, apart_from: str) -> list[str]:
        if not owner.session_id:
            return []
        said = await self._journal.find(
            MessageRecord, owner.space, session_id=owner.session_id, last=2 * LOOKED_BACK
        )
        return [m.message.text for m in said if m.message.role == "user" and m.id != apart_from]

    async def _recheck(self, space: str, answer: Answer) -> None:
        """A document that was deleted while it was being quoted must not live on in the journal."""
        for document_id in {citation.ref.document_id for citation in answer.citations} - {""}:
            try:
                with suppress(UnavailableError):
                    await self._peers.ask(GetDocument(space=space, document_id=document_id))
            except NotFoundError:
                async with self._journal.revising(space):
                    await remove_quotes(self._journal, space, document_id)

    async def _note(self, interest: Interest, question: str, owner: Record) -> None:
        document = await self._peers.ask(
            GetDocument(space=owner.space, document_id=interest.document_id)
        )
        if interest.coined and interest.coined.page > document.pages:
            return
        record = QuestionRecord.beside(
            owner, id=owner.id, at=owner.at, generation=document.generation, **vars(interest)
        )
        await self._scribe.mark(save=[record], event=record.event())
        await self._primers.consider(record, read_question(question).name)
