"""Asks the model what an excerpt teaches."""

from pathlib import Path

from pydantic import BaseModel

from buddy_extract.enrichment.excerpts import Excerpt
from buddy_shared.llm.model import LanguageModel
from buddy_shared.llm.prompts import Prompt, Prompts, as_data
from buddy_shared.llm.tokens import cut_to
from buddy_shared.text.language import language_of

PROMPTS = Prompts(Path(__file__).with_name("prompts"))
REPLY_TOKENS = 700
MAX_CONCEPTS = 5


class Claim(BaseModel):
    name: str
    definition: str
    needs: list[str]
    explains: list[str]


class Reading(BaseModel):
    summary: str
    concepts: list[Claim]


async def ask(model: LanguageModel, excerpt: Excerpt, earlier: list[str]) -> Reading:
    """`earlier` names the concepts from other pages that the excerpt uses."""

    def prompt(text: str) -> Prompt:
        return PROMPTS.render(
            "concepts",
            language_of(excerpt.text),
            most=MAX_CONCEPTS,
            earlier=as_data("; ".join(earlier)),
            text=as_data(f"{excerpt.section}\n\n{text}"),
        )

    reply_tokens = min(REPLY_TOKENS, await model.context() // 4)
    room = await model.room(prompt(""), reply_tokens)
    return await model.structured(prompt(cut_to(excerpt.text, room)), reply_tokens, Reading)
