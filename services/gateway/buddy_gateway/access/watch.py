"""Ends a request whose token is revoked while it runs: a stream, a download or an upload."""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from buddy_gateway.problems import refusal
from buddy_gateway.streaming import EVENT_STREAM, error_event
from buddy_shared.errors import UnauthorizedError

LOOK_SECONDS = 1
REVOKED = UnauthorizedError("The token has been revoked. Ask Buddy's owner for another.")


def watched(app: ASGIApp, is_revoked: Callable[[], Awaitable[bool]]) -> ASGIApp:
    async def run(scope: Scope, receive: Receive, send: Send) -> None:
        content_type: str | None = None
        ended = False

        async def noted(message: Message) -> None:
            nonlocal content_type, ended
            if message["type"] == "http.response.start":
                content_type = Headers(raw=message.get("headers", [])).get("content-type", "")
            else:
                ended = not message.get("more_body")
            await send(message)

        async def look() -> None:
            await asyncio.sleep(LOOK_SECONDS)
            while not await is_revoked():  # noqa: ASYNC110
                await asyncio.sleep(LOOK_SECONDS)
            leave.reschedule(0)

        try:
            async with asyncio.timeout(None) as leave:
                looking = asyncio.create_task(look())
                try:
                    await app(scope, receive, noted)
                finally:
                    looking.cancel()
        except TimeoutError:
            if not leave.expired():
                raise
            # Any other reply is left unfinished, so that no one takes a part for the whole.
            if content_type is None:
                await refusal(REVOKED)(scope, receive, send)
            elif content_type.startswith(EVENT_STREAM) and not ended:
                await send({"type": "http.response.body", "body": error_event(REVOKED).encode()})

    return run
