"""Answers a question from the documents and the memory."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from buddy_chat.answers.composing import compose, warned
from buddy_chat.answers.finding import Finder, Found, passage_search
from buddy_chat.answers.guidance import Guide
from buddy_chat.answers.languages import language_hint
from buddy_chat.answers.questions import Asked, read_question
from buddy_chat.availability import still_reading
from buddy_chat.context import bundle
from buddy_chat.interests import Interest, interest_in
from buddy_chat.memory.listening import difficulty_in, noted
from buddy_chat.memory.remembering import Remembered, Rememberer, memory_search
from buddy_chat.phrasing.statements import may_confide
from buddy_chat.phrasing.subjects import asks_for_advice, is_about_own_life
from buddy_chat.primers import Primers
from buddy_chat.records import Record, SessionRecord
from buddy_chat.store.port import Journal
from buddy_chat.writing.answering import Situation, written
from buddy_shared.contracts.chat import Answer, GetContext, Question
from buddy_shared.contracts.memory import KnownFact, Recall
from buddy_shared.contracts.retrieve import Search
from buddy_shared.contracts.timeline import ConceptName
from buddy_shared.errors import NotFoundError, UnavailableError
from buddy_shared.llm.model import LanguageModel
from buddy_shared.peers import Peers


@dataclass(frozen=True)
class Reply:
    """An answer, what it shows of the reader's interests, and what was looked through for it."""

    answer: Answer
    interest: Interest | None = None
    found: Found | None = None
    memory: Remembered | None = None


class Librarian:
    """Serves one question. `owner` is the session or book that it belongs to, if any.

    Each search gives at least `depth` results.
    """

    def __init__(
        self, journal: Journal, peers: Peers, primers: Primers, owner: Record, depth: int
    ) -> None:
        self._journal = journal
        self._peers = peers
        self._primers = primers
        self._owner = owner
        self._depth = depth

    def first_search(self, question: Question) -> Recall | Search:
        """Give the search that the answer is likely to come from."""
        guide, text = self._guide(question), read_question(question.message).text
        personal = is_about_own_life(text) and _reaches_memory(question, text)
        if personal or question.scope == "memories":
            return memory_search(guide.space, question, self._depth)
        return passage_search(guide.space, text, guide.document_id or None, self._depth)

    async def acknowledge(self, learnt: list[KnownFact], question: Question) -> Reply:
        """Over a book, "I am struggling with percentiles" also asks for help."""
        guide = self._guide(question)
        if guide.document_id and (subject := difficulty_in(learnt)):
            with suppress(NotFoundError, UnavailableError):
                reply = await self._look_up(read_question(f"Explain {subject}"), guide, widen=False)
                if not reply.answer.abstained:
                    return reply
        return Reply(noted(learnt))

    async def reply(
        self,
        question: Question,
        model: LanguageModel | None,
        tell: Callable[[str], None],
        *,
        personal: bool,
    ) -> Reply:
        """A question about a person goes to the memory first, and any other to the documents."""
        asked, guide = read_question(question.message), self._guide(question)
        if question.scope != "memories" and (guided := await guide.answer(asked.text)):
            return Reply(guided)
        rememberer, memory = Rememberer(self._peers, model, self._depth), Remembered(personal=False)
        if _reaches_memory(question, asked.text):
            memory = await rememberer.look(guide.space, question)
        personal = (personal or memory.personal) and not asks_for_advice(asked.text)
        if question.scope == "memories" or (personal and memory.answer):
            return Reply(await rememberer.read(memory, asked.text, tell), memory=memory)
        read = await self._look_up(asked, guide, widen=not question.document_id)
        answer, found = read.answer, read.found
        if answer.abstained and (memory.answer or memory.personal):
            remembered = await rememberer.read(memory, asked.text, tell)
            if not (remembered.abstained and guide.document_id):
                return Reply(remembered, memory=memory)
        if model and found:
            answer = await written(model, asked, found, await self._situation(guide), answer, tell)
        if found and answer.abstained:
            hint = await language_hint(self._peers, guide.space, question.document_id, asked)
            answer = warned(answer, *hint)
        return Reply(answer, read.interest, found, memory)

    def _guide(self, question: Question) -> Guide:
        reading = question.document_id or self._owner.document_id
        return Guide(self._journal, self._peers, self._owner.space, reading, question.page)

    async def _look_up(self, asked: Asked, guide: Guide, *, widen: bool) -> Reply:
        """Look in the document being read, and then, if allowed to `widen`, in all the rest."""
        space, reading, page = guide.space, guide.document_id, guide.page
        if ready := await self._primers.named(space, asked.name, reading or None):
            primer = ready.primer
            answer = Answer(
                answer=primer.text, abstained=False, method="primer", citations=primer.citations
            )
            concept = ConceptName(id=primer.concept_id, name=primer.name)
            return Reply(answer, Interest(ready.document_id, [concept], subject_id=None))

        finder, found = Finder(self._peers, space, asked, self._depth), Found()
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
        answer = compose(found.citations, finder.warnings, question=asked.text)
        return Reply(answer, interest, found)

    async def _situation(self, guide: Guide) -> Situation:
        owner = self._owner
        state = owner.state if isinstance(owner, SessionRecord) else "focused"
        if guide.document_id and guide.page:
            place = {"space": guide.space, "document_id": guide.document_id, "page": guide.page}
            request = GetContext.model_validate(place | {"session_id": owner.session_id or None})
            with suppress(NotFoundError, UnavailableError):
                return Situation(state, await bundle(self._journal, self._peers, request))
        return Situation(state)


def _reaches_memory(question: Question, text: str) -> bool:
    in_a_book = question.document_id and question.scope != "memories"
    return not (question.scope == "documents" or in_a_book or may_confide(text))
