"""One service's connection to all the others."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Self, TypeVar

import structlog
from faststream import AckPolicy
from faststream.nats import JStream, NatsBroker, PullSub
from faststream.nats.opentelemetry import NatsTelemetryMiddleware
from nats.aio.msg import Msg
from nats.errors import Error as NatsError
from nats.js import JetStreamContext

from buddy_shared.bus import topology
from buddy_shared.bus.blobs import Blobs
from buddy_shared.bus.census import Census
from buddy_shared.bus.chores import OUTAGES, Chore, repeat
from buddy_shared.bus.dead_letters import DeadLetters
from buddy_shared.bus.delivery import Delivery
from buddy_shared.bus.exchange import Exchange
from buddy_shared.bus.faults import broker_faults
from buddy_shared.bus.leases import Leases
from buddy_shared.bus.notices import Notices
from buddy_shared.bus.relay import NOT_STORING, Relay
from buddy_shared.bus.replies import seal, unseal
from buddy_shared.bus.streams import Streams
from buddy_shared.contracts.base import Event, Model, Request
from buddy_shared.contracts.health import Pulse
from buddy_shared.contracts.ingest import Stage
from buddy_shared.disk import MEGABYTE, disk_full, free_bytes
from buddy_shared.errors import UnavailableError
from buddy_shared.outbox import Outbox
from buddy_shared.settings import Settings

log = structlog.get_logger()

E = TypeVar("E", bound=Event)
M = TypeVar("M", bound=Model)
R = TypeVar("R", bound=Request[Any])

CONNECT_SECONDS = 30
PUBLISH_SECONDS = 10  # FastStream's own half second is shorter than a slow disk's sync.
# An empty queue is asked again this often, which is most of what an idle Buddy does. It is also
# how long work can wait after the broker has restarted.
PULL_SECONDS = 10
PULSE_SECONDS = 2
STOP_SECONDS = 3
OVERFLOW_SECONDS = 300
LONGEST_PAUSE_SECONDS = 30


class Bus:
    """Register handlers, then run it with `async with`."""

    def __init__(
        self,
        service: str,
        settings: Settings,
        *,
        warnings: Callable[[], list[str]] = list,
        consumers: tuple[topology.Consumer, ...] = topology.CONSUMERS,
    ) -> None:
        self.blobs = Blobs(topology.BLOBS)
        self.leases = Leases()
        self.notices = Notices()
        self.census = Census(service, self.notices, lambda: self._js)
        self.given_up = DeadLetters(lambda: self._js, consumers, self._store, self.ask)
        self._exchange = Exchange(service)
        self._overflow = Blobs(topology.LARGE_REPLIES, OVERFLOW_SECONDS)
        buckets = (self.blobs, self._overflow, self.leases)
        self._streams = Streams(consumers, buckets, self._store, settings)
        self._warners = [warnings]
        self._service = service
        self._settings = settings
        self._consumers = consumers
        self._jobs: list[Callable[[], Coroutine[None, None, None]]] = []
        self._tasks: list[asyncio.Task[None]] = []
        self._broker = NatsBroker(
            [each.strip() for each in settings.nats_url.split(",")],
            name=f"buddy-{service}",
            max_reconnect_attempts=-1,
            reconnect_time_wait=1,
            graceful_timeout=STOP_SECONDS,
            error_cb=_log_connection_error,
            logger=logging.getLogger("buddy.faststream"),
            log_level=logging.DEBUG,
            middlewares=[NatsTelemetryMiddleware()],
            decoder=_undecoded,
            apply_types=False,
        )
        self._reply_on(_pulse_subject(service), Model, self._pulse)

    def consume(
        self,
        event_type: type[E],
        handle: Callable[[E], Awaitable[None]],
        *,
        stage: Stage | None = None,
        lane: str | None = None,
        at_once: int = 1,
    ) -> None:
        """Handle an event at least once. It is acknowledged when `handle` returns."""
        consumer = topology.Consumer(self._service, event_type, stage, lane)
        if consumer not in self._consumers:
            raise LookupError(f"{consumer.name} is not declared in the topology.")
        delivery = Delivery(
            consumer, event_type, handle, self.publish, lambda: self._js, self._settings
        )
        self.warn(delivery.warnings)
        # One puller for each slot: FastStream's `max_workers` would prefetch messages that
        # nobody sends heartbeats for, and they would run twice.
        for _ in range(at_once):
            self._broker.subscriber(
                consumer.subject,
                stream=JStream(topology.EVENTS, declare=False),
                durable=consumer.name,
                pull_sub=PullSub(batch_size=1, timeout=PULL_SECONDS),
                ack_policy=AckPolicy.MANUAL,
                no_reply=True,
            )(_as_function(delivery.receive))

    def answer(self, request_type: type[R], handle: Callable[[R], Awaitable[Model]]) -> None:
        self._reply_on(request_type.subject(), request_type, handle)

    def relay(self, outbox: Outbox, retell: Chore | None = None) -> None:
        """Publish an outbox's events. `retell` is called if the broker has lost some."""
        relay = Relay(outbox, self._streams, retell)
        self.every(0, relay.carry)
        self.warn(relay.warnings)

    def every(self, seconds: float, chore: Chore) -> None:
        """Do a chore when the bus starts, and again at intervals."""
        after_a_fault = min(seconds or self._settings.retry_seconds, LONGEST_PAUSE_SECONDS)
        self._jobs.append(lambda: repeat(chore, seconds, after_a_fault=after_a_fault))

    def warn(self, warnings: Callable[[], list[str]]) -> None:
        """Add to what each health check is told."""
        self._warners.append(warnings)

    async def publish(self, event: Event, lane: str | None = None) -> None:
        """Return once the broker has stored the event. Sources of truth use an outbox instead."""
        subject = topology.subject(type(event), lane)
        await self._store(subject, event.model_dump_json().encode(), {})

    async def ask(self, request: Request[M], *, longer_by: float = 0) -> M:
        body, seconds = request.model_dump_json().encode(), request.timeout + longer_by
        sealed = await self._exchange.ask(request.service(), request.subject(), body, seconds)
        return await unseal(sealed, request.reply_type(), self._overflow)

    async def pulse(self, service: str) -> Pulse:
        sealed = await self._exchange.ask(service, _pulse_subject(service), b"{}", PULSE_SECONDS)
        return await unseal(sealed, Pulse, self._overflow)

    async def trim(self) -> None:
        await self._streams.trim()

    async def dead_letters(self) -> int:
        with broker_faults():
            return (await self._js.stream_info(topology.DEAD_LETTERS)).state.messages

    async def __aenter__(self) -> Self:
        try:
            self._connection = await asyncio.wait_for(self._broker.connect(), CONNECT_SECONDS)
        except TimeoutError as error:
            raise UnavailableError(
                "The broker does not answer, or refuses the password. Check BUDDY_NATS_URL."
            ) from error
        self._js: JetStreamContext = self._connection.jetstream(timeout=PUBLISH_SECONDS)
        self._exchange.connect(self._connection)
        await self._streams.open(self._connection, self._js)
        await self.notices.open(self._connection)
        with broker_faults():
            await self._broker.start()
            await self._exchange.open()
        self._tasks = [asyncio.create_task(job()) for job in self._jobs]
        log.info("started")
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._exchange.close(STOP_SECONDS)
        try:
            await self._broker.stop()
        except NatsError:  # It is away, so there is nobody to take leave of.
            await self._connection.close()

    async def _pulse(self, _: Model) -> Pulse:
        warnings = [warning for warner in self._warners for warning in warner()]
        try:
            await self._streams.mend()
        except OUTAGES:
            warnings.append(NOT_STORING)
        return Pulse(warnings=warnings)

    def _reply_on(
        self, subject: str, asked: type[M], handle: Callable[[M], Awaitable[Model]]
    ) -> None:
        exchange = self._exchange
        exchange.on(subject, lambda body: seal(body, asked, handle, exchange.room, self._overflow))

    async def _store(self, subject: str, body: bytes, headers: dict[str, str]) -> int:
        # The broker mostly shares this disk. Version 2.14 meets a full disk with silence.
        if free_bytes(self._settings.data) < len(body) + MEGABYTE:
            raise disk_full()
        with broker_faults():
            stored = await self._broker.publish(
                body, subject, stream=topology.EVENTS, headers=headers, timeout=PUBLISH_SECONDS
            )
        return stored.seq


def _pulse_subject(service: str) -> str:
    return f"request.{service}.pulse.v1"


def _as_function(receive: Callable[[Msg], Awaitable[None]]) -> Callable[[Msg], Awaitable[None]]:
    async def subscriber(message: Msg) -> None:
        await receive(message)

    return subscriber


async def _undecoded(message: Any) -> Msg:
    """Hand subscribers the raw message, so that a malformed one reaches our own error handling."""
    raw: Msg = message.raw_message
    return raw


async def _log_connection_error(error: Exception) -> None:
    log.warning("broker connection", error=repr(error))
