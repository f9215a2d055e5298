"""A waiting reader goes ahead of background work, whichever service is doing it."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import TypeVar
from uuid import uuid4

from buddy_shared.bus.notices import Notices
from buddy_shared.contracts.base import Model

T = TypeVar("T")

TOPIC = "model.floor"
# A claim lapses unless it is renewed, so one whose service has died holds nobody up for long.
RENEW_SECONDS = 1
LEASE_SECONDS = 3
# A long job that gave way every time would never end while someone chats.
MAX_INTERRUPTIONS = 3


class Claim(Model):
    id: str
    seconds: float


class Floor:
    """With `interrupts`, as for a server with one slot, work under way is dropped and redone."""

    def __init__(self, notices: Notices, *, interrupts: bool) -> None:
        self._notices = notices
        self._interruptions = MAX_INTERRUPTIONS if interrupts else 0
        self._until: dict[str, float] = {}
        self._changed = asyncio.Event()
        notices.on(TOPIC, Claim, self._hear)

    @asynccontextmanager
    async def claimed(self) -> AsyncIterator[None]:
        async def renew() -> None:
            while True:
                await self._notices.send(TOPIC, Claim(id=name, seconds=LEASE_SECONDS))
                await asyncio.sleep(RENEW_SECONDS)

        name = uuid4().hex
        renewing = asyncio.create_task(renew())
        try:
            yield
        finally:
            renewing.cancel()
            await self._notices.send(TOPIC, Claim(id=name, seconds=0))

    async def behind(self, work: Callable[[], Coroutine[None, None, T]]) -> T:
        for _ in range(self._interruptions):
            await self._wait_for(claimed=False)
            working = asyncio.create_task(work())
            claim = asyncio.create_task(self._wait_for(claimed=True))
            try:
                await asyncio.wait((working, claim), return_when=asyncio.FIRST_COMPLETED)
                if working.done():
                    return working.result()
            finally:
                working.cancel()
                claim.cancel()
        await self._wait_for(claimed=False)
        return await work()

    def _hear(self, claim: Claim) -> None:
        now = time.monotonic()
        heard = self._until | {claim.id: now + claim.seconds}
        self._until = {name: end for name, end in heard.items() if end > now}
        self._changed.set()

    async def _wait_for(self, *, claimed: bool) -> None:
        while any(end > time.monotonic() for end in self._until.values()) != claimed:
            self._changed.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), LEASE_SECONDS)
