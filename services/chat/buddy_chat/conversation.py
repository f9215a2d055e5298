"""Answers a question, and keeps the exchange and what it shows of the reader in the journal."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

from buddy_chat.answers.composing import compose
from buddy_chat.answers.finding import Finder, Found
from buddy_chat.answers.guidance import Guide
from buddy_chat.answers.languages import language_hint
from buddy_chat.answers.questions import Asked, read_question
from buddy_chat.availability import still_reading
from buddy_chat.context import bundle
from buddy_chat.forgetting import remove_quotes
from buddy_chat.interests import Interest, interest_in
from buddy_chat.memory import phrasing
from buddy_chat.memory.listening import HOW_TO_FORGET, KEPT, difficulty_in, listen, noted
from buddy_chat.memory.remembering import Remembered, Rememberer
from buddy_chat.primers import Primers
from buddy_chat.reading.sessions import load_session
from buddy_chat.records import MessageRecord, QuestionRecord, Record, SessionRecord
from buddy_chat.scribe import Scribe
from buddy_chat.store.port import Journal
from buddy_chat.writing.answering import Situation, written
from buddy_shared.contracts.chat import Answer, Ask, GetContext, Message, Question
from buddy_shared.contracts.ingest import GetDocument
from buddy_shared.contracts.memory import KnownFact
from buddy_shared.contracts.timeline import ConceptName
from buddy_shared.errors import NotFoundError, UnavailableError
from buddy_shared.llm.model import LanguageModel
from buddy_shared.peers import Peers


class Conversation:
    def __init__(
        self,
        journal: Journal,
        peers: Peers,
        scribe: Scribe,
        primers: Primers,
        model: LanguageModel | None,
    ) -> None:
        self._model = model
        self._journal = journal
        self._peers = peers
        self._scribe = scribe
        self._primers = primers
        self._rememberer = Rememberer(peers, model)

    async def ask(self, request: Ask, tell: Callable[[str], None]) -> Answer:
        """`tell` is given the answer so far, while a model is writing it."""
        space, question, asked_at = request.space, request.question, datetime.now(UTC)
        question, owner, page = await self._placed(question, Record(space=space, at=asked_at))
        asked = read_question(question.message)
        guide = Guide(
            self._journal, self._peers, space, question.document_id or owner.document_id, page
        )
        message = Message(role="user", text=question.message, at=asked_at)
        confides = phrasing.is_a_confidence(asked.text) and not asked.wants_meaning
        kept = phrasing.is_to_be_kept(asked.text)
        said = MessageRecord.beside(owner, at=asked_at, message=message, asked=not kept)
        learnt, unsaved = [], [said]
        if not phrasing.is_a_request(asked.text):
            learnt, unsaved = await listen(self._scribe, self._peers, said), []
        if learnt:
            answer, interest = await self._acknowledge(learnt, guide)
        elif phrasing.asks_to_forget(asked.text):
            answer, interest = HOW_TO_FORGET, None
        elif kept:
            answer, interest = KEPT, None
        else:
            answer, interest = await self._reply(question, asked, guide, owner, tell)
            # What a book could answer was a question, however it was put.
            if confides and answer.abstained:
                answer, interest, unsaved = KEPT, None, [said.with_(asked=False)]
        reply = Message(
            role="assistant", text=answer.answer, at=datetime.now(UTC), citations=answer.citations
        )
        await self._scribe.write(
            [*unsaved, MessageRecord.beside(owner, at=reply.at, message=reply)]
        )
        await self._recheck(space, answer)
        if interest:
            # The answer stands, even if its document has just gone or ingest is away.
            with suppress(NotFoundError, UnavailableError):
                await self._note(interest, asked, owner.with_(at=asked_at))
        return answer

    async def _placed(
        self, question: Question, owner: Record
    ) -> tuple[Question, Record, int | None]:
        """Find the session or book that it belongs to, and the page. A log has only memories."""
        space, page = owner.space, question.page
        if question.session_id:
            owner = session = await load_session(self._journal, space, question.session_id)
            if question.document_id in (None, session.document_id):
                page = page or session.page
        if question.document_id:
            named = GetDocument(space=space, document_id=question.document_id)
            document = await self._peers.ask(named)
            if document.kind == "log":
                question = question.model_copy(update={"scope": "memories", "document_id": None})
            elif not question.session_id:
                owner = owner.with_(document_id=document.id, generation=document.generation)
        return question, owner, page

    async def _acknowledge(
        self, learnt: list[KnownFact], guide: Guide
    ) -> tuple[Answer, Interest | None]:
        """Over a book, "I am struggling with percentiles" also asks for help."""
        if guide.document_id and (subject := difficulty_in(learnt)):
            with suppress(NotFoundError, UnavailableError):
                asked = read_question(f"Explain {subject}")
                answer, interest, _ = await self._answer(asked, guide, widen=False)
                if not answer.abstained:
                    return answer, interest
        return noted(learnt), None

    async def _reply(
        self,
        question: Question,
        asked: Asked,
        guide: Guide,
        owner: Record,
        tell: Callable[[str], None],
    ) -> tuple[Answer, Interest | None]:
        """A question about a person goes to the memory first, and any other to the documents."""
        if question.scope != "memories" and (guided := await guide.answer(asked.text)):
            return guided, None
        memory = Remembered(personal=False)
        if not (
            question.scope == "documents"
            or (question.document_id and question.scope != "memories")
            or phrasing.is_a_confidence(asked.text)
        ):
            memory = await self._rememberer.look(guide.space, question)
        first = memory.personal and memory.answer and not phrasing.asks_for_advice(asked.text)
        if question.scope == "memories" or first:
            return await self._rememberer.read(memory, asked.text, tell), None
        answer, interest, found = await self._answer(asked, guide, widen=not question.document_id)
        if answer.abstained and (memory.answer or memory.personal):
            remembered = await self._rememberer.read(memory, asked.text, tell)
            if not (remembered.abstained and guide.document_id):
                return remembered, None
        if self._model and found:
            situation = await self._situation(guide, owner)
            answer = await written(self._model, asked, found, situation, answer, tell)
        if found and answer.abstained:
            hint = await language_hint(self._peers, guide.space, question.document_id, asked)
            answer = answer.model_copy(update={"warnings": [*answer.warnings, *hint]})
        return answer, interest

    async def _answer(
        self, asked: Asked, guide: Guide, *, widen: bool
    ) -> tuple[Answer, Interest | None, Found | None]:
        """Look in the document being read, and then, if allowed to `widen`, in all the rest."""
        space, reading, page = guide.space, guide.document_id, guide.page
        if ready := await self._primers.named(space, asked.name, reading or None):
            primer = ready.primer
            answer = Answer(
                answer=primer.text, abstained=False, method="primer", citations=primer.citations
            )
            concept = ConceptName(id=primer.concept_id, name=primer.name)
            return answer, Interest(ready.document_id, [concept], subject_id=None), None

        finder, found = Finder(self._peers, space, asked), Found()
        if reading and page and asked.about_the_page:
            found = await finder.on_page(reading, page)
        elif reading:
            found = await finder.within(reading)
        if widen and not found.citations:
            wider = await finder.within(None)
            found = wider if wider.citations or not reading else found
        if finder.fault and not found.citations:
            # "I don't know" would claim that the library was searched.
            raise finder.fault
        # Without graph's word that a concept is new, none is made.
        interest = interest_in(asked, found, reading, page, may_coin=not finder.fault)
        if not found.citations:
            finder.warnings += await still_reading(self._peers, space, None if widen else reading)
        return compose(found.citations, finder.warnings, question=asked.text), interest, found

    async def _situation(self, guide: Guide, owner: Record) -> Situation:
        state = owner.state if isinstance(owner, SessionRecord) else "focused"
        if guide.document_id and guide.page:
            place = {"space": guide.space, "document_id": guide.document_id, "page": guide.page}
            request = GetContext.model_validate(place | {"session_id": owner.session_id or None})
            with suppress(NotFoundError, UnavailableError):
                return Situation(state, await bundle(self._journal, self._peers, request))
        return Situation(state)

    async def _recheck(self, space: str, answer: Answer) -> None:
        """A document that was deleted while it was being quoted must not live on in the journal."""
        for document_id in {citation.ref.document_id for citation in answer.citations} - {""}:
            try:
                with suppress(UnavailableError):
                    await self._peers.ask(GetDocument(space=space, document_id=document_id))
            except NotFoundError:
                await remove_quotes(self._journal, space, document_id)

    async def _note(self, interest: Interest, asked: Asked, owner: Record) -> None:
        document = await self._peers.ask(
            GetDocument(space=owner.space, document_id=interest.document_id)
        )
        if interest.coined and interest.coined.page > document.pages:
            return
        record = QuestionRecord.beside(
            owner, at=owner.at, generation=document.generation, **vars(interest)
        )
        await self._scribe.mark(save=[record], event=record.event())
        await self._primers.consider(record, asked.name)
