"""Loops that last as long as a service does, and no longer."""

import asyncio
from collections.abc import Awaitable, Callable

import structlog

from buddy_shared.errors import DiskFull, UnavailableError

log = structlog.get_logger()

Chore = Callable[[], Awaitable[None]]
# These are no fault of the work at hand, and pass when someone else has mended their cause.
OUTAGES = (UnavailableError, DiskFull)


def stopping() -> bool:
    """Drivers use `wait_for`, which in Python 3.11 can swallow a task's cancellation."""
    task = asyncio.current_task()
    return bool(task and task.cancelling())


async def repeat(chore: Chore, seconds: float, *, after_a_fault: float) -> None:
    while True:
        pause = after_a_fault
        try:
            await chore()
            pause = seconds
        except OUTAGES as error:
            log.warning("chore is held up", cause=str(error))
        except Exception:
            log.exception("chore failed")
        if stopping():
            return
        await asyncio.sleep(pause)
