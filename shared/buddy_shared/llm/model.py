"""The language model as the services use it: bounded in time and concurrency, and checked."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Self, TypeVar

import httpx
from pydantic import BaseModel, JsonValue

from buddy_shared.bus.client import Bus
from buddy_shared.llm import context_length, faults
from buddy_shared.llm.faults import ModelError, NonsenseError
from buddy_shared.llm.floor import Floor
from buddy_shared.llm.prompts import Prompt
from buddy_shared.llm.server import OverflowedError, Reply, Server, connect
from buddy_shared.llm.thinking import CLOSE, answer_in, thinks_unannounced
from buddy_shared.settings import Settings

M = TypeVar("M", bound=BaseModel)

# The server may have been restarted with another context since.
RELEARN_SECONDS = 120
# After a reader has waited in vain, the next ones are answered without the model for a while.
REST_SECONDS = 30
# Kept free in every prompt, for the note that a retry adds.
SPARE_TOKENS = 48
# A reasoning model spends this many on its thoughts before it answers, where there is room.
THINKING_TOKENS = 2048
ANSWER_LIMIT = "Use a faster one, or raise BUDDY_LLM_ANSWER_SECONDS."
BACKGROUND_LIMIT = "Use a faster one, or raise BUDDY_LLM_BACKGROUND_SECONDS."
TRY_AGAIN = "Your last reply was not valid. Reply with one short, whole JSON object, as shown."


class LanguageModel:
    """Each method raises `ModelError`, whose message names the cause and the remedy."""

    def __init__(self, settings: Settings, floor: Floor) -> None:
        self.name = settings.llm_model or ""
        self._settings = settings
        self._floor = floor
        self._http = connect(settings.llm_url or "", settings.llm_api_key)
        self._server = Server(self._http, self.name, ask_usage=bool(settings.metrics_endpoint))
        self._background = asyncio.Semaphore(settings.llm_concurrency)
        self._readers = asyncio.Semaphore(settings.llm_concurrency)
        self._learnt: tuple[int, float] | None = None
        self._trust = 1.0
        self._rest_until = 0.0
        self._thinks_unannounced = False

    @classmethod
    def named_in(cls, settings: Settings, bus: Bus) -> Self | None:
        """Call this before the bus starts."""
        if not settings.llm_url:
            return None
        return cls(settings, Floor(bus.notices, interrupts=settings.llm_concurrency == 1))

    async def context(self) -> int:
        if self._settings.llm_context_tokens:
            return int(self._settings.llm_context_tokens * self._trust)
        if not self._learnt or time.monotonic() > self._learnt[1]:
            found = self._learnt[0] if self._learnt else None
            async with self._promptly():
                # A server with one slot may list nothing while it is writing.
                with suppress(httpx.ReadTimeout):
                    found = await context_length.context_in_force(self._http, self.name)
            self._learnt = (found or context_length.ASSUMED, time.monotonic() + RELEARN_SECONDS)
        return int(self._learnt[0] * self._trust)

    async def room(self, prompt: Prompt, reply_tokens: int) -> int:
        """Give the tokens that can still be added to a prompt."""
        return await self.context() - prompt.tokens - reply_tokens - SPARE_TOKENS

    async def offered(self) -> list[str]:
        """Give the names of the server's models."""
        async with self._bounded(self._settings.llm_answer_seconds, ANSWER_LIMIT):
            return await context_length.listed_models(self._http)

    async def complete(self, prompt: Prompt, reply_tokens: int, schema: JsonValue = None) -> Reply:
        """Ask in the background, behind any reader who is waiting."""

        async def call() -> Reply:
            seconds = self._settings.llm_background_seconds
            async with self._bounded(seconds, BACKGROUND_LIMIT) as deadline:
                return await self._chat(prompt, reply_tokens, deadline, schema, lambda _: None)

        async with self._background:
            return await self._floor.behind(call)

    async def structured(self, prompt: Prompt, reply_tokens: int, shape: type[M]) -> M:
        """Ask in the background for JSON of a shape, which the prompt should show too."""
        for attempt in (prompt, prompt.plus(TRY_AGAIN)):
            try:
                text = (await self.complete(attempt, reply_tokens, shape.model_json_schema())).text
                found, _ = json.JSONDecoder(strict=False).raw_decode(text, max(0, text.find("{")))
                return shape.model_validate_json(json.dumps(found))
            except (ValueError, RecursionError, NonsenseError):
                continue
        raise NonsenseError("The model twice failed to reply in the form that it was asked for.")

    async def answer(
        self, prompt: Prompt, reply_tokens: int, on_text: Callable[[str], None] = lambda _: None
    ) -> Reply:
        """Ask for a reader who is waiting. `on_text` is given all of the answer so far.

        That only grows, but for the first time that a model turns out to think unannounced.
        """

        def tell(reply: str) -> None:
            if CLOSE in reply or not self._thinks_unannounced:
                on_text(answer_in(reply, finished=False))

        async with self._promptly() as deadline, self._floor.claimed(), self._readers:
            return await self._chat(prompt, reply_tokens, deadline, None, tell)

    async def _chat(
        self,
        prompt: Prompt,
        reply_tokens: int,
        deadline: float,
        schema: JsonValue,
        tell: Callable[[str], None],
    ) -> Reply:
        context = await self.context()
        if (free := context - prompt.tokens) < reply_tokens:
            raise ModelError(f"The model's context, {context} tokens, is too small. Raise it.")
        try:
            allowed = min(free, reply_tokens + THINKING_TOKENS)
            reply = await self._server.chat(prompt, allowed, deadline, schema, tell)
        except OverflowedError:
            self._trust, self._learnt = max(0.25, self._trust * 0.7), None
            raise
        self._thinks_unannounced |= thinks_unannounced(reply.text)
        still_thinking = self._thinks_unannounced and reply.cut_short and CLOSE not in reply.text
        if still_thinking or not (text := answer_in(reply.text)):
            raise NonsenseError("The model's reply was empty, or nothing but thinking.")
        return Reply(text, reply.cut_short)

    @asynccontextmanager
    async def _promptly(self) -> AsyncIterator[float]:
        """Bound a wait that may be a reader's, and spare the next reader if it was in vain."""
        if time.monotonic() < self._rest_until:
            raise ModelError(f"The model was too slow a moment ago. {ANSWER_LIMIT}")
        try:
            async with self._bounded(self._settings.llm_answer_seconds, ANSWER_LIMIT) as deadline:
                yield deadline
        except ModelError as error:
            if isinstance(error.__cause__, TimeoutError):
                self._rest_until = time.monotonic() + REST_SECONDS
            raise

    @asynccontextmanager
    async def _bounded(self, seconds: float, remedy: str) -> AsyncIterator[float]:
        deadline = asyncio.get_running_loop().time() + seconds
        try:
            async with asyncio.timeout_at(deadline):
                yield deadline
        except TimeoutError as error:
            raise ModelError(f"The model took more than {seconds:g} seconds. {remedy}") from error
        except httpx.HTTPError as error:
            raise faults.unreachable(self._http.base_url, error) from error
