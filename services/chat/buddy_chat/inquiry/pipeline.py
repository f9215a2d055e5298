"""From a message to its outcome: the checks, the route, the tool and the ranking."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from uuid import uuid4

from buddy_chat.answers.guidance import is_for_the_guide
from buddy_chat.answers.librarian import Librarian, Reply
from buddy_chat.inquiry.checks import Checks, by_rules, is_a_pleasantry
from buddy_chat.inquiry.head_start import HeadStart
from buddy_chat.inquiry.profile_tools import PROFILE_TOOLS, ProfileTools
from buddy_chat.inquiry.reading_tools import READING_TOOLS, ReadingTools
from buddy_chat.inquiry.results import ranked
from buddy_chat.inquiry.routing import SEARCHES, Router
from buddy_chat.inquiry.second_opinion import SecondOpinion
from buddy_chat.inquiry.tooling import Output, asking_back
from buddy_chat.interests import Interest
from buddy_chat.memory.listening import HOW_TO_FORGET, KEPT, NOT_KEPT, listen
from buddy_chat.phrasing.requests import asks_to_forget, is_a_request
from buddy_chat.phrasing.statements import (
    is_shaped_like_a_statement,
    is_to_be_kept,
    may_confide,
    speaks_as_i,
)
from buddy_chat.phrasing.subjects import is_about_own_life, mentions_oneself
from buddy_chat.primers import Primers
from buddy_chat.records import MessageRecord, Record
from buddy_chat.scribe import Scribe
from buddy_chat.store.port import Journal
from buddy_shared.contracts.chat import Answer, Message, Question
from buddy_shared.contracts.inquiry import Inquiry, Outcome, Result, ToolName
from buddy_shared.contracts.memory import KnownFact
from buddy_shared.contracts.refs import Citation
from buddy_shared.errors import UnavailableError
from buddy_shared.llm.model import LanguageModel
from buddy_shared.peers import Peers

OUT_OF_SCOPE = "I answer from your books, lectures and life log. Ask me about those."


@dataclass
class Turn:
    """One message. `question` says where to look, and `owner` is its space, session and book.

    A reader at the keyboard is spared the model's checks, and all that they say is kept: the
    pipeline leaves what it has not written in `unsaved`, and their `interest` beside it.
    `tell` is given an answer as it is written, and `preview` the results ahead of that.
    """

    inquiry: Inquiry
    question: Question
    owner: Record
    tell: Callable[[str], None] = lambda _: None
    preview: Callable[[Outcome], None] = lambda _: None
    by_a_reader: bool = False
    unsaved: list[MessageRecord] = field(default_factory=list)
    interest: Interest | None = None
    id: str = field(default_factory=lambda: uuid4().hex)


@dataclass(frozen=True)
class Pipeline:
    journal: Journal
    peers: Peers
    scribe: Scribe
    primers: Primers
    router: Router
    model: LanguageModel | None
    opinion: SecondOpinion | None

    async def run(self, turn: Turn) -> Outcome:
        async with HeadStart(self.peers) as reads:
            return await _Run(self, turn, reads).outcome()


class _Run:
    def __init__(self, parts: Pipeline, turn: Turn, reads: HeadStart) -> None:
        self._parts = parts
        self._turn = turn
        self._reads = reads
        self._inquiry = inquiry = turn.inquiry
        self._space = turn.owner.space
        self._opinion = None if turn.by_a_reader else parts.opinion
        self._librarian = Librarian(
            parts.journal, reads, parts.primers, turn.owner, inquiry.start + inquiry.limit
        )
        at = inquiry.arguments.at or datetime.now(UTC)
        message = Message(role="user", text=inquiry.text, at=at)
        self._said = MessageRecord.beside(turn.owner, id=turn.id, at=at, message=message)
        self._remembered: list[str] = []
        turn.unsaved = [self._said]

    async def outcome(self) -> Outcome:
        inquiry, named = self._inquiry, self._inquiry.tool
        if named and named not in SEARCHES:
            checks = Checks(inquiry.text, inquiry.text, to_remember="", relevant=True, doubt="")
            return await self._call(named, checks)
        if inquiry.fast_track and not may_confide(inquiry.text):
            self._reads.start(self._librarian.first_search(self._turn.question))
        checks = by_rules(inquiry, on_a_page=bool(self._turn.question.page))
        if is_a_pleasantry(inquiry.text) and not named:
            return self._irrelevant("search", checks, "")
        if self._opinion:
            checks = await self._opinion.on(checks, inquiry)
        tool = named or await self._route(checks)
        outcome = await self._call(tool, checks)
        # What is said beside a question is kept after it, so that it is not its own answer.
        if checks.to_remember and inquiry.may_remember and is_a_request(inquiry.text):
            # "Each call made a frame. Why?" is about the books, if they answer it.
            of_a_book = any(isinstance(each, Citation) for each in outcome.answer.citations)
            await self._listen(kept=not (of_a_book or self._turn.owner.document_id))
        return outcome.model_copy(update={"remembered": self._remembered})

    async def _route(self, checks: Checks) -> ToolName:
        question, text = self._turn.question, checks.wording
        if question.scope == "documents" or question.document_id or is_for_the_guide(text):
            return "search"
        if is_to_be_kept(text):
            return "remember"
        # Over a book, "compare the two" and "what should I do next?" are about the book.
        if self._turn.owner.session_id and not is_about_own_life(text):
            return "search"
        tells = checks.question == self._inquiry.text and not is_a_request(checks.question)
        tool = await self._parts.router.route(text, may_tell=tells)
        return "memory_query" if question.scope == "memories" and tool in PROFILE_TOOLS else tool

    async def _call(self, tool: ToolName, checks: Checks) -> Outcome:
        parts, given = self._parts, self._inquiry.arguments
        if tool in READING_TOOLS:
            output = await ReadingTools(parts.journal, self._reads, self._space).call(tool, given)
            return self._outcome(tool, checks, output)
        if tool in PROFILE_TOOLS:
            return await self._profile(tool, checks)
        if reply := await self._told(tool, checks):
            return await self._ranked("remember", checks, reply)
        return await self._search(tool, checks)

    async def _profile(self, tool: ToolName, checks: Checks) -> Outcome:
        """Where the profile has nothing for a question that was only routed to it, search."""
        parts = self._parts
        tools = ProfileTools(parts.journal, parts.peers, self._space, self._inquiry.visible)
        try:
            output = await tools.call(tool, checks.wording, self._inquiry.arguments)
        except UnavailableError as error:
            if self._inquiry.tool or (found := await self._search(tool, checks)).answer.abstained:
                raise
            answer = found.answer.model_copy(update={"warnings": [str(error)]})
            return found.model_copy(update={"answer": answer})
        impersonal = not mentions_oneself(checks.wording)
        if output.answer.abstained and impersonal and not self._inquiry.tool:
            with suppress(UnavailableError):
                if not (found := await self._search("search", checks)).answer.abstained:
                    return found
        return self._outcome(tool, checks, output)

    def _tells(self, tool: ToolName, checks: Checks) -> bool:
        """Tell whether the message asks nothing, and says something."""
        text = self._inquiry.text
        if self._inquiry.tool or is_a_request(text) or checks.question != text:
            return False
        # The route alone is not enough: "groceries in June" is only a few words to look up.
        routed = tool == "remember" and is_shaped_like_a_statement(text)
        return bool(checks.to_remember or routed or speaks_as_i(text))

    async def _told(self, tool: ToolName, checks: Checks) -> Reply | None:
        """Take in a message that asks nothing. Give None if it is still to be looked up."""
        inquiry = self._inquiry
        kept = inquiry.tool == "remember" or is_to_be_kept(inquiry.text)
        if asks_to_forget(inquiry.text) and not inquiry.tool:
            return Reply(HOW_TO_FORGET)
        if not (kept or self._tells(tool, checks)):
            return None
        if not inquiry.may_remember:
            return Reply(NOT_KEPT) if kept or tool == "remember" else None
        if learnt := await self._listen(kept=kept):
            return await self._librarian.acknowledge(learnt, self._turn.question)
        return Reply(KEPT) if kept else None

    async def _listen(self, *, kept: bool) -> list[KnownFact]:
        """Unless it is `kept`, the message becomes a memory only if it holds a fact."""
        self._turn.unsaved = []
        said = self._said.with_(asked=not kept)
        learnt = await listen(self._parts.scribe, self._parts.peers, said)
        if learnt or kept:
            self._remembered = [fact.text for fact in learnt] or [self._inquiry.text]
        return learnt

    async def _search(self, tool: ToolName, checks: Checks) -> Outcome:
        reply = await self._reply(tool, checks.wording, None)
        if reply.answer.abstained and checks.rewording:
            again = await self._reply(tool, checks.rewording, None)
            if not again.answer.abstained:
                reply, checks = again, replace(checks, wording=checks.rewording)
        found, self._turn.interest = await self._results(checks, reply), reply.interest
        outcome = self._outcome(tool, checks, Output(reply.answer, found))
        if self._parts.model and self._inquiry.mode != "list":
            if outcome.results:
                self._turn.preview(outcome)
            reply = await self._reply(tool, checks.wording, self._parts.model)
            results = found if outcome.results else await self._results(checks, reply)
            outcome = self._outcome(tool, checks, Output(reply.answer, results))
            self._turn.interest = reply.interest
        return await self._unanswered(tool, checks, outcome) if reply.answer.abstained else outcome

    async def _reply(self, tool: ToolName, text: str, model: LanguageModel | None) -> Reply:
        question = self._turn.question.model_copy(update={"message": text})
        personal = tool == "memory_query"
        return await self._librarian.reply(question, model, self._turn.tell, personal=personal)

    async def _unanswered(self, tool: ToolName, checks: Checks, outcome: Outcome) -> Outcome:
        # What a book could answer was a question, however it was put.
        if self._tells(tool, checks):
            if not self._inquiry.may_remember:
                return self._outcome("remember", checks, Output(NOT_KEPT))
            await self._listen(kept=True)
            return self._outcome("remember", checks, Output(KEPT))
        if checks.doubt:
            return self._outcome(tool, checks, asking_back("subject", checks.doubt))
        # A warning may be the reason: a book that is still being read, say.
        if checks.relevant or outcome.answer.warnings:
            return outcome
        return self._irrelevant(tool, checks, "I don't know. ")

    async def _ranked(self, tool: ToolName, checks: Checks, reply: Reply) -> Outcome:
        self._turn.interest = reply.interest
        return self._outcome(tool, checks, Output(reply.answer, await self._results(checks, reply)))

    async def _results(self, checks: Checks, reply: Reply) -> list[Result]:
        inquiry = self._inquiry
        if not inquiry.limit or reply.answer.method == "noted":
            return []
        depth = inquiry.start + inquiry.limit
        results = await ranked(self._reads, self._space, checks.wording, reply, depth)
        if self._opinion and len(results) > 1 and not reply.answer.abstained:
            results = await self._opinion.rescored(checks.wording, results)
        return results

    def _irrelevant(self, tool: ToolName, checks: Checks, opening: str) -> Outcome:
        text = opening + OUT_OF_SCOPE
        answer = Answer(answer=text, abstained=True, method="extractive", citations=[])
        return self._outcome(tool, checks, Output(answer)).model_copy(update={"irrelevant": True})

    def _outcome(self, tool: ToolName, checks: Checks, output: Output) -> Outcome:
        inquiry = self._inquiry
        wanted = [
            each.model_copy(update={"site": self._space})
            for each in output.results
            if each.score >= inquiry.min_score and (not inquiry.types or each.type in inquiry.types)
        ]
        return Outcome(
            tool=tool,
            query=checks.question,
            answer=output.answer,
            results=wanted[inquiry.start :][: inquiry.limit],
            as_of=output.as_of or self._inquiry.arguments.as_of,
            ask_back=output.ask_back,
            remembered=self._remembered,
            fast_track=self._reads.paid_off,
        )
