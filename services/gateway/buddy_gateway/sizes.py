"""Refuses a body that is too large, or that the disk has no room for, before it is stored."""

import re

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from buddy_gateway.problems import refusal
from buddy_shared.disk import MEGABYTE, require_room
from buddy_shared.errors import DiskFull
from buddy_shared.settings import Settings

UPLOAD_PATH = re.compile(r"/api/upload|/api/import|/api/documents/[^/]+/media")
FORM_OVERHEAD_BYTES = 10_000
# The one that is kept, and a temporary one, first the gateway's and then the parser's.
COPIES = 2


class SizeGuard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        declared, received = int(Headers(scope=scope).get("content-length", 0)), 0
        limit, too_large = MEGABYTE, "The body is over 1 MB. Send less, or upload it as a file."
        if UPLOAD_PATH.fullmatch(scope["path"]):
            most_mb, setting = self._most_for(scope["path"])
            limit = most_mb * MEGABYTE + FORM_OVERHEAD_BYTES
            too_large = f"The file is over {most_mb} MB. Raise {setting}."
            try:
                # More room would not help a file that is too large, and its refusal says so.
                if scope["method"] in ("POST", "PUT") and declared <= most_mb * MEGABYTE:
                    require_room(self._settings.data, self._settings.min_free_mb, COPIES * declared)
            except DiskFull as error:
                await refusal(error)(scope, receive, send)
                return

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if max(received, declared) > limit:
                raise HTTPException(413, too_large)
            return message

        await self._app(scope, counted, send)

    def _most_for(self, path: str) -> tuple[int, str]:
        """Give the megabytes that a route takes, and the setting that says so."""
        if path == "/api/import":
            return self._settings.max_archive_mb, "BUDDY_MAX_ARCHIVE_MB"
        return self._settings.max_upload_mb, "BUDDY_MAX_UPLOAD_MB"
