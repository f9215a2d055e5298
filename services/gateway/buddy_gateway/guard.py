"""Keeps other websites from reaching Buddy through the user's browser, and bodies within bounds."""

import re
from collections.abc import Sequence

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from buddy_gateway.problems import problem

# Any other name is someone else's domain pointed at this machine: DNS rebinding.
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?", re.IGNORECASE)

NLWEB_PATHS = ("/ask", "/sites")
MEGABYTE = 1_000_000
UPLOAD_PATH = re.compile(r"/api/upload|/api/import|/api/documents/[^/]+/media")
FORM_OVERHEAD_BYTES = 10_000


class OriginGuard:
    """The pages of the `allowed` origins may call NLWeb's routes, and no others."""

    def __init__(self, app: ASGIApp, allowed: Sequence[str]) -> None:
        self._app = app
        self._allowed = allowed
        self._sharing = CORSMiddleware(
            app, allowed, ("GET", "POST"), allow_headers=("*",), allow_private_network=True
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._way(Headers(scope=scope), scope["path"]) if "path" in scope else self._app
        await app(scope, receive, send)

    def _way(self, headers: Headers, path: str) -> ASGIApp:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not _LOOPBACK.fullmatch(host):
            return _no(f"Buddy does not answer to the Host {host!r}. Use localhost or 127.0.0.1.")
        if path in NLWEB_PATHS and origin in self._allowed:
            return self._sharing
        if origin is not None and origin.lower() != f"http://{host}".lower():
            remedy = " List it in BUDDY_ALLOWED_ORIGINS." * (path in NLWEB_PATHS)
            return _no(
                f"Buddy takes no requests from the Origin {origin!r}, only from its own pages."
                + remedy
            )
        # An image or a script tag sends no Origin. Following a link to Buddy is the user's own
        # act, but a link to /ask could put words in their mouth.
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign and (headers.get("sec-fetch-dest") != "document" or path in NLWEB_PATHS):
            return _no("Buddy takes no requests from other websites, only from its own pages.")
        return self._app


def _no(why: str) -> ASGIApp:
    return problem(403, why)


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
