import asyncio
import errno
from contextlib import closing

import pytest

from buddy_shared.bus import topology
from buddy_shared.bus.client import Bus
from buddy_shared.bus.delivery import pause_after
from buddy_shared.bus.topology import Consumer
from buddy_shared.contracts.events import DocumentAdded, DocumentDeleted
from buddy_shared.contracts.ingest import Reopened, ReopenStage
from buddy_shared.errors import ConflictError, InvalidError, NotFoundError, UnavailableError
from buddy_shared.outbox import OUTBOX_TABLES, SqliteOutbox
from buddy_shared.settings import Settings
from buddy_shared.sqlite import Database
from tests.shared.bus.world import CLEARING, CONSUMERS, WORK, added, recorder
from tests.support.waiting import eventually


async def test_events_are_kept_for_a_worker_that_has_never_run_and_trimmed_once_handled(world):
    for name in "abc":
        await world.bus.publish(added(name))
    await world.bus.trim()
    await world.worker(recorder(seen := []))
    await world.drained()
    await world.bus.trim()
    assert (seen, await world.stored()) == ([added(name) for name in "abc"], 1)


async def test_a_trim_keeps_an_event_that_is_still_being_handled(world):
    release, seen = asyncio.Event(), []

    async def hold_b(event):
        if event.document_id == "b":
            await release.wait()
        seen.append(event.document_id)

    await world.worker(hold_b, at_once=2)
    for name in "abcd":
        await world.bus.publish(added(name))
    await eventually(lambda: len(seen) == 3)
    await world.bus.trim()
    assert await world.stored() >= 3
    release.set()


async def test_a_passing_fault_is_retried(world):
    attempts = []

    async def flaky(event):
        attempts.append(event)
        if len(attempts) < 3:
            raise OSError("the disk is busy")

    await world.worker(flaky)
    await world.bus.publish(added())
    await world.drained()
    assert (len(attempts), world.failures, await world.bus.dead_letters()) == (3, [], 0)


@pytest.mark.parametrize(
    "fault", [UnavailableError("Neo4j did not answer."), OSError(errno.ENOSPC, "No space left")]
)
async def test_an_outage_uses_up_no_attempts_and_health_tells_of_it(world, fault):
    tries, mended = [], asyncio.Event()

    async def store(event):
        tries.append(event)
        if not mended.is_set():
            raise fault

    await world.worker(store)
    await world.bus.publish(added())
    await eventually(lambda: len(tries) > 2 * world.settings.max_attempts)
    (warning,) = (await world.bus.pulse("worker")).warnings
    mended.set()
    await world.drained()
    assert ("Neo4j" if isinstance(fault, UnavailableError) else "disk is full") in warning
    assert (world.failures, (await world.bus.pulse("worker")).warnings) == ([], [])


async def test_an_outage_that_never_ends_fails_the_stage(world):
    async def refused(_):
        raise UnavailableError("Neo4j failed with a syntax error.")

    world.settings = world.settings.model_copy(update={"retry_seconds": 0.0005})
    await world.worker(refused)
    await world.bus.publish(added())
    (failure,) = await eventually(lambda: world.failures)
    assert "Neo4j failed with a syntax error" in failure.reason


async def test_a_lasting_fault_ends_as_a_dead_letter_and_a_failed_stage(world):
    async def broken(_):
        raise OSError("the disk is\r\nfull é")

    await world.worker(broken)
    await world.bus.publish(added())
    await world.drained()
    (failure,) = world.failures
    assert (failure.document_id, failure.stage) == ("doc", "parse")
    assert "failed 3 times: OSError: the disk is" in failure.reason
    letter = await world.js.get_msg(topology.DEAD_LETTERS, 1)
    assert DocumentAdded.model_validate_json(letter.data) == added()


async def test_a_replay_reaches_only_its_own_consumer_once_and_a_refused_one_loses_nothing(world):
    faults, seen, overheard = [KeyError("diary")] * 3, [], []

    async def work(event):
        if faults:
            raise faults.pop()
        seen.append(event)

    async def reopen(_):
        return Reopened(current=True)

    await world.worker(work)
    await world.bus.publish(added())
    await world.drained()
    (letter,) = await world.bus.given_up.latest()
    assert (letter.consumer, letter.cause) == (WORK.name, "KeyError")
    assert world.failures[0].dead_letter == letter.id
    with pytest.raises(UnavailableError, match="ingest service is not running"):
        await world.bus.given_up.replay(letter.id)

    ingest = Bus("ingest", world.settings, consumers=(Consumer("ingest", DocumentAdded),))
    ingest.answer(ReopenStage, reopen)
    ingest.consume(DocumentAdded, recorder(overheard))
    await world.stack.enter_async_context(ingest)
    await asyncio.gather(*(world.bus.given_up.replay(letter.id) for _ in range(2)))
    await world.drained()
    assert (seen, overheard, await world.bus.given_up.latest()) == ([added()], [added()], [])
    with pytest.raises(NotFoundError):
        await world.bus.given_up.replay(letter.id)


