"""The two calls to the model, each fitted to its context."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from buddy_mindmap.parts import Part
from buddy_mindmap.source import Source
from buddy_mindmap.written.fitting import fitted, shortened
from buddy_mindmap.written.outline import parse
from buddy_shared.contracts.concepts import ConceptMap
from buddy_shared.llm.faults import ModelError, NonsenseError
from buddy_shared.llm.model import LanguageModel
from buddy_shared.llm.prompts import Prompt, Prompts, as_data
from buddy_shared.llm.tokens import tokens_in
from buddy_shared.text.language import Language

PROMPTS = Prompts(Path(__file__).with_name("prompts"))

# The second call holds the outline twice, as the draft and as the reply.
REPLY_SHARE = 0.3
MAX_REPLY_TOKENS = 4000
TOKENS_A_LINE = {"en": 26, "zh": 40}
MIN_TEXT_TOKENS = 200
# Fewer lines than this are a refusal or a remark, and no outline.
MIN_LINES = 3

_PAGES = {"marker": "[PAGE:7]", "citation": "[Page 7]", "span": "[Page 7-9]"}
_TIMES = {"marker": "[TIME:02:30]", "citation": "[02:30]", "span": "[02:30-04:10]"}


class Asking:
    def __init__(self, model: LanguageModel, source: Source, language: Language) -> None:
        self._model = model
        self._source = source
        self._language = language
        # Buddy takes any language but Chinese for English, and the model knows better.
        tongue = "the document's language" if language == source.language else "English"
        self._fields = {"tongue": tongue, **(_TIMES if source.is_spoken else _PAGES)}

    async def draft(self, body: Part, concepts: ConceptMap, max_tokens: int) -> tuple[str, bool]:
        """Give an outline, and whether the model saw the whole document."""
        reply_tokens = await self._reply_tokens()
        lines = reply_tokens // TOKENS_A_LINE[self._language]
        prompt = self._prompt("generate", lines=lines)
        room = min(max_tokens, await self._room(prompt(""), reply_tokens))
        text, whole = await asyncio.to_thread(fitted, self._source, body, concepts, room)
        return await self._outline(prompt(text), reply_tokens), whole

    async def refined(self, draft: str) -> str:
        prompt = self._prompt("refine")
        room = await self._room(prompt(""), 0)
        text = shortened(draft, parse(draft, spoken=self._source.is_spoken), room // 2)
        reply_tokens = max(tokens_in(text), await self._reply_tokens())
        return await self._outline(prompt(text), min(reply_tokens, room - tokens_in(text)))

    def _prompt(self, name: str, **more: object) -> Callable[[str], Prompt]:
        fields = self._fields | more
        return lambda text: PROMPTS.render(name, self._language, document=as_data(text), **fields)

    async def _reply_tokens(self) -> int:
        return min(MAX_REPLY_TOKENS, int(await self._model.context() * REPLY_SHARE))

    async def _room(self, prompt: Prompt, reply_tokens: int) -> int:
        if (room := await self._model.room(prompt, reply_tokens)) < MIN_TEXT_TOKENS:
            context = await self._model.context()
            raise ModelError(f"The model's context, {context} tokens, is too small. Raise it.")
        return room

    async def _outline(self, prompt: Prompt, reply_tokens: int) -> str:
        for attempt in (prompt, prompt.plus(PROMPTS.text("retry", self._language))):
            try:
                reply = await self._model.complete(attempt, reply_tokens)
            except NonsenseError:
                continue
            text = reply.text.rpartition("\n")[0] if reply.cut_short else reply.text
            if len(list(parse(text, spoken=self._source.is_spoken).walk())) > MIN_LINES:
                return text
        raise NonsenseError("The model twice failed to reply with an outline.")
