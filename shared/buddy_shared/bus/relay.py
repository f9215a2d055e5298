"""Carries an outbox's letters to the broker, in order, and notices if it has lost any."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

import structlog
from opentelemetry import context
from opentelemetry.propagate import extract

from buddy_shared.bus.chores import Chore
from buddy_shared.outbox import Letter, Outbox, Receipt

log = structlog.get_logger()

# With no letters to send, it looks this often whether the broker has been away.
LOOK_SECONDS = 5
# Longer than a broker takes to restart.
OVERDUE_SECONDS = 30
NOT_STORING = (
    "The broker is storing nothing, so new work waits. If its disk is or was full, free some room "
    "and restart it. See the broker's log."
)


class Post(Protocol):
    @property
    def reconnections(self) -> int: ...

    async def send(self, letter: Letter) -> Receipt: ...

    async def has_lost(self, receipt: Receipt) -> bool: ...

    async def redeliver(self) -> None:
        """Have every consumer begin again, with the oldest event that is left."""


class Relay:
    """`retell` puts in the outbox all that the other services may have missed."""

    def __init__(self, outbox: Outbox, post: Post, retell: Chore | None = None) -> None:
        self._outbox = outbox
        self._post = post
        self._retell = retell
        self._checked: int | None = None
        self._sending_since: float | None = None

    def warnings(self) -> list[str]:
        since = self._sending_since
        return [NOT_STORING] if since and time.monotonic() - since > OVERDUE_SECONDS else []

    async def carry(self) -> None:
        """Send one batch. After a fault it stays, and the broker knows a repeat by its id."""
        await self._check()
        receipt, letters = None, await self._next_letters()
        await self._check()
        if not letters:  # Another replica may have sent them.
            self._sending_since = None
        for letter in letters:
            token = context.attach(extract(letter.trace))
            self._sending_since = self._sending_since or time.monotonic()
            try:
                receipt = await self._post.send(letter)
                self._sending_since = None
            finally:
                context.detach(token)
        # A broker that went away in the middle may have lost the first part of the batch.
        if receipt and self._checked == self._post.reconnections:
            await self._outbox.mark_sent(letters, receipt)

    async def _next_letters(self) -> Sequence[Letter]:
        with suppress(TimeoutError):
            async with asyncio.timeout(LOOK_SECONDS):
                return await self._outbox.next_letters()
        return []

    async def _check(self) -> None:
        if (now := self._post.reconnections) == self._checked:
            return
        if (receipt := await self._outbox.receipt()) and await self._post.has_lost(receipt):
            log.warning("the broker has lost events")
            await self._post.redeliver()
            if self._retell:
                await self._retell()
        self._checked = now
