"""Requests and their replies, on the bare connection: a reader waits for each of these."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.errors import Error as NatsError
from nats.errors import NoRespondersError
from opentelemetry import trace
from opentelemetry.propagate import extract, inject

from buddy_shared.errors import TooLargeError, UnavailableError

tracer = trace.get_tracer(__name__)

AT_ONCE = 64
HEADER_BYTES = 20_000

Responder = Callable[[bytes], Awaitable[bytes]]


class Exchange:
    """A service's replicas share its requests. Each works on `AT_ONCE` of one kind at most."""

    _connection: Client

    def __init__(self, service: str) -> None:
        self._service = service
        self._responders: dict[str, Responder] = {}
        self._subscriptions: list[Subscription] = []
        self._working: set[asyncio.Task[None]] = set()

    @property
    def room(self) -> int:
        """The bytes that a message may have. The broker hangs up on a client that sends more."""
        return self._connection.max_payload - HEADER_BYTES

    def on(self, subject: str, respond: Responder) -> None:
        self._responders[subject] = respond

    def connect(self, connection: Client) -> None:
        """From now on it can ask."""
        self._connection = connection

    async def open(self) -> None:
        """From now on it answers."""
        for subject, respond in self._responders.items():
            take = partial(self._take, respond, asyncio.Semaphore(AT_ONCE))
            self._subscriptions.append(
                await self._connection.subscribe(subject, queue=self._service, cb=take)
            )

    async def close(self, seconds: float) -> None:
        """Take no more requests, and give those that have come some time to end."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                for subscription in self._subscriptions if self._connection.is_connected else ():
                    with suppress(NatsError):
                        await subscription.drain()  # type: ignore[no-untyped-call]
                await asyncio.gather(*self._working, return_exceptions=True)
        for task in self._working:
            task.cancel()

    async def ask(self, service: str, subject: str, body: bytes, seconds: float) -> bytes:
        if not self._connection.is_connected:
            raise UnavailableError("The broker is not running. Try again in a moment.")
        if len(body) > self.room:
            raise TooLargeError("The request is over 1 MB. Send less, or upload it as a file.")
        headers: dict[str, str] = {}
        inject(headers)
        try:
            reply = await self._connection.request(subject, body, seconds, headers=headers or None)
        except (NatsError, TimeoutError) as error:
            fault = "is not running" if isinstance(error, NoRespondersError) else "did not answer"
            raise UnavailableError(
                f"The {service} service {fault}. Try again in a moment, or run `buddy doctor`."
            ) from error
        return reply.data

    async def _take(self, respond: Responder, slots: asyncio.Semaphore, message: Msg) -> None:
        await slots.acquire()
        task = asyncio.create_task(self._reply(respond, message))
        self._working.add(task)
        task.add_done_callback(self._working.discard)
        task.add_done_callback(lambda _: slots.release())

    async def _reply(self, respond: Responder, message: Msg) -> None:
        caller = extract(message.headers or {})
        with tracer.start_as_current_span(message.subject, caller, trace.SpanKind.SERVER):
            reply = await respond(message.data)
        # If the broker is away, the caller's time-out tells of it.
        with suppress(NatsError):
            await self._connection.publish(message.reply, reply)
