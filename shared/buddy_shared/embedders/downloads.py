"""Tells a slow download of a model from one that has stalled."""

import time
from contextlib import suppress
from pathlib import Path


class Download:
    """Watches the folder, since the download may be another service's."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._size = self._first_size = self._measure()
        self._changed_at = time.monotonic()

    def is_needed(self) -> bool:
        """A model that is merely loaded from the folder leaves it as it was."""
        return not self._first_size or self._measure() > self._first_size

    def idle_seconds(self) -> float:
        if (size := self._measure()) != self._size:
            self._size, self._changed_at = size, time.monotonic()
        return time.monotonic() - self._changed_at

    def _measure(self) -> int:
        size = 0
        with suppress(OSError):  # A file that is renamed meanwhile is progress too.
            for path in self._folder.rglob("*"):
                size += path.lstat().st_size
        return size
