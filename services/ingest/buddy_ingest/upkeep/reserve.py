"""A little of the disk, set aside so that a document can be deleted when all else is full."""

import asyncio
from contextlib import suppress

from buddy_shared.disk import MEGABYTE, free_bytes, require_room
from buddy_shared.errors import DiskFull
from buddy_shared.settings import Settings

RESERVE_MB = 16


class Reserve:
    def __init__(self, settings: Settings) -> None:
        self._file = settings.data / "ingest" / "reserve"
        self._min_free_mb = settings.min_free_mb
        self._bytes = min(RESERVE_MB, settings.min_free_mb) * MEGABYTE

    def warnings(self) -> list[str]:
        try:
            require_room(self._file.parent, self._min_free_mb)
        except DiskFull as error:
            return [f"No file can be added. {error}"]
        return []

    async def set_aside(self) -> None:
        held = self._file.stat().st_size if self._file.exists() else 0
        if held < self._bytes:
            with suppress(DiskFull, OSError):
                require_room(self._file.parent, self._min_free_mb, self._bytes)
                await asyncio.to_thread(self._file.write_bytes, bytes(self._bytes))

    def draw_on(self) -> None:
        if free_bytes(self._file.parent) < self._bytes:
            self._file.unlink(missing_ok=True)
