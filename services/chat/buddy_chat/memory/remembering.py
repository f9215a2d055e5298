"""Answers from the long-term memory."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from buddy_chat.answers.composing import warned
from buddy_chat.memory import evidence, values
from buddy_chat.memory.overview import overview
from buddy_chat.memory.reckoning.deeds import Diary
from buddy_chat.memory.reckoning.reckoner import reckoned
from buddy_chat.phrasing.subjects import is_about_oneself
from buddy_chat.phrasing.times import hints_at_a_time
from buddy_chat.writing import chain_of_note
from buddy_shared.contracts.chat import Answer, Question
from buddy_shared.contracts.memory import FactsBearingOn, KnownFact, Recall, Recalled
from buddy_shared.contracts.records import OWNER, Period
from buddy_shared.contracts.retrieve import MAX_RESULTS
from buddy_shared.errors import UnavailableError
from buddy_shared.llm.faults import ModelError
from buddy_shared.llm.model import LanguageModel
from buddy_shared.peers import Peers
from buddy_shared.text.days import local_today

NOT_KNOWN = "I don't know. Nothing that I remember answers that."
DOUBTED = "I don't know: the model found no answer. This is the nearest that I remember.\n\n"
UNSURE = "I don't know. This is the nearest that I remember.\n\n"
SEARCHED = 12


@dataclass
class Remembered:
    """`answer` is what the rules make of it. A `personal` question goes to memory first.

    One that is `settled` was looked up or worked out, which a model would only do worse.
    """

    personal: bool
    answer: Answer | None = None
    settled: bool = False
    as_of: date | None = None
    period: Period | None = None
    pieces: list[evidence.Piece] = field(default_factory=list)
    facts: list[KnownFact] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    fault: UnavailableError | None = None


def memory_search(space: str, question: Question, depth: int) -> Recall:
    k = min(max(SEARCHED, depth), MAX_RESULTS)
    return Recall(space=space, query=question.message, k=k, as_of=question.as_of)


class Rememberer:
    def __init__(self, peers: Peers, model: LanguageModel | None, depth: int) -> None:
        self._depth = depth
        self._peers = peers
        self._model = model

    async def look(self, space: str, question: Question) -> Remembered:
        text = question.message
        found = Remembered(is_about_oneself(text), as_of=question.as_of)
        with suppress(UnavailableError):
            if listed := await overview(self._peers, space, question):
                return Remembered(personal=True, answer=listed)
        try:
            recalled = await self._recall(space, question, found.personal)
        except UnavailableError as error:
            found.fault, recalled = error, Recalled(people=[OWNER] if found.personal else [])
        found.personal |= any(recalled.people)
        found.warnings += recalled.warnings
        if recalled.results or found.personal:
            try:
                ids = [hit.ref.memory_id for hit in recalled.results]
                bearing = FactsBearingOn(space=space, text=text, memory_ids=ids)
                found.facts = (await self._peers.ask(bearing)).facts
            except UnavailableError as error:
                found.warnings.append(f"I could not check what has changed since. {error}")

        found.pieces = [
            piece
            for piece in evidence.pieces(text, recalled, found.facts)
            if not any(values.is_a_namesake(fact, text) for fact in piece.facts)
        ]
        found.period = evidence.period_meant(recalled, found.pieces)
        if history := values.history_asked_for(text, found.facts, recalled.people):
            found.answer, found.settled = _from_history(question, history, recalled, found), True
        elif (found.personal or recalled.results) and (
            figure := await self._reckon(space, question, found)
        ):
            found.answer, found.settled = figure, True
        elif chosen := evidence.answering(text, recalled, found.pieces):
            found.answer = evidence.evidence_answer(chosen, found.facts, found.as_of)
        return found

    async def _reckon(self, space: str, question: Question, found: Remembered) -> Answer | None:
        diary = Diary(self._peers, space, question.as_of or local_today())
        with suppress(UnavailableError):
            if answer := await reckoned(question.message, diary):
                found.pieces = [each for each in diary.seen if each.citation in answer.citations]
                return answer
        return None

    async def read(self, found: Remembered, question: str, tell: Callable[[str], None]) -> Answer:
        """With a model, have it weigh the evidence, even what the rules thought too weak."""
        if found.fault and not found.answer:
            # "I don't know" would claim that the memory was searched.
            raise found.fault
        answer: Answer | None = found.answer
        warnings = list(found.warnings)
        if self._model and found.pieces and not found.settled:
            sources = [
                (each.citation, evidence.described(each, found.facts, found.as_of))
                for each in found.pieces
            ]
            try:
                today = found.as_of or local_today()
                answer = await chain_of_note.read(self._model, question, today, sources, tell)
                answer = answer or _doubted(DOUBTED, found.answer)
            except ModelError as error:
                warnings.append(f"This was answered without the model. {error}")
        if not (answer or found.settled) and (near := evidence.nearest(found.pieces)):
            answer = _doubted(UNSURE, evidence.evidence_answer(near, found.facts, found.as_of))
        answer = answer or Answer(answer=NOT_KNOWN, abstained=True, method="memory", citations=[])
        if not found.settled:
            answer = evidence.with_changes_cited(answer, found.pieces, found.facts, found.as_of)
        return warned(answer, *warnings)

    async def _recall(self, space: str, question: Question, personal: bool) -> Recalled:
        request = memory_search(space, question, self._depth)
        recalled = await self._peers.ask(request)
        vague = personal and not recalled.period and hints_at_a_time(question.message)
        if self._model and vague and recalled.results:
            with suppress(ModelError):
                today = question.as_of or local_today()
                if period := await chain_of_note.period_of(self._model, question.message, today):
                    return await self._peers.ask(request.model_copy(update={"period": period}))
        return recalled


def _from_history(
    question: Question, history: list[KnownFact], recalled: Recalled, found: Remembered
) -> Answer | None:
    text, today = question.message, question.as_of or local_today()
    day = values.day_asked_for(text, history, today)
    if not day and (old := values.earlier_asked_for(text, history, today)):
        return values.earlier_answer(old, history)
    as_of = day or question.as_of
    if not (answer := values.value_answer(history, as_of and min(as_of, today))) or day:
        return answer
    # A change may have been told in words that made no fact.
    last = max(fact.valid_from for fact in history if not as_of or fact.valid_from.date() <= as_of)
    strong = [each for each in evidence.bearing(recalled, found.pieces) if each.strength >= 1]
    if not (news := evidence.news_since(last, strong)[:1]):
        return answer
    lines = [evidence.described(news[0], [], None), f"That may have changed this. {answer.answer}"]
    return answer.model_copy(
        update={"answer": "\n\n".join(lines), "citations": [news[0].citation, *answer.citations]}
    )


def _doubted(opening: str, by_rules: Answer | None) -> Answer | None:
    """Rules and small models both miss answers that are there, so the evidence is shown too."""
    if not by_rules:
        return None
    return by_rules.model_copy(update={"answer": opening + by_rules.answer, "abstained": True})
