"""Bodies too large for a message, in the NATS Object Store."""

import io
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from typing import IO, Any, TypeVar

from nats.js import JetStreamContext, errors
from nats.js.api import ObjectStoreConfig
from nats.js.object_store import OBJ_STREAM_TEMPLATE, ObjectStore

from buddy_shared.bus import storing
from buddy_shared.bus.faults import broker_faults
from buddy_shared.bus.slices import Chunks
from buddy_shared.bus.topology import replicate
from buddy_shared.contracts.base import Model
from buddy_shared.errors import NotFoundError, UnavailableError

M = TypeVar("M", bound=Model)

LISTING_PAUSE_SECONDS = 2


@dataclass(frozen=True)
class Blob:
    name: str
    written_at: datetime


class Blobs:
    """One bucket. With no `keep_seconds`, its blobs stay until they are deleted."""

    _js: JetStreamContext
    _store: ObjectStore

    def __init__(self, bucket: str, keep_seconds: float = 0) -> None:
        self._bucket = bucket
        self._config = ObjectStoreConfig(ttl=keep_seconds)

    async def open(self, js: JetStreamContext, replicas: int = 1) -> None:
        self._js = js
        if await replicate(js, OBJ_STREAM_TEMPLATE.format(bucket=self._bucket), replicas):
            self._store = await js.object_store(self._bucket)
        else:
            config = self._config.evolve(replicas=replicas)
            self._store = await js.create_object_store(self._bucket, config)

    async def put(self, name: str, body: bytes | IO[bytes]) -> None:
        file = io.BytesIO(body) if isinstance(body, bytes) else body
        with broker_faults():
            await storing.store(self._js, self._bucket, name, file)

    async def clear_leftovers(self) -> None:
        with broker_faults():
            await storing.clear_leftovers(self._js, self._bucket)

    async def require(self, name: str) -> None:
        """Raise NotFoundError unless the blob is there."""
        with broker_faults(), _if_missing():
            await self._store.get_info(name)

    async def has(self, name: str) -> bool:
        try:
            await self.require(name)
        except NotFoundError:
            return False
        return True

    async def size(self, name: str) -> int:
        with broker_faults(), _if_missing():
            return (await self._store.get_info(name)).size or 0

    async def read_slice(self, name: str, start: int, end: int) -> AsyncIterator[bytes]:
        """Yield the bytes from `start` up to `end`, reading no more than the caller takes."""
        with broker_faults(), _if_missing():
            info = await self._store.get_info(name)
            async for piece in Chunks(self._js, info).between(start, min(end, info.size or 0)):
                yield piece

    async def read_into(self, name: str, file: IO[bytes]) -> None:
        with broker_faults(), _if_missing():
            info = await self._store.get_info(name)
            try:
                await storing.fetch(self._js, info, file)
            except errors.DigestMismatchError as error:
                raise NotFoundError(
                    "The stored file is damaged. Delete it and add it again."
                ) from error
            except errors.NotFoundError as error:
                await self._store.get_info(name)
                raise UnavailableError("The broker lacks part of a stored file.") from error

    async def read(self, name: str) -> bytes:
        buffer = io.BytesIO()
        await self.read_into(name, buffer)
        return buffer.getvalue()

    async def save(self, name: str, value: Model) -> None:
        """Write once: repeated work must not replace a blob that someone is reading."""
        if not await self.has(name):
            await self.put(name, value.model_dump_json().encode())

    async def load(self, name: str, model: type[M]) -> M:
        return model.model_validate_json(await self.read(name))

    async def delete(self, name: str) -> None:
        with broker_faults(), suppress(errors.NotFoundError):
            await self._store.delete(name)

    async def all(self) -> list[Blob]:
        """One that is written or deleted meanwhile may or may not be listed."""
        found = []
        with broker_faults():
            watcher: Any = await self._store.watch(ignore_deletes=True)
            try:
                # If the last blob goes during the listing, nats-py never says that it has ended.
                with suppress(TimeoutError):
                    while info := await watcher.updates(LISTING_PAUSE_SECONDS):
                        found.append(info)
            finally:
                await watcher.stop()
        return [Blob(each.name, datetime.fromisoformat(str(each.mtime))) for each in found]


@contextmanager
def _if_missing() -> Iterator[None]:
    try:
        yield
    except errors.NotFoundError as error:
        raise NotFoundError("The stored file is missing. Add it again.") from error
