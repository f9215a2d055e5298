"""One holder at a time across replicas, for a store that has no transactions."""

import asyncio
import hashlib
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from nats.errors import Error as NatsError
from nats.js import JetStreamContext
from nats.js.api import KeyValueConfig
from nats.js.errors import KeyNotFoundError, KeyWrongLastSequenceError
from nats.js.kv import KeyValue

from buddy_shared.bus.faults import broker_faults
from buddy_shared.bus.topology import replicate
from buddy_shared.errors import UnavailableError
from buddy_shared.turns import Turns

# The number is the format version. Every holder must agree on the seconds, so they are part of it.
BUCKET = "leases_1"
LEASE_SECONDS = 15
RENEWALS_PER_LEASE = 5
# A holder stops this far into a lease that it cannot renew, so that its last write lands in time.
SAFE_SHARE = 0.8
POLL_SECONDS = 0.05


@dataclass
class _Lease:
    key: str
    revision: int
    safe_until: float


class Leases:
    """A lease is a key that the broker drops unless its holder keeps writing it."""

    _keys: KeyValue

    def __init__(self, seconds: float = LEASE_SECONDS) -> None:
        self._seconds = seconds
        self._turns = Turns()

    async def open(self, js: JetStreamContext, replicas: int = 1) -> None:
        if await replicate(js, f"KV_{BUCKET}", replicas):
            self._keys = await js.key_value(BUCKET)
        else:
            config = KeyValueConfig(BUCKET, ttl=self._seconds, replicas=replicas)
            self._keys = await js.create_key_value(config)

    @asynccontextmanager
    async def hold(self, name: str) -> AsyncIterator[None]:
        """Wait for the lease. If it cannot be kept, the block is ended with `UnavailableError`."""
        # Those in one process queue here, and only the first of them asks the broker.
        async with self._turns.at(name):
            lease = await self._take(hashlib.sha256(name.encode()).hexdigest())
            limit = asyncio.timeout_at(lease.safe_until)
            done = asyncio.Event()
            renewing = asyncio.create_task(self._renew(lease, limit, done))
            try:
                async with limit:
                    yield
            except TimeoutError:
                if not limit.expired():
                    raise
                raise UnavailableError(
                    "The broker did not renew a lease. Try again, or run `buddy doctor`."
                ) from None
            finally:
                # Not cancelled: the lease can be given back only by its latest revision.
                done.set()
                await renewing
                if not limit.expired():
                    with suppress(NatsError, TimeoutError):
                        await self._keys.delete(lease.key, last=lease.revision)

    async def _take(self, key: str) -> _Lease:
        while True:
            safe_until = self._safe_until()
            with broker_faults(), suppress(KeyWrongLastSequenceError, KeyNotFoundError):
                return _Lease(key, await self._keys.create(key, b"held"), safe_until)
            await asyncio.sleep(POLL_SECONDS * random.uniform(0.5, 1.5))

    async def _renew(self, lease: _Lease, limit: asyncio.Timeout, done: asyncio.Event) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), self._seconds / RENEWALS_PER_LEASE)
            if done.is_set():
                return
            safe_until = self._safe_until()
            with suppress(NatsError, TimeoutError):
                async with asyncio.timeout_at(lease.safe_until):
                    lease.revision = await self._keys.update(lease.key, b"held", lease.revision)
                lease.safe_until = safe_until
                if not (done.is_set() or limit.expired()):
                    limit.reschedule(safe_until)

    def _safe_until(self) -> float:
        """Count from before the broker is asked, since it counts from some time after."""
        return asyncio.get_running_loop().time() + self._seconds * SAFE_SHARE
