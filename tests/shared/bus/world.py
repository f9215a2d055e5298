"""A few buses on one real broker."""

import nats

from buddy_shared.bus import topology
from buddy_shared.bus.client import Bus
from buddy_shared.bus.topology import Consumer
from buddy_shared.contracts.events import DocumentAdded, DocumentDeleted, StageFailed
from tests.support.waiting import eventually

WORK = Consumer("worker", DocumentAdded, "parse")
CLEARING = Consumer("clearer", DocumentDeleted)
CONSUMERS = (WORK, Consumer("tracker", StageFailed), CLEARING)


def added(name="doc", space="me"):
    return DocumentAdded(space=space, document_id=name, generation=1)


class World:
    def __init__(self, settings, stack):
        self.settings, self.stack, self.failures = settings, stack, []

    async def start(self):
        async def note(event):
            self.failures.append(event)

        self.bus = Bus("tracker", self.settings, consumers=CONSUMERS)
        self.bus.consume(StageFailed, note)
        await self.stack.enter_async_context(self.bus)
        connection = await nats.connect(self.settings.nats_url, reconnect_time_wait=0.1)
        self.stack.push_async_callback(connection.close)
        self.js = connection.jetstream()

    async def worker(self, handle, **options):
        bus = Bus("worker", self.settings, consumers=CONSUMERS)
        bus.consume(DocumentAdded, handle, stage="parse", **options)
        await self.stack.enter_async_context(bus)

    async def clearer(self, handle):
        bus = Bus("clearer", self.settings, consumers=CONSUMERS)
        bus.consume(DocumentDeleted, handle)
        await self.stack.enter_async_context(bus)

    async def drained(self):
        async def idle():
            infos = await self.js.consumers_info(topology.EVENTS)
            return not any(each.num_pending or each.num_ack_pending for each in infos)

        # Twice, since one consumer may hand work to another while they are being listed.
        await eventually(idle)
        await eventually(idle)

    async def stored(self):
        return (await self.js.stream_info(topology.EVENTS)).state.messages


def recorder(seen):
    async def handle(event):
        seen.append(event)

    return handle
