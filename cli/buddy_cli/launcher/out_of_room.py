"""A broker that has met a full disk may refuse every write until it is started again."""

import threading
from collections.abc import Callable
from pathlib import Path

from buddy_cli.launcher.process import Process
from buddy_shared.disk import MEGABYTE, free_bytes

SIGN = "no space left on device"
# Less than a delete frees, by giving up ingest's reserve.
ROOM_BYTES = 4 * MEGABYTE
LOOK_SECONDS = 1


class OutOfRoom:
    """Stops one run of the broker once there is room again. Until then it still carries reads."""

    def __init__(self, folder: Path, process: Callable[[], Process | None]) -> None:
        self._folder = folder
        self._process = process
        self._has_met_it = False

    def hear(self, line: str) -> None:
        if SIGN in line and not self._has_met_it and (process := self._process()):
            self._has_met_it = True
            threading.Thread(target=self._stop_with_room, args=[process], daemon=True).start()

    def _stop_with_room(self, process: Process) -> None:
        while not process.wait(LOOK_SECONDS):
            if free_bytes(self._folder) >= ROOM_BYTES:
                process.terminate()
                return
