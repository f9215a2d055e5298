"""Answers a question, and keeps both in the journal."""

from datetime import UTC, datetime

from buddy_chat.answers.composing import compose
from buddy_chat.answers.finding import Finder
from buddy_chat.answers.questions import read_question
from buddy_chat.peers import Peers
from buddy_chat.records import MessageRecord, Record
from buddy_chat.sessions import load_session
from buddy_chat.store.port import Journal
from buddy_shared.contracts.chat import Answer, Ask, Message
from buddy_shared.contracts.events import DocumentDeleted
from buddy_shared.contracts.ingest import GetDocument

QUOTES_REMOVED = "This answer quoted a document that has since been deleted."


class Conversation:
    def __init__(self, journal: Journal, peers: Peers) -> None:
        self._journal = journal
        self._peers = peers

    async def ask(self, request: Ask) -> Answer:
        question, asked_at = request.question, datetime.now(UTC)
        owner, page = Record(space=request.space, at=asked_at), question.page
        if question.session_id:
            owner = session = await load_session(self._journal, request.space, question.session_id)
            page = page or session.page
        if question.document_id:
            await self._peers.ask(
                GetDocument(space=request.space, document_id=question.document_id)
            )

        answer = await self._answer(request, question.document_id or owner.document_id, page)
        said = Message(role="user", text=question.message, at=asked_at)
        reply = Message(
            role="assistant", text=answer.answer, at=datetime.now(UTC), citations=answer.citations
        )
        await self._journal.commit(
            [MessageRecord.beside(owner, at=each.at, message=each) for each in (said, reply)]
        )
        return answer

    async def forget(self, event: DocumentDeleted) -> None:
        """Remove a document's sessions and notes, and its words from every other chat."""
        await self._journal.forget(event.space, event.document_id, event.generation)
        scrubbed = []
        for record in await self._journal.find(MessageRecord, event.space):
            citations = record.message.citations
            kept = [each for each in citations if each.ref.document_id != event.document_id]
            if kept != citations:
                text = compose(kept, []).answer if kept else QUOTES_REMOVED
                message = record.message.model_copy(update={"text": text, "citations": kept})
                scrubbed.append(record.with_(message=message))
        await self._journal.commit(scrubbed)

    async def _answer(self, request: Ask, reading: str, page: int | None) -> Answer:
        """Look in the document being read, and then, unless told to keep to it, in all the rest."""
        asked = read_question(request.question.message)
        finder = Finder(self._peers, request.space, asked)
        citations = []
        if reading and page and asked.about_the_page:
            citations = await finder.on_page(reading, page)
        elif reading:
            citations = await finder.within(reading)
        if not citations and not request.question.document_id:
            citations = await finder.within(None)
        if not citations and finder.fault:
            # "I don't know" would claim that the library was searched.
            raise finder.fault
        return compose(citations, finder.warnings)
