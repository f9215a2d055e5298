"""Runs one service until it is told to stop: `python -m buddy_shared.service NAME`.

Each service's `app.running(settings)` is an async context manager that wires and starts it.
"""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from importlib import import_module

from buddy_shared.errors import DiskFull, SetupError, UnavailableError
from buddy_shared.importing import lasting_imports
from buddy_shared.settings import Settings, load_settings

SERVICES = ("gateway", "ingest", "extract", "graph", "retrieve", "chat", "mindmap", "profile")

# EX_CONFIG of sysexits.h. It tells a supervisor that a restart would fail in the same way.
EXIT_SETUP = 78
ALIVE_SECONDS = 15
# How long busy Python code keeps another thread waiting. A request waits several times over.
TURN_SECONDS = 0.001

Running = Callable[[Settings], AbstractAsyncContextManager[None]]


def serve(name: str) -> None:
    try:
        if name not in SERVICES:
            raise SetupError(f"There is no service {name!r}. Choose from {', '.join(SERVICES)}.")
        settings = load_settings()
        # The matrices are small, and on a busy machine BLAS's threads only spin.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        sys.setswitchinterval(TURN_SECONDS)
        asyncio.run(_until_stopped(_load(name, settings), settings))
    except SetupError as error:
        print(error, file=sys.stderr)
        sys.exit(EXIT_SETUP)
    except (UnavailableError, DiskFull) as error:
        sys.exit(str(error))


def _load(name: str, settings: Settings) -> Running:
    with lasting_imports():
        # Imported late: the launcher reads this module's names, and has no use for the SDK.
        from buddy_shared.telemetry import start_telemetry

        start_telemetry(name, settings)
        running: Running = import_module(f"buddy_{name}.app").running
    return running


async def _until_stopped(running: Running, settings: Settings) -> None:
    stop = asyncio.Event()
    if settings.alive_file:
        settings.alive_file.unlink(missing_ok=True)
    async with running(settings):
        for signum in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(signum, stop.set)
        while not stop.is_set():
            # For a container's health check: it has started, and its event loop still turns.
            if settings.alive_file:
                settings.alive_file.touch()
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), ALIVE_SECONDS)


def main() -> None:
    serve(" ".join(sys.argv[1:]))


if __name__ == "__main__":
    main()