async def test_a_census_counts_replicas_and_backlogs(world):
    release, begun = asyncio.Event(), []

    async def hold(event):
        begun.append(event)
        await release.wait()

    for _ in range(2):
        await world.worker(hold)
    for name in "abcde":
        await world.bus.publish(added(name))
    await eventually(lambda: len(begun) == 2)
    assert await world.bus.census.replicas() == {"worker": 2, "tracker": 1}
    backlogs = await world.bus.census.backlogs()
    release.set()
    assert [(b.waiting, b.under_way) for b in backlogs if b.consumer == WORK.name] == [(3, 2)]


async def test_an_event_with_no_stage_outlasts_a_long_fault_which_health_reports(world):
    mended, seen = asyncio.Event(), []

    async def clear(event):
        if not mended.is_set():
            raise OSError(errno.EIO, "the disk is faulty", "diary.md")
        seen.append(event)

    async def warnings():
        return (await world.bus.pulse("clearer")).warnings

    await world.clearer(clear)
    await world.bus.publish(deleted := DocumentDeleted.following(added()))
    (warning,) = await eventually(warnings)
    assert "document.deleted event, and keeps trying: OSError: the disk is faulty. See" in warning
    mended.set()
    await world.drained()
    assert (seen, await warnings(), await world.bus.dead_letters()) == ([deleted], [], 0)


async def test_an_event_with_no_stage_outlasts_many_deaths_unless_it_is_malformed(world):
    await world.bus.publish(deleted := DocumentDeleted.following(added()))
    dying = await world.js.pull_subscribe_bind(CLEARING.name, topology.EVENTS)
    for _ in range(world.settings.max_attempts):
        await dying.fetch(1, timeout=60)
    await world.js.publish(DocumentDeleted.subject(), b"{not json")
    await world.clearer(recorder(seen := []))
    await world.drained()
    assert (seen, await world.bus.dead_letters()) == ([deleted], 1)


def test_the_pause_between_attempts_has_a_ceiling():
    settings = Settings(_env_file=None)
    assert [pause_after(attempt, settings) for attempt in (1, 2, 7, 10_000)] == [1, 2, 64, 64]


async def test_bad_input_fails_its_stage_without_a_retry(world):
    attempts = []

    async def refuse(event):
        attempts.append(event)
        raise InvalidError("The file is encrypted.")

    await world.worker(refuse)
    await world.bus.publish(added())
    await world.drained()
    assert [failure.reason for failure in world.failures] == ["The file is encrypted."]
    assert (len(attempts), await world.bus.dead_letters()) == (1, 0)


async def test_a_malformed_message_is_buried_and_the_next_is_handled(world):
    await world.worker(recorder(seen := []))
    await world.js.publish(DocumentAdded.subject(), b"{not json")
    await world.bus.publish(added())
    await world.drained()
    assert (seen, await world.bus.dead_letters()) == ([added()], 1)
    with pytest.raises(ConflictError, match="does not fit its contract"):
        await world.bus.given_up.replay(1)


async def test_work_that_keeps_killing_its_worker_is_given_up(world):
    await world.bus.publish(added())
    dying = await world.js.pull_subscribe_bind(WORK.name, topology.EVENTS)
    for _ in range(world.settings.max_attempts):
        await dying.fetch(1, timeout=60)
    await world.worker(recorder(seen := []))
    await world.drained()
    assert seen == []
    assert "its worker stopped each time" in world.failures[0].reason


async def test_long_work_is_not_handed_to_a_second_worker(world):
    started = []

    async def slow(event):
        started.append(event)
        await asyncio.sleep(3 * world.settings.ack_wait_seconds)

    await world.worker(slow)
    await world.worker(slow)
    await world.bus.publish(added())
    await world.drained()
    assert started == [added()]


async def test_slots_and_workers_share_one_queue(world):
    together = asyncio.Barrier(3)
    seen = []

    async def meet(event):
        await together.wait()
        seen.append(event.document_id)

    await world.worker(meet, at_once=2)
    await world.worker(meet)
    for name in "abc":
        await world.bus.publish(added(name))
    await world.drained()
    assert sorted(seen) == ["a", "b", "c"]


async def test_a_health_check_brings_back_a_deleted_consumer(world):
    await world.worker(recorder(seen := []))
    await world.js.delete_consumer(topology.EVENTS, WORK.name)
    await world.bus.pulse("worker")
    await world.bus.publish(added())
    assert await eventually(lambda: seen) == [added()]


async def test_an_outbox_delivers_in_order_what_was_saved_while_the_broker_was_dead(
    world, broker, tmp_path
):
    await world.worker(recorder(seen := []))
    with closing(Database(tmp_path / "store.sqlite", [OUTBOX_TABLES])) as database:
        outbox = SqliteOutbox(database)
        source = Bus("source", world.settings, consumers=CONSUMERS)
        source.relay(outbox)
        async with source:
            broker.kill()
            await outbox.commit(lambda _: None, [added("a"), added("b", "other"), added("c")])
            await asyncio.to_thread(broker.start)
            await eventually(lambda: len(seen) >= 3)
            await eventually(lambda: not database.read("SELECT * FROM outbox"))
    assert [(each.document_id, each.seq) for each in seen] == [("a", 1), ("b", 1), ("c", 2)]


def test_a_consumer_must_be_declared(settings):
    with pytest.raises(LookupError, match="not declared"):
        Bus("stranger", settings).consume(DocumentAdded, recorder([]))
