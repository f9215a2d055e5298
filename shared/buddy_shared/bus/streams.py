"""Keeps the broker's streams and consumers as declared, whatever became of its store."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Protocol

from nats.aio.client import Client
from nats.errors import Error as NatsError
from nats.js import JetStreamContext
from nats.js.errors import NotFoundError

from buddy_shared.bus import topology
from buddy_shared.bus.faults import broker_faults
from buddy_shared.bus.topology import EVENTS, Consumer
from buddy_shared.outbox import Letter, Receipt
from buddy_shared.settings import Settings

DECLARE_ATTEMPTS = 5
NAMES_SECONDS = 1.5
MESSAGE_ID = "Nats-Msg-Id"

Store = Callable[[str, bytes, dict[str, str]], Awaitable[int]]


class Bucket(Protocol):
    async def open(self, js: JetStreamContext, replicas: int) -> None: ...


class Streams:
    _connection: Client
    _js: JetStreamContext

    def __init__(
        self,
        consumers: tuple[Consumer, ...],
        buckets: Sequence[Bucket],
        store: Store,
        settings: Settings,
    ) -> None:
        self._consumers = consumers
        self._buckets = buckets
        self._store = store
        self._settings = settings

    @property
    def reconnections(self) -> int:
        return int(self._connection.stats["reconnects"])

    async def open(self, connection: Client, js: JetStreamContext) -> None:
        self._connection, self._js = connection, js
        with broker_faults():
            await self._declare()

    async def mend(self) -> None:
        """A worker whose consumer is gone looks alive, and never hears of anything again."""
        with broker_faults():
            subject = f"$JS.API.CONSUMER.NAMES.{EVENTS}"
            reply = await self._connection.request(subject, timeout=NAMES_SECONDS)
            found = json.loads(reply.data).get("consumers") or ()
            if not {each.name for each in self._consumers}.issubset(found):
                await self._declare()

    async def trim(self) -> None:
        # The events of a consumer that is gone would look handled.
        await self.mend()
        with broker_faults():
            await topology.trim(self._js)

    async def send(self, letter: Letter) -> Receipt:
        place = await self._store(letter.subject, letter.body, {MESSAGE_ID: letter.id})
        return Receipt(letter=letter.id, place=place)

    async def has_lost(self, receipt: Receipt) -> bool:
        """Tell whether the stream was made anew, or has gone back to an earlier state."""
        await self.mend()
        with broker_faults():
            consumers = await self._js.consumers_info(EVENTS)
            stream = await self._js.stream_info(EVENTS)
            reached = [each.delivered.stream_seq for each in consumers if each.delivered]
            if stream.state.last_seq < max(receipt.place, *reached, 0):
                return True
            try:
                found = await self._js.get_msg(EVENTS, receipt.place)
            except NotFoundError:
                # It was trimmed, from this stream or from one that has since taken its place.
                return bool(stream.created and stream.created > receipt.at)
            return (found.headers or {}).get(MESSAGE_ID) != receipt.letter

    async def redeliver(self) -> None:
        """A consumer that is ahead of its stream would pass new events by."""
        with broker_faults():
            for consumer in self._consumers:
                with suppress(NotFoundError):
                    await self._js.delete_consumer(EVENTS, consumer.name)
            await self._declare()

    async def _declare(self) -> None:
        ack_wait, replicas = self._settings.ack_wait_seconds, self._settings.nats_replicas
        # Services start together, and the broker may refuse one of two equal declarations.
        for attempt in range(1, DECLARE_ATTEMPTS + 1):
            try:
                # The consumers come last, so that with them all else is known to be there.
                for bucket in self._buckets:
                    await bucket.open(self._js, replicas)
                await topology.declare(self._js, self._consumers, ack_wait, replicas)
            except NatsError:
                if attempt == DECLARE_ATTEMPTS:
                    raise
                await asyncio.sleep(attempt / 10)
            else:
                return
