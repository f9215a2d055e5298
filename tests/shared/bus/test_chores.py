import asyncio
from contextlib import suppress

from buddy_shared.bus.chores import repeat
from tests.support.waiting import eventually


async def test_a_chore_outlasts_a_fault_and_stops_though_a_driver_swallows_its_cancellation():
    faults = [OSError()]

    async def chore():
        if faults:
            raise faults.pop()
        repeating.cancel()
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(0)

    repeating = asyncio.create_task(repeat(chore, 3600, after_a_fault=0))
    await eventually(repeating.done)
    assert repeating.result() is None
