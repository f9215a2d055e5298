"""A broker that comes back with less than it had acknowledged."""

import asyncio
import shutil
from contextlib import closing

import pytest

from buddy_shared.bus.client import Bus
from buddy_shared.errors import TooLargeError
from buddy_shared.outbox import OUTBOX_TABLES, SqliteOutbox
from buddy_shared.sqlite import Database
from tests.shared.bus.world import CONSUMERS, added, recorder
from tests.support.waiting import eventually


class Source:
    def __init__(self, settings, outbox):
        self._settings, self._outbox, self.retold = settings, outbox, 0

    def bus(self):
        bus = Bus("source", self._settings, consumers=CONSUMERS)
        bus.relay(self._outbox, self._retell)
        return bus

    async def tell(self, *names):
        await self._outbox.commit(lambda _: None, [added(name) for name in names])
        await eventually(self._outbox.is_empty)

    async def _retell(self):
        self.retold += 1


@pytest.fixture
def source(settings, tmp_path):
    with closing(Database(tmp_path / "store.sqlite", [OUTBOX_TABLES])) as database:
        yield Source(settings, SqliteOutbox(database))


async def handled_after(source, settings, name):
    worker = Bus("worker", settings, consumers=CONSUMERS)
    worker.consume(type(added()), recorder(seen := []), stage="parse")
    async with source.bus(), worker:
        await source.tell(name)
        await eventually(lambda: name in [each.document_id for each in seen])


async def test_a_kill_that_loses_nothing_has_nothing_told_again(source, settings, broker):
    async with source.bus() as bus:
        await source.tell("a", "b")
        await bus.trim()
        broker.kill()
        await asyncio.to_thread(broker.start)
        await source.tell("c")
    assert source.retold == 0


async def test_an_event_too_large_for_the_broker_is_refused_and_holds_up_no_other(source):
    async with source.bus():
        with pytest.raises(TooLargeError):
            await source.tell("long" * 300_000)
        await source.tell("short")


async def test_a_store_that_is_wiped_under_a_service_is_noticed(source, broker, tmp_path):
    async with source.bus() as bus:
        await source.tell("a")
        broker.kill()
        shutil.rmtree(tmp_path / "broker" / "jetstream")
        await asyncio.to_thread(broker.start)
        await source.tell("b")
        await bus.blobs.put("new", b"bytes")
    assert source.retold == 1


async def test_events_lost_in_a_power_cut_are_noticed_and_no_later_one_is_passed_by(
    source, settings, broker, tmp_path
):
    async with source.bus():
        await source.tell("kept")
    broker.stop()
    (blocks,) = tmp_path.glob("broker/jetstream/*/streams/EVENTS_1/msgs")
    shutil.copytree(blocks, tmp_path / "on-disk")
    broker.start()
    for name in ("lost", "lost too"):
        await handled_after(source, settings, name)
    broker.stop()
    shutil.rmtree(blocks)
    shutil.copytree(tmp_path / "on-disk", blocks)
    broker.start()
    await handled_after(source, settings, "later")
    assert source.retold == 1
