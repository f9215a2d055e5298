"""Reads part of a blob. The Object Store's own client can only read from the start."""

from collections.abc import AsyncIterator

from nats.js import JetStreamContext
from nats.js.api import AckPolicy, ConsumerConfig, DeliverPolicy, ObjectInfo
from nats.js.object_store import (
    OBJ_CHUNKS_PRE_TEMPLATE,
    OBJ_DEFAULT_CHUNK_SIZE,
    OBJ_STREAM_TEMPLATE,
)

# The broker removes a counting consumer by itself if its maker dies first.
ABANDONED_SECONDS = 30


class Chunks:
    """A blob is a run of equal messages on one subject of a stream that all blobs share."""

    def __init__(self, js: JetStreamContext, info: ObjectInfo) -> None:
        self._js = js
        self._stream = OBJ_STREAM_TEMPLATE.format(bucket=info.bucket)
        self._subject = OBJ_CHUNKS_PRE_TEMPLATE.format(bucket=info.bucket, obj=info.nuid)
        self._count = info.chunks or 0
        self._size = (info.options and info.options.max_chunk_size) or OBJ_DEFAULT_CHUNK_SIZE

    async def between(self, start: int, end: int) -> AsyncIterator[bytes]:
        index, skip = divmod(start, self._size)
        wanted = end - start
        seq = await self._place_of(index) if wanted > 0 else 0
        while wanted > 0:
            seq, data = await self._next(seq)
            yield (piece := data[skip : skip + wanted])
            seq, skip, wanted = seq + 1, 0, wanted - len(piece)

    async def _place_of(self, index: int) -> int:
        """Find a sequence number at which the blob's next chunk is this one.

        Whatever was stored at the same time lies between the chunks, and has to be counted out.
        """
        first, _ = await self._next(1)
        last = await self._js.get_last_msg(self._stream, self._subject, direct=True)
        remaining = self._count - index
        low, high = first + index, (last.seq or 0) - remaining + 1
        while low < high:
            middle = (low + high) // 2
            if await self._count_from(middle) > remaining:
                low = middle + 1
            else:
                high = middle
        return low

    async def _next(self, seq: int) -> tuple[int, bytes]:
        found = await self._js.get_msg(self._stream, seq, self._subject, direct=True, next=True)
        return found.seq or 0, found.data or b""

    async def _count_from(self, seq: int) -> int:
        config = ConsumerConfig(
            deliver_policy=DeliverPolicy.BY_START_SEQUENCE,
            opt_start_seq=seq,
            filter_subject=self._subject,
            ack_policy=AckPolicy.EXPLICIT,
            inactive_threshold=ABANDONED_SECONDS,
            mem_storage=True,
        )
        consumer = await self._js.add_consumer(self._stream, config)
        await self._js.delete_consumer(self._stream, consumer.name)
        return consumer.num_pending or 0
