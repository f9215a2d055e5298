"""Refuses a file that the disk has no room for, before any of it is read."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from buddy_gateway.guard import MEGABYTE, UPLOAD_PATH
from buddy_gateway.problems import refusal
from buddy_shared.disk import require_room
from buddy_shared.errors import DiskFull
from buddy_shared.settings import Settings

# The one that is kept, and a temporary one, first the gateway's and then the parser's.
COPIES = 2


class RoomGuard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        way, settings = self._app, self._settings
        if scope.get("method") in ("POST", "PUT") and UPLOAD_PATH.fullmatch(scope["path"]):
            size = int(Headers(scope=scope).get("content-length", 0))
            is_archive = scope["path"] == "/api/import"
            most_mb = settings.max_archive_mb if is_archive else settings.max_upload_mb
            try:
                # More room would not help a file that is too large, and its refusal says so.
                if size <= most_mb * MEGABYTE:
                    require_room(settings.data, settings.min_free_mb, COPIES * size)
            except DiskFull as error:
                way = refusal(error)
        await way(scope, receive, send)
