"""A written answer, from what search found and the context bundle, in a tone that fits."""

from collections.abc import Callable
from dataclasses import dataclass

from buddy_chat.answers.composing import warned
from buddy_chat.answers.finding import Found
from buddy_chat.answers.questions import Asked
from buddy_chat.writing.author import PROMPTS, write
from buddy_shared.contracts.chat import Answer, Context, State
from buddy_shared.contracts.refs import Citation
from buddy_shared.llm.faults import ModelError
from buddy_shared.llm.model import LanguageModel
from buddy_shared.llm.prompts import as_data
from buddy_shared.llm.tokens import cut_to
from buddy_shared.text.language import Language, language_of

BEST_HITS = 3
MORE_HITS = 5
RECALLED_MESSAGES = 4
MESSAGE_TOKENS = 60


@dataclass(frozen=True)
class Situation:
    """How the reader is, and the bundle of their page if they are on one."""

    state: State = "focused"
    context: Context | None = None


async def written(
    model: LanguageModel,
    asked: Asked,
    found: Found,
    situation: Situation,
    extractive: Answer,
    tell: Callable[[str], None],
) -> Answer:
    """Fall back on the `extractive` answer, with the reason, unless the model's holds."""
    if not (sources := _sources(asked, found, situation)):
        return extractive
    language = language_of(asked.text)
    try:
        result = await write(
            model,
            "answer",
            language,
            sources,
            waiting=tell,
            tone=PROMPTS.text(f"tone-{_tone(situation)}", language),
            background=_background(situation, language),
            question=asked.text,
        )
    except ModelError as error:
        return warned(extractive, f"This was answered without the model. {error}")
    if result is None:
        doubt = "The model found no answer, so these are the nearest sentences."
        return extractive if extractive.abstained else warned(extractive, doubt)
    answer = Answer(
        answer=result.text,
        abstained=False,
        method="llm",
        citations=result.citations,
        warnings=extractive.warnings,
    )
    dropped = (
        f"Sentences or citations that the text did not bear out were dropped: {result.dropped}."
    )
    return warned(answer, dropped) if result.dropped else answer


def _sources(asked: Asked, found: Found, situation: Situation) -> list[Citation]:
    """The most to the point first, since the last may not fit."""
    hits = [Citation(ref=hit.ref, quote=hit.text) for hit in found.hits]
    page: list[Citation] = []
    beneath: list[Citation] = []
    if context := situation.context:
        here = context.ref
        texts = [each.text for each in context.passage_window if each.page == here.page]
        page = [Citation(ref=here, quote=part) for text in texts for part in _paragraphs(text)]
        concepts = (*context.prereq_chain, *context.related_concepts)
        beneath = [each.defined for each in concepts if each.defined]
    if asked.about_the_page:
        return [*page, *found.citations, *beneath]
    best, more = hits[:BEST_HITS], hits[BEST_HITS : BEST_HITS + MORE_HITS]
    return [*found.citations, *best, *beneath, *page, *more]


def _paragraphs(text: str) -> list[str]:
    return [each for each in text.split("\n\n") if each.strip()]


def _tone(situation: Situation) -> str:
    if situation.state in ("stuck", "tired"):
        return situation.state
    return "absorbed" if situation.context and situation.context.shape == "least" else "plain"


def _background(situation: Situation, language: Language) -> str:
    if not (context := situation.context):
        return ""
    troubles = dict.fromkeys(c.concept for c in context.confusion_history if not c.resolved)
    talk = [
        f"{message.role}: {cut_to(message.text, MESSAGE_TOKENS)}"
        for message in context.chat_history[-RECALLED_MESSAGES:]
    ]
    parts = {"troubles": "; ".join(troubles), "earlier": "\n".join(talk)}
    return "".join(
        f"{PROMPTS.text(name, language)}\n{as_data(text)}\n\n"
        for name, text in parts.items()
        if text
    )
