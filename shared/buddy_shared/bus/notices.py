"""Passing news between services. Nothing is stored: whoever is not listening misses it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.errors import Error as NatsError

from buddy_shared.bus.faults import broker_faults
from buddy_shared.contracts.base import Model

M = TypeVar("M", bound=Model)


class Notices:
    _connection: Client

    def __init__(self) -> None:
        self._standing: list[tuple[str, Callable[[bytes], None]]] = []

    def on(self, topic: str, kind: type[M], hear: Callable[[M], None]) -> None:
        """Listen for as long as the bus runs. Call this before it starts."""
        self._standing.append((topic, lambda body: hear(kind.model_validate_json(body))))

    async def open(self, connection: Client) -> None:
        self._connection = connection
        for topic, hear in self._standing:
            await self._subscribe(topic, hear)

    @asynccontextmanager
    async def listening(
        self, topic: str, kind: type[M], hear: Callable[[M], None]
    ) -> AsyncIterator[None]:
        with broker_faults():
            listener = await self._subscribe(topic, lambda b: hear(kind.model_validate_json(b)))
        try:
            yield
        finally:
            with suppress(NatsError):
                await listener.unsubscribe()

    async def send(self, topic: str, notice: Model) -> None:
        with suppress(NatsError):
            await self._connection.publish(_subject(topic), notice.model_dump_json().encode())

    @asynccontextmanager
    async def sending(self, topic: str | None) -> AsyncIterator[Callable[[Model], None]]:
        """Give a function that sends without waiting, in order, and leaves out repeats."""

        async def pump() -> None:
            last = None
            while True:
                if (notice := await queue.get()) != last and topic:
                    await self.send(topic, last := notice)

        queue: asyncio.Queue[Model] = asyncio.Queue()
        pumping = asyncio.create_task(pump())
        try:
            yield queue.put_nowait
        finally:
            pumping.cancel()

    async def _subscribe(self, topic: str, hear: Callable[[bytes], None]) -> Subscription:
        async def receive(message: Msg) -> None:
            hear(message.data)

        return await self._connection.subscribe(_subject(topic), cb=receive)


def _subject(topic: str) -> str:
    return f"notice.{topic}.v1"
