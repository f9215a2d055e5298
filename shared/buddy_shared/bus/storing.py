"""Writes and reads a whole blob, and clears away what unfinished writes and deletes have left.

The Object Store's own client removes a blob's chunks if the last write, its description, goes
unanswered. A broker that is killed may have stored it all the same, and the blob is then hollow.
And its reader waits for ever on a blob that is deleted under it, and leaves a consumer behind.
"""

import asyncio
import base64
import hashlib
import json
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import IO
from uuid import uuid4

from nats.errors import Error as NatsError
from nats.js import JetStreamContext
from nats.js import object_store as layout
from nats.js.api import Header, ObjectInfo, ObjectMetaOptions
from nats.js.errors import DigestMismatchError, NotFoundError
from nats.js.kv import MSG_ROLLUP_SUBJECT

CHUNK_BYTES = layout.OBJ_DEFAULT_CHUNK_SIZE
LAG_SECONDS = 0.2
# A write that has stood still this long has lost its writer.
ABANDONED_AFTER = timedelta(minutes=10)


async def store(js: JetStreamContext, bucket: str, name: str, body: IO[bytes]) -> None:
    """The chunks of a blob that this replaces are left to `clear_leftovers`."""
    nuid, digest, size, chunks = uuid4().hex, hashlib.sha256(), 0, 0
    try:
        while chunk := await asyncio.to_thread(body.read, CHUNK_BYTES):
            await js.publish(_chunk_subject(bucket, nuid), chunk)
            digest.update(chunk)
            size, chunks = size + len(chunk), chunks + 1
    except Exception:
        with suppress(NatsError, TimeoutError):
            await js.purge_stream(_stream(bucket), subject=_chunk_subject(bucket, nuid))
        raise
    info = ObjectInfo(
        name=name,
        bucket=bucket,
        nuid=nuid,
        size=size,
        chunks=chunks,
        mtime=datetime.now(UTC).isoformat(),
        digest=_described(digest.digest()),
        options=ObjectMetaOptions(max_chunk_size=CHUNK_BYTES),
    )
    await js.publish(
        layout.OBJ_META_PRE_TEMPLATE.format(bucket=bucket, obj=_encoded(name.encode())),
        json.dumps(info.as_dict()).encode(),
        headers={Header.ROLLUP: MSG_ROLLUP_SUBJECT},
    )


async def fetch(js: JetStreamContext, info: ObjectInfo, into: IO[bytes]) -> None:
    """Raise `NotFoundError` if a chunk is missing, and `DigestMismatchError` if one is damaged."""
    subject, digest, seq = _chunk_subject(info.bucket, info.nuid), hashlib.sha256(), 0
    for _ in range(info.chunks or 0):
        try:
            chunk = await js.get_msg(_stream(info.bucket), seq + 1, subject, direct=True, next=True)
        except NotFoundError:
            # In a cluster, the node that answered may be a moment behind.
            await asyncio.sleep(LAG_SECONDS)
            chunk = await js.get_msg(_stream(info.bucket), seq + 1, subject, direct=True, next=True)
        seq = chunk.seq or 0
        digest.update(chunk.data or b"")
        await asyncio.to_thread(into.write, chunk.data or b"")
    if _described(digest.digest()) != info.digest:
        raise DigestMismatchError


async def clear_leftovers(
    js: JetStreamContext, bucket: str, abandoned_after: timedelta = ABANDONED_AFTER
) -> None:
    """Remove the chunks that belong to no blob, and the notes that mark deleted blobs."""
    stream, begun = _stream(bucket), datetime.now(UTC)
    state = (await js.stream_info(stream, subjects_filter=">")).state
    subjects = state.subjects or {}
    chunked = {each for each in subjects if each.startswith(_chunk_subject(bucket, ""))}
    # A very long list is cut short. The chunks of a blob that it lacks would look abandoned.
    unowned = set(chunked) if sum(subjects.values()) == state.messages else set()
    for subject in subjects.keys() - chunked:
        with suppress(NotFoundError):
            last = await js.get_last_msg(stream, subject)
            info = json.loads(last.data or b"")
            unowned.discard(its_chunks := _chunk_subject(bucket, info["nuid"]))
            if info.get("deleted"):
                if its_chunks in chunked:
                    await js.purge_stream(stream, subject=its_chunks)
                # Only up to the note, since the name may have been taken again.
                await js.purge_stream(stream, subject=subject, seq=(last.seq or 0) + 1)
    for subject in unowned:
        with suppress(NotFoundError):
            written = (await js.get_last_msg(stream, subject)).time
            if written and begun - written >= abandoned_after:
                await js.purge_stream(stream, subject=subject)


def _stream(bucket: str) -> str:
    return layout.OBJ_STREAM_TEMPLATE.format(bucket=bucket)


def _chunk_subject(bucket: str, nuid: str) -> str:
    return layout.OBJ_CHUNKS_PRE_TEMPLATE.format(bucket=bucket, obj=nuid)


def _described(digest: bytes) -> str:
    return layout.OBJ_DIGEST_TEMPLATE.format(digest=_encoded(digest))


def _encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode()
