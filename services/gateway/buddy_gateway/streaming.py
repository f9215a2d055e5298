"""Server-sent events, and an answer as such events while chat is writing it."""

import asyncio
from collections.abc import AsyncIterator
from http import HTTPStatus
from uuid import uuid4

from buddy_gateway.problems import Problem
from buddy_shared.bus.client import Bus
from buddy_shared.contracts.base import Done, Model
from buddy_shared.contracts.chat import Answer, Ask, Delta, Draft
from buddy_shared.errors import BuddyError

EVENT_STREAM = "text/event-stream"


async def answer_events(bus: Bus, ask: Ask, longer_by: float) -> AsyncIterator[str]:
    """Wait for the first event, so that a refusal can still be an HTTP error."""

    async def whole() -> AsyncIterator[str]:
        yield first
        try:
            async for event in events:
                yield event
        except BuddyError as error:
            yield error_event(error)

    events = _events(bus, ask, longer_by)
    first = await anext(events)
    return whole()


async def _events(bus: Bus, ask: Ask, longer_by: float) -> AsyncIterator[str]:
    heard: asyncio.Queue[Draft | None] = asyncio.Queue()
    topic, shown = f"draft.{uuid4().hex}", ""
    async with bus.notices.listening(topic, Draft, heard.put_nowait):
        asking = asyncio.create_task(
            bus.ask(ask.model_copy(update={"drafts": topic}), longer_by=longer_by)
        )
        asking.add_done_callback(lambda _: heard.put_nowait(None))
        try:
            while draft := await heard.get():
                for event in _catching_up(shown, draft.text):
                    yield event
                shown = draft.text
        finally:
            asking.cancel()
    answer: Answer = asking.result()
    for event in (*_catching_up(shown, answer.answer), sse("answer", answer)):
        yield event


def _catching_up(shown: str, text: str) -> list[str]:
    if not text.startswith(shown):
        return [sse("reset", Done()), *_catching_up("", text)]
    added = text[len(shown) :]
    return [sse("delta", Delta(text=line)) for line in added.splitlines(keepends=True)]


def sse(name: str, body: Model) -> str:
    return f"event: {name}\ndata: {body.model_dump_json()}\n\n"


def error_event(error: BuddyError) -> str:
    title = HTTPStatus(error.status).phrase
    return sse("error", Problem(title=title, status=error.status, detail=str(error)))
