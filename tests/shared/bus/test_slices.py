"""Parts of blobs, from a real broker."""

import asyncio
import io
import random

import pytest
from nats.js.object_store import OBJ_DEFAULT_CHUNK_SIZE as CHUNK

from buddy_shared.bus.client import Bus
from buddy_shared.errors import NotFoundError

BODIES = {name: random.Random(name).randbytes(80 * CHUNK + 17) for name in "abc"}


async def read(bus, name, start, end):
    return b"".join([piece async for piece in bus.blobs.read_slice(name, start, end)])


@pytest.mark.parametrize("names", ["a", "abc"], ids=["alone", "interleaved"])
async def test_any_slice_of_a_blob_can_be_read(settings, names):
    async with Bus("gateway", settings) as bus:
        await asyncio.gather(*(bus.blobs.put(name, io.BytesIO(BODIES[name])) for name in names))
        await bus.blobs.delete("b")
        body = BODIES["a"]
        slices = [(at, at + 9) for at in range(CHUNK - 4, len(body), CHUNK)]
        for start, end in [*slices, (0, len(body)), (len(body) - 1, len(body) + 9), (5, 5)]:
            assert await read(bus, "a", start, end) == body[start:end]


async def test_seeking_fetches_only_the_chunks_at_the_ends_and_the_one_asked_for(settings):
    async with Bus("gateway", settings) as bus:
        await asyncio.gather(*(bus.blobs.put(name, io.BytesIO(BODIES[name])) for name in "ab"))
        before = bus._connection.stats["in_bytes"]
        await read(bus, "a", 60 * CHUNK, 60 * CHUNK + 100)
        assert bus._connection.stats["in_bytes"] - before < 4 * CHUNK


async def test_a_blob_that_is_deleted_while_it_is_read_is_reported_missing(settings):
    async with Bus("gateway", settings) as bus:
        await bus.blobs.put("a", BODIES["a"])
        pieces = bus.blobs.read_slice("a", 0, len(BODIES["a"]))
        await anext(pieces)
        await bus.blobs.delete("a")
        with pytest.raises(NotFoundError, match="missing"):
            await anext(pieces)


async def test_a_listing_ends_though_blobs_are_deleted_under_it(settings):
    async with Bus("gateway", settings) as bus:
        await bus.blobs.put("kept", b"x")
        for pause in (2, 10, 30):
            await bus.blobs.put("doomed", b"x")

            async def deleting(turns=pause):
                for _ in range(turns):
                    await asyncio.sleep(0)
                await bus.blobs.delete("doomed")

            listed, _ = await asyncio.gather(bus.blobs.all(), deleting())
            assert "kept" in [blob.name for blob in listed]
