from contextlib import AsyncExitStack

import pytest

from tests.shared.bus.world import World


@pytest.fixture
async def world(settings):
    async with AsyncExitStack() as stack:
        made = World(settings, stack)
        await made.start()
        yield made
