"""With a model: an "explain why" question on a concept, and the marking of its answer."""

import re
from collections.abc import Sequence

from buddy_chat.records import Record
from buddy_chat.review.cards.making import self_check
from buddy_chat.writing.ahead import Ahead, Writing
from buddy_chat.writing.author import PROMPTS
from buddy_shared.contracts.base import Model
from buddy_shared.contracts.graph import Graph, GraphConcept
from buddy_shared.contracts.refs import Citation
from buddy_shared.contracts.review import Card, Rating
from buddy_shared.errors import ConflictError
from buddy_shared.llm.faults import ModelError, NonsenseError
from buddy_shared.llm.model import LanguageModel
from buddy_shared.llm.prompts import as_data
from buddy_shared.llm.support import support
from buddy_shared.text.language import language_of

MAX_SOURCES = 4
REPLY_TOKENS = 160
# The shares of their keywords that the cited text must have.
ON_THE_TEXT, FEEDBACK_SUPPORTED, ANSWER_SUPPORTED = 0.5, 0.5, 0.1
# A question with this share of its source's keywords has said it all.
GIVES_AWAY = 0.7
RATE_IT_YOURSELF = "Compare your answer with the book's, and give a rating."

_RATINGS: dict[str, Rating] = {"RIGHT": "good", "PARTLY": "hard", "WRONG": "again"}
_VERDICT = re.compile(r"\W*(RIGHT|PARTLY|WRONG)(?![a-z])\W*(.*)", re.DOTALL | re.IGNORECASE)


class Asked(Model):
    question: str
    source: int


class Examiner:
    def __init__(self, ahead: Ahead, model: LanguageModel | None) -> None:
        self._ahead = ahead
        self._model = model

    async def prepare(self, owner: Record, concept: GraphConcept, graph: Graph) -> None:
        """Have the question written in the background, for a later review."""

        async def make(model: LanguageModel) -> Writing:
            numbered = "\n\n".join(f"[{n}] {each.quote}" for n, each in enumerate(sources, 1))
            fields = {"sources": as_data(numbered), "name": as_data(concept.name)}
            prompt = PROMPTS.render("why", language_of(numbered), **fields)
            return _checked(await model.structured(prompt, REPLY_TOKENS, Asked), concept, sources)

        if sources := _sources(concept, graph):
            await self._ahead.kept(owner, _about(concept), make, wait=False)

    async def card(self, space: str, concept: GraphConcept) -> Card | None:
        if not (kept := await self._ahead.written(space, _about(concept))):
            return None
        (source,) = kept.citations
        asked = {"kind": "why", "question": kept.text, "answer": source.quote}
        return self_check(concept).model_copy(update=asked | {"source": source, "ref": source.ref})

    async def mark(self, card: Card, answer: str) -> tuple[Rating, str]:
        """Give the rating, and the model's remark if the cited text bears it out."""
        if not self._model:
            raise ConflictError(f"There is no language model to mark that. {RATE_IT_YOURSELF}")
        texts = {"source": card.answer, "question": card.question, "answer": answer}
        fields = {name: as_data(text) for name, text in texts.items()}
        prompt = PROMPTS.render("marking", language_of(card.answer), **fields)
        try:
            reply = await self._model.answer(prompt, REPLY_TOKENS)
        except ModelError as error:
            raise ConflictError(f"{error} {RATE_IT_YOURSELF}") from error
        if not (verdict := _VERDICT.fullmatch(reply.text)):
            raise ConflictError(f"The model gave no verdict. {RATE_IT_YOURSELF}")
        rating, remark = _RATINGS[verdict[1].upper()], verdict[2].strip()
        # A small model passes almost anything.
        if max(support(card.answer, answer), support(answer, card.answer)) < ANSWER_SUPPORTED:
            return "again", ""
        is_sound = not reply.cut_short and support(remark, card.answer) >= FEEDBACK_SUPPORTED
        return rating, remark if is_sound else ""


def _about(concept: GraphConcept) -> str:
    return f"why {concept.id} {concept.name} {concept.definition}"


def _sources(concept: GraphConcept, graph: Graph) -> list[Citation]:
    """Its definition and example, and the sentences that tie it to what it needs."""
    on_its_page = [
        Citation(ref=concept.ref, quote=edge.evidence)
        for edge in graph.edges
        if edge.source == concept.id and edge.page == concept.page and edge.evidence
    ]
    found = filter(None, (concept.defined, concept.example, *on_its_page))
    return list({each.quote: each for each in found}.values())[:MAX_SOURCES]


def _checked(asked: Asked, concept: GraphConcept, sources: Sequence[Citation]) -> Writing:
    question = asked.question.strip()
    if not (1 <= asked.source <= len(sources) and question.endswith(("?", "？"))):
        raise NonsenseError("The model asked no question of a source.")
    source = sources[asked.source - 1]
    if support(question, f"{concept.name} {source.quote}") < ON_THE_TEXT:
        raise NonsenseError("The question strays from its source.")
    if support(source.quote, question) >= GIVES_AWAY:
        raise NonsenseError("The question holds its own answer.")
    return question, [source]
