"""Locks that hold across replicas, and that a dead replica does not keep."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Literal
from uuid import uuid4

from buddy_chat.store.redis.server import Server
from buddy_shared.errors import UnavailableError
from buddy_shared.turns import Turns

LEASE_SECONDS = 4
RENEWALS_PER_LEASE = 4
WAIT_SECONDS = 30
FIRST_PAUSE_SECONDS = 0.002
LONGEST_PAUSE_SECONDS = 0.05
RELEASE_SECONDS = 1


class Leases:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._turns = Turns()
        self._held: dict[str, tuple[str, asyncio.Task[object] | None]] = {}

    def of_this_task(self) -> dict[str, str]:
        """Map each lease to its holder. A commit shows them, and is refused if one was lost."""
        task = asyncio.current_task()
        return {name: holder for name, (holder, taker) in self._held.items() if taker is task}

    @asynccontextmanager
    async def holding(self, name: str) -> AsyncIterator[None]:
        holder = uuid4().hex
        async with AsyncExitStack() as stack:
            try:
                async with asyncio.timeout(WAIT_SECONDS):
                    # This replica's tasks queue in order, and only the first of them asks Redis.
                    await stack.enter_async_context(self._turns.at(name))
                    stack.push_async_callback(self._release, name, holder)
                    await self._take(name, holder)
            except TimeoutError:
                raise UnavailableError(
                    "The journal in Redis is busy with another change. Try again in a moment."
                ) from None
            stack.callback(asyncio.create_task(self._renew(name, holder)).cancel)
            self._held[name] = (holder, asyncio.current_task())
            stack.callback(self._held.pop, name)
            yield

    async def _take(self, name: str, holder: str) -> None:
        pause = FIRST_PAUSE_SECONDS
        while not await self._step("take", name, holder):
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    async def _renew(self, name: str, holder: str) -> None:
        while True:
            await asyncio.sleep(LEASE_SECONDS / RENEWALS_PER_LEASE)
            with suppress(UnavailableError):
                if not await self._step("renew", name, holder):
                    return

    async def _release(self, name: str, holder: str) -> None:
        # If this fails, the lease lapses.
        with suppress(UnavailableError, TimeoutError):
            async with asyncio.timeout(RELEASE_SECONDS):
                await self._step("release", name, holder)

    async def _step(
        self, step: Literal["take", "renew", "release"], name: str, holder: str
    ) -> bool:
        length = round(LEASE_SECONDS * 1000)
        return bool(
            await self._server.run(
                "lease", step=step, name=name, holder=holder, milliseconds=length
            )
        )
