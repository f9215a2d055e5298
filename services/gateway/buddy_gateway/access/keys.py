"""What this replica knows of the tokens, which ingest keeps."""

import asyncio
import time
from collections.abc import Callable

from buddy_shared.contracts.access import CheckToken, Revoked, Token
from buddy_shared.errors import UnauthorizedError, UnavailableError
from buddy_shared.peers import Peers

# A revocation comes as a notice. This bounds the harm if that is lost.
FRESH_SECONDS = 2
# While ingest is away nothing can be revoked, so its restart need not lock everyone out.
GRACE_SECONDS = 300
MAX_REFUSED = 10_000


class Keys:
    def __init__(self, peers: Peers, clock: Callable[[], float] = time.monotonic) -> None:
        self._peers = peers
        self._clock = clock
        self._good: dict[str, tuple[Token, float]] = {}
        # Buddy makes each token itself, so one that was refused will never be good.
        self._refused: dict[str, None] = {}
        self._checks: dict[str, asyncio.Task[None]] = {}

    def has_met(self, digest: str) -> bool:
        return digest in self._good or digest in self._refused

    async def token(self, digest: str) -> Token | None:
        if digest not in self._refused and not self._is_within(digest, FRESH_SECONDS):
            try:
                await asyncio.shield(self._checking(digest))
            except UnavailableError:
                if not self._is_within(digest, GRACE_SECONDS):
                    raise
        return self._good[digest][0] if digest in self._good else None

    def refuse(self, notice: Revoked) -> None:
        self._good.pop(notice.digest, None)
        self._refused[notice.digest] = None
        if len(self._refused) > MAX_REFUSED:
            del self._refused[next(iter(self._refused))]

    def _is_within(self, digest: str, seconds: float) -> bool:
        return digest in self._good and self._clock() - self._good[digest][1] < seconds

    def _checking(self, digest: str) -> asyncio.Task[None]:
        """Requests that come together share one check."""

        def finished(check: asyncio.Task[None]) -> None:
            del self._checks[digest]
            if not check.cancelled():
                check.exception()  # All who waited for it may have left.

        if digest not in self._checks:
            self._checks[digest] = asyncio.create_task(self._check(digest))
            self._checks[digest].add_done_callback(finished)
        return self._checks[digest]

    async def _check(self, digest: str) -> None:
        asked_at = self._clock()
        try:
            token = await self._peers.ask(CheckToken(digest=digest))
        except UnauthorizedError:
            self.refuse(Revoked(digest=digest))
        else:
            # The notice of its revocation may have overtaken this reply.
            if digest not in self._refused:
                self._good[digest] = (token, asked_at)
