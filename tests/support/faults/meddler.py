"""A client of the broker that repeats events, holds them back behind later ones, and loses some."""

import asyncio
import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import nats
from nats.errors import Error as NatsError

from buddy_shared.bus.dead_letters import ADDRESSEE
from buddy_shared.bus.topology import CONSUMERS, EVENTS

MARK = "Meddled"
REPEATS, REORDERINGS = "events repeated", "events held back and put last"
REPEATED, REPEATED_AFTER_SECONDS = 0.15, 4
ECHOED_AT_THE_END = 0.05
WAYLAID, WAYLAID_FOR_SECONDS = 0.3, 1.5
PULL = json.dumps({"batch": 1, "expires": 30 * 10**9}).encode()


class Meddler:
    """`lost` is the share of waylaid events that go for good, of those that `may_lose`."""

    def __init__(self, buddy, seed, tally, lost, may_lose=None):
        self._buddy, self._tally, self._lost = buddy, tally, lost
        self._may_lose = may_lose or _is_work_on_a_document
        self._dice = random.Random(seed)
        self._ending = threading.Event()
        self._thread = ThreadPoolExecutor(1)
        self._connection, self._echoes, self._errands = None, [], set()

    def __enter__(self):
        self._meddling = self._thread.submit(asyncio.run, self._run())
        return self

    def __exit__(self, *_):
        self._ending.set()
        self._thread.shutdown(wait=False)
        self._meddling.result(60)

    async def _run(self):
        asyncio.get_running_loop().set_exception_handler(_unless_the_broker_died)
        while not self._ending.is_set():
            await self._connect()
            await asyncio.sleep(0.1)
        self._dice.shuffle(self._echoes)
        for message in self._echoes:
            await self._send(message, REPEATS)
        while self._errands:
            await asyncio.wait(self._errands)
        await self._connection.close()

    async def _connect(self):
        """A new `buddy up` has a new address, so the client's own reconnecting will not do."""
        if self._connection and self._connection.is_connected:
            return
        with suppress(NatsError, OSError):
            self._connection = await nats.connect(
                self._buddy.nats_url,
                allow_reconnect=False,
                max_reconnect_attempts=1,
                reconnect_time_wait=0,
                error_cb=_ignore,
            )
            await self._connection.subscribe("event.>", cb=self._overhear)
            await self._connection.subscribe("meddler.*", cb=self._waylay)

    async def _overhear(self, message):
        if MARK in (message.headers or {}) or self._ending.is_set():
            return
        if self._dice.random() < ECHOED_AT_THE_END:
            self._echoes.append(message)
        if self._dice.random() < REPEATED:
            self._later(REPEATED_AFTER_SECONDS, self._send(message, REPEATS))
        # It queues up as one more worker, for the next event of this kind.
        for consumer in CONSUMERS:
            if consumer.subject == message.subject and self._dice.random() < WAYLAID:
                pull = f"$JS.API.CONSUMER.MSG.NEXT.{EVENTS}.{consumer.name}"
                await self._connection.publish(pull, PULL, reply=f"meddler.{consumer.name}")

    async def _waylay(self, message):
        if not message.data:
            return
        consumer = next(each for each in CONSUMERS if each.name == message.metadata.consumer)
        if (message.headers or {}).get(ADDRESSEE, consumer.name) != consumer.name:
            await message.ack()
        elif self._may_lose(consumer, message) and self._dice.random() < self._lost:
            self._tally["events lost"] += 1
            await message.ack()
        else:
            self._later(WAYLAID_FOR_SECONDS, self._requeue(message, consumer))

    async def _requeue(self, message, consumer):
        if await self._send(message, REORDERINGS, {ADDRESSEE: consumer.name}):
            with suppress(NatsError):
                await message.ack()

    async def _send(self, message, deed, headers=None):
        with suppress(NatsError, TimeoutError):
            marked = {MARK: "yes", **(headers or {})}
            await self._connection.jetstream().publish(
                message.subject, message.data, headers=marked
            )
            self._tally[deed] += 1
            return True
        return False

    def _later(self, longest, errand):
        async def run(seconds):
            await asyncio.sleep(seconds)
            await errand

        self._errands.add(task := asyncio.create_task(run(self._dice.uniform(0, longest))))
        task.add_done_callback(self._errands.discard)


def _is_work_on_a_document(consumer, message):
    return bool(consumer.stage and json.loads(message.data)["document_id"])


def _unless_the_broker_died(loop, context):
    if not isinstance(context.get("exception"), ConnectionError):
        loop.default_exception_handler(context)


async def _ignore(_):
    """The broker is killed on purpose."""
