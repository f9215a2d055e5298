"""Results that are worked out once, and work that waits for a quiet moment."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

import structlog
from cachetools import LRUCache

from buddy_shared.contracts.ingest import ListDocuments
from buddy_shared.errors import UnavailableError
from buddy_shared.peers import Peers

log = structlog.get_logger()

T = TypeVar("T")

MAX_KEPT = 16


class Keeper(Generic[T]):
    """Those who ask for one key share one computation. Its result stays if it is `worth` it."""

    def __init__(self, worth: Callable[[T], bool] = lambda _: True) -> None:
        self._worth = worth
        self._work: LRUCache[Hashable, asyncio.Future[T]] = LRUCache(MAX_KEPT)

    async def get(self, key: Hashable, make: Callable[[], Awaitable[T]]) -> T:
        def review(done: asyncio.Future[T]) -> None:
            if done.cancelled() or done.exception() or not self._worth(done.result()):
                self._work.pop(key, None)

        if key not in self._work:
            self._work[key] = asyncio.ensure_future(make())
            self._work[key].add_done_callback(review)
        # One caller who gives up must not cancel it for the others.
        return await asyncio.shield(self._work[key])


class WhenQuiet:
    """Works on a space once it has been left alone for a while, and on one space at a time.

    It also waits for the space's files to be ready, as their embedding needs the same cores.
    """

    def __init__(self, work: Callable[[str], Awaitable[None]], peers: Peers) -> None:
        self._work = work
        self._peers = peers
        self._waiting: dict[str, asyncio.Task[None]] = {}
        self._turn = asyncio.Lock()

    def stirred(self, space: str, seconds: float) -> None:
        if earlier := self._waiting.get(space):
            earlier.cancel()
        self._waiting[space] = asyncio.create_task(self._after(space, seconds))

    async def aclose(self) -> None:
        for task in self._waiting.values():
            task.cancel()
        await asyncio.gather(*self._waiting.values(), return_exceptions=True)

    async def _after(self, space: str, seconds: float) -> None:
        try:
            await asyncio.sleep(seconds)
            while await self._is_ingesting(space):  # noqa: ASYNC110 - no event says "ready"
                await asyncio.sleep(seconds)
            async with self._turn:
                await self._work(space)
        except Exception:
            log.exception("working ahead failed")
        if self._waiting.get(space) is asyncio.current_task():
            del self._waiting[space]

    async def _is_ingesting(self, space: str) -> bool:
        try:
            listed = await self._peers.ask(ListDocuments(space=space))
        except UnavailableError:
            return False
        return any(each.status == "processing" and not each.held_up for each in listed.documents)
