"""Keeps other websites from reaching Buddy through the user's browser, and bodies within bounds."""

import re

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from buddy_gateway.problems import problem

# Any other name is someone else's domain pointed at this machine: DNS rebinding.
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?", re.IGNORECASE)

MEGABYTE = 1_000_000
UPLOAD_PATH = re.compile(r"/api/upload|/api/documents/[^/]+/media")
FORM_OVERHEAD_BYTES = 10_000


class OriginGuard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = _refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        await (problem(403, refusal) if refusal else self._app)(scope, receive, send)


def _refusal(headers: Headers) -> str | None:
    host, origin = headers.get("host", ""), headers.get("origin")
    if not _LOOPBACK.fullmatch(host):
        return f"Buddy does not answer to the Host {host!r}. Use localhost or 127.0.0.1."
    if origin is not None and origin.lower() != f"http://{host}".lower():
        return f"Buddy takes no requests from the Origin {origin!r}, only from its own pages."
    # An image or a script tag sends no Origin. Following a link to Buddy is the user's own act.
    foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if foreign and headers.get("sec-fetch-dest") != "document":
        return "Buddy takes no requests from other websites, only from its own pages."
    return None


class SizeGuard:
    """Refuses a body as soon as it is known to be too large, not once it has all been stored."""

    def __init__(self, app: ASGIApp, max_upload_mb: int) -> None:
        self._app = app
        self._max_upload_mb = max_upload_mb

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        limit, refusal = MEGABYTE, "The body is over 1 MB. Send less, or upload it as a file."
        if UPLOAD_PATH.fullmatch(scope.get("path", "")):
            limit = self._max_upload_mb * MEGABYTE + FORM_OVERHEAD_BYTES
            refusal = f"The file is over {self._max_upload_mb} MB. Raise BUDDY_MAX_UPLOAD_MB."
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if max(received, int(Headers(scope=scope).get("content-length", 0))) > limit:
                raise HTTPException(413, refusal)
            return message

        await self._app(scope, counted if scope["type"] == "http" else receive, send)
