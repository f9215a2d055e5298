"""Keeps other websites from reaching Buddy through the user's browser."""

import re

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from buddy_gateway.problems import problem
from buddy_shared.settings import Settings

# Any other name is someone else's domain pointed at this machine: DNS rebinding.
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_ANY_HOST = re.compile(r"([\w.-]{1,253}|\[[0-9a-f:.]+\])(:\d{1,5})?", re.IGNORECASE | re.ASCII)
_PROXY_SIGNS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")

NLWEB_PATHS = ("/ask", "/sites")


class OriginGuard:
    """The pages of the allowed origins may call NLWeb's routes, and no others."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._allowed = allowed = settings.allowed_origins
        self._public_url = settings.public_url
        # A page that rebinds its name to this machine has no token, so any name is then safe.
        self._is_open = not settings.demands_token
        self._sharing = CORSMiddleware(
            app, allowed, ("GET", "POST"), allow_headers=("*",), allow_private_network=True
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._way(Headers(scope=scope), scope["path"]) if "path" in scope else self._app
        await app(scope, receive, send)

    def _way(self, headers: Headers, path: str) -> ASGIApp:
        host, origin = headers.get("host", ""), headers.get("origin")
        if why := self._against_the_host(host, headers):
            return problem(403, why)
        if path in NLWEB_PATHS and origin in self._allowed:
            return self._sharing
        own = (f"http://{host}".lower(), f"https://{host}".lower(), self._public_url)
        if origin is not None and origin.lower() not in own:
            remedy = "" if self._is_open else " If that is Buddy's address, set BUDDY_PUBLIC_URL."
            if path in NLWEB_PATHS:
                remedy = " List it in BUDDY_ALLOWED_ORIGINS."
            return problem(
                403,
                f"Buddy takes no requests from the Origin {origin!r}, only from its own pages."
                + remedy,
            )
        # An image or a script tag sends no Origin. Following a link to the web app is the user's
        # own act, but a link to /ask could put words in their mouth.
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign and (headers.get("sec-fetch-dest") != "document" or path != "/"):
            return problem(
                403, "Buddy takes no requests from other websites, only from its own pages."
            )
        return self._app

    def _against_the_host(self, host: str, headers: Headers) -> str | None:
        if not self._is_open:
            return None if _ANY_HOST.fullmatch(host) else f"{host!r} is not a Host."
        if not _LOOPBACK.fullmatch(host):
            return (
                f"Buddy does not answer to the Host {host!r}. Use localhost or 127.0.0.1, "
                "or start Buddy with BUDDY_REQUIRE_TOKEN=true."
            )
        if any(name in headers for name in _PROXY_SIGNS):
            return (
                "This request came through a proxy, and Buddy demands no token. "
                "Start Buddy with BUDDY_REQUIRE_TOKEN=true."
            )
        return None
