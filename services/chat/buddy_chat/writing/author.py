"""Has the model write from numbered sources, as many of them as fit."""

from collections.abc import Callable, Sequence
from pathlib import Path

from buddy_chat.writing.grounding import NO_ANSWER, Grounded, Grounds
from buddy_shared.contracts.refs import Citation
from buddy_shared.llm.faults import ModelError, NonsenseError
from buddy_shared.llm.model import LanguageModel
from buddy_shared.llm.prompts import Prompt, Prompts, as_data
from buddy_shared.llm.tokens import tokens_in
from buddy_shared.text.language import Language

PROMPTS = Prompts(Path(__file__).with_name("prompts"))
REPLY_TOKENS = 500
# However large the context, a reader waits for each token of the prompt.
MAX_SOURCE_TOKENS = 1800


async def write(
    model: LanguageModel,
    task: str,
    language: Language,
    sources: Sequence[Citation],
    *,
    waiting: Callable[[str], None] | None,
    question: str = "",
    **fields: str,
) -> Grounded | None:
    """Give None if the model finds no answer there. `waiting` is told the checked text so far."""

    def prompt(given: Sequence[Citation]) -> Prompt:
        numbered = "\n\n".join(f"[S{n}] {each.quote}" for n, each in enumerate(given, 1))
        common = {"citing": PROMPTS.text("citing", language), "sources": as_data(numbered)}
        return PROMPTS.render(task, language, question=question, **common, **fields)

    def tell(reply: str) -> None:
        so_far = grounds.check(reply, finished=False)
        if waiting and so_far.quoted:
            waiting(so_far.text)

    reply_tokens = min(REPLY_TOKENS, await model.context() // 4)
    room = min(MAX_SOURCE_TOKENS, await model.room(prompt([]), reply_tokens))
    if not (fitting := _fitting(sources, room)):
        raise ModelError("The model's context has no room for the sources. Raise it.")
    grounds = Grounds(fitting, question)
    if waiting:
        reply = await model.answer(prompt(fitting), reply_tokens, tell)
    else:
        reply = await model.complete(prompt(fitting), reply_tokens)
    if reply.text.upper().startswith(NO_ANSWER):
        return None
    result = grounds.check(reply.text, finished=not reply.cut_short)
    if not grounds.bear_out(result, reply.text):
        raise NonsenseError("What the model wrote could not be traced to the text.")
    return result


def _fitting(sources: Sequence[Citation], room: int) -> list[Citation]:
    """Take them best first, leaving out any that another holds whole."""
    kept: list[Citation] = []
    for source in sources:
        cost = tokens_in(f"[S99] {source.quote}\n\n")
        if cost <= room and not any(source.quote in each.quote for each in kept):
            kept.append(source)
            room -= cost
    return kept
