"""One chat completion over HTTP, whatever the server's dialect."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import httpx
from pydantic import BaseModel, JsonValue

from buddy_shared.errors import SetupError
from buddy_shared.llm import faults
from buddy_shared.llm.faults import ModelError
from buddy_shared.llm.prompts import Prompt
from buddy_shared.llm.usage import Usage, counted

CONNECT_SECONDS = 5
ATTEMPTS = 3
TEMPERATURE = 0.2
BUSY = (429, 500, 502, 503, 504)
REFUSED = (400, 422, 501)
# A server that ignores `max_tokens` could otherwise go on for ever.
MAX_CHARS_A_TOKEN = 16
MAX_PORT = 65535
NO_COMPLETION = "The server's reply is no chat completion. Check --llm."

_OVERFLOW = re.compile(r"context|too long|too many tokens", re.IGNORECASE)
_ABOUT_SCHEMAS = re.compile(r"response_format|json_schema")


class OverflowedError(ModelError):
    """The prompt was longer than the server's context, for all our fitting."""


@dataclass(frozen=True)
class Reply:
    text: str
    cut_short: bool = False


class _Part(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    delta: _Part | None = None
    message: _Part | None = None
    finish_reason: str | None = None


class _Chunk(BaseModel):
    choices: list[_Choice] | None = None
    error: JsonValue = None
    usage: JsonValue = None


def connect(url: str, api_key: str | None) -> httpx.AsyncClient:
    """Take the address as people give it: with or without /v1, or the whole route."""
    base = url.rstrip("/").removesuffix("/chat/completions")
    try:
        place = httpx.URL(base)
    except httpx.InvalidURL:
        place = httpx.URL()
    if not place.host or (place.port or 0) > MAX_PORT:
        raise SetupError("--llm is not a valid address. Give one such as http://127.0.0.1:11434.")
    if api_key and not re.fullmatch("[ -~]*[!-~]", api_key):
        raise SetupError("BUDDY_LLM_API_KEY holds a character that no key has. Copy it again.")
    return httpx.AsyncClient(
        base_url=f"{base}/v1" if place.path == "/" else base,
        headers={"Authorization": f"Bearer {api_key}"} if api_key else {},
        timeout=httpx.Timeout(None, connect=CONNECT_SECONDS),
        # A hosted API may need the machine's proxy. A local server's traffic must never go to it.
        trust_env=place.scheme == "https",
    )


class Server:
    """Remembers which options the server has refused, and never sends those again."""

    def __init__(self, http: httpx.AsyncClient, model: str, *, ask_usage: bool = False) -> None:
        self._http = http
        self._model = model
        self._refused: set[str] = set() if ask_usage else {"stream_options"}
        self._not_before = 0.0

    async def chat(
        self,
        prompt: Prompt,
        reply_tokens: int,
        deadline: float,
        schema: JsonValue = None,
        on_text: Callable[[str], None] = lambda _: None,
    ) -> Reply:
        """`on_text` is given all the text so far, each time that it grows."""
        busy = 0
        while True:
            await self._wait_our_turn(deadline)
            body = self._body(prompt, reply_tokens, schema)
            async with self._http.stream("POST", "chat/completions", json=body) as response:
                if response.is_success:
                    with counted(self._model, prompt) as usage:
                        max_chars = reply_tokens * MAX_CHARS_A_TOKEN
                        return await _gather(response, max_chars, on_text, usage)
                await response.aread()
            # A server may call its own failure to read the request an internal error.
            if "response_format" in body and _ABOUT_SCHEMAS.search(response.text):
                self._refused.add("response_format")
                continue
            if response.status_code in BUSY:
                busy += 1
                self._not_before = asyncio.get_running_loop().time() + _pause(response, busy)
                if busy < ATTEMPTS:
                    continue
            elif response.status_code in REFUSED and self._adapt(faults.detail(response), body):
                continue
            raise faults.refusal(response, self._model)

    async def _wait_our_turn(self, deadline: float) -> None:
        wait = self._not_before - asyncio.get_running_loop().time()
        if self._not_before > deadline:
            raise ModelError(f"The model server is busy, and asks for {wait:.0f} seconds' rest.")
        await asyncio.sleep(max(0, wait))

    def _body(self, prompt: Prompt, reply_tokens: int, schema: JsonValue) -> dict[str, JsonValue]:
        limit = "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"
        body: dict[str, JsonValue] = {
            "model": self._model,
            "messages": [
                {"role": "system", "content": prompt.system},
                {"role": "user", "content": prompt.user},
            ],
            "stream": True,
            "stream_options": {"include_usage": True},
            "temperature": TEMPERATURE,
            limit: reply_tokens,
        }
        if schema:
            named: JsonValue = {"name": "reply", "schema": schema}
            body["response_format"] = {"type": "json_schema", "json_schema": named}
        return {key: value for key, value in body.items() if key not in self._refused}

    def _adapt(self, complaint: str, body: dict[str, JsonValue]) -> bool:
        """Give up the option that a complaint is about, and say whether there was one."""
        if _OVERFLOW.search(complaint):
            raise OverflowedError(
                f"The prompt did not fit the model: {complaint}. Set BUDDY_LLM_CONTEXT_TOKENS."
            )
        options = ("max_tokens", "temperature", "stream_options")
        named = [option for option in options if option in complaint]
        # A server that has no schemas says so in too many ways to list.
        for option in (*named, "response_format", "stream_options"):
            if option in body:
                self._refused.add(option)
                return True
        return False


async def _gather(
    response: httpx.Response, max_chars: int, tell: Callable[[str], None], usage: Usage
) -> Reply:
    text, ending, heard = "", None, False
    async for chunk in _chunks(response):
        heard = True
        if chunk is None:
            ending = ending or "stop"
            continue
        usage.given = chunk.usage or usage.given
        if chunk.error:
            raise ModelError(f"The model server failed: {faults.detail_of(chunk.error)}.")
        for choice in (chunk.choices or [])[:1]:
            part, ending = choice.delta or choice.message, choice.finish_reason or ending
            if part and part.content:
                usage.written = text = text + part.content.replace("\0", "")
                tell(text)
        if len(text) > max_chars:
            return Reply(text, cut_short=True)
    if not heard:
        raise ModelError(NO_COMPLETION)
    if not ending:
        raise ModelError("The model server stopped in the middle of its reply. See its log.")
    return Reply(text, cut_short=ending == "length")


async def _chunks(response: httpx.Response) -> AsyncIterator[_Chunk | None]:
    """None stands for a proper end."""
    if "json" in response.headers.get("content-type", ""):
        yield _chunk(await response.aread())
        yield None
        return
    # Not `aiter_lines`, which also breaks at the Unicode line ends that JSON may hold as they are.
    rest = b""
    async for data in response.aiter_bytes():
        *lines, rest = (rest + data).split(b"\n")
        for line in lines:
            if line.startswith(b"data:") and (payload := line[5:].strip()):
                if payload == b"[DONE]":
                    yield None
                    return
                yield _chunk(payload)
    if rest.endswith(b"[DONE]"):
        yield None


def _chunk(payload: bytes) -> _Chunk:
    try:
        # A token can end inside a character.
        whole = json.dumps(json.loads(payload.decode(errors="replace")), ensure_ascii=False)
        return _Chunk.model_validate_json(whole.encode(errors="replace"))
    except (ValueError, RecursionError) as error:
        raise ModelError(NO_COMPLETION) from error


def _pause(response: httpx.Response, attempt: int) -> float:
    """`Retry-After` gives seconds or a date."""
    given = response.headers.get("retry-after", "")
    if re.fullmatch(r"\d{1,9}(?:\.\d+)?", given):
        return float(given)
    with suppress(ValueError, TypeError):
        return (parsedate_to_datetime(given) - datetime.now(UTC)).total_seconds()
    return attempt / 2
