"""Polling. The deadline only ends a test that would otherwise hang."""

import asyncio
import inspect
import time

DEADLINE_SECONDS = 120


def until(check, seconds=DEADLINE_SECONDS, describe=lambda: ""):
    """Give the first true result of `check`."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"It never happened. {describe()}"
        time.sleep(0.03)
    return result


async def eventually(check):
    async with asyncio.timeout(DEADLINE_SECONDS):
        while True:
            result = check()
            if result := await result if inspect.isawaitable(result) else result:
                return result
            await asyncio.sleep(0.02)
