import asyncio
import io
from datetime import timedelta

import pytest

from buddy_shared.bus.storing import CHUNK_BYTES, clear_leftovers, store
from buddy_shared.bus.topology import BLOBS
from buddy_shared.errors import NotFoundError

BODY = bytes(range(256)) * (CHUNK_BYTES // 100)


class Cut:
    """A connection that fails at a blob's description, before the broker has it or after."""

    def __init__(self, js, *, stored):
        self._js, self._stored, self.purge_stream = js, stored, js.purge_stream

    async def publish(self, subject, body, headers=None):
        if self._stored or not headers:
            await self._js.publish(subject, body, headers=headers)
        if headers:
            raise TimeoutError


async def messages(world):
    return (await world.js.stream_info(f"OBJ_{BLOBS}")).state.messages


async def test_a_blob_whose_last_write_went_unanswered_is_whole(world):
    with pytest.raises(TimeoutError):
        await store(Cut(world.js, stored=True), BLOBS, "book", io.BytesIO(BODY))
    assert await world.bus.blobs.read("book") == BODY


async def test_a_read_ends_if_its_blob_is_deleted_under_it(world):
    loop = asyncio.get_running_loop()

    class Deleting:
        def write(self, _):
            asyncio.run_coroutine_threadsafe(world.bus.blobs.delete("book"), loop).result()

    await world.bus.blobs.put("book", BODY)
    with pytest.raises(NotFoundError, match="missing"):
        await world.bus.blobs.read_into("book", Deleting())


async def test_nothing_stays_of_a_blob_that_was_abandoned_replaced_or_deleted(world):
    blobs = world.bus.blobs
    await blobs.put("kept", BODY)
    needed = await messages(world)
    await blobs.put("kept", BODY[::-1])
    await blobs.put("deleted", BODY)
    await blobs.delete("deleted")
    with pytest.raises(TimeoutError):
        await store(Cut(world.js, stored=False), BLOBS, "abandoned", io.BytesIO(BODY))

    await blobs.clear_leftovers()
    assert await messages(world) == needed + 2 * (needed - 1), "recent chunks may be in use"
    await clear_leftovers(world.js, BLOBS, timedelta())
    assert (await messages(world), await blobs.read("kept")) == (needed, BODY[::-1])
