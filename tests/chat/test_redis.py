"""The journal on Redis when replies are lost, replicas die and the server fails."""

import asyncio
import json
import shutil
import signal
from contextlib import asynccontextmanager, suppress
from functools import partial

import nats
import pytest

from buddy_chat.app import running
from buddy_shared.bus import topology
from buddy_shared.bus.client import Bus
from buddy_shared.contracts.memory import GetOwner
from buddy_shared.errors import SetupError, UnavailableError
from tests.chat.journals import RECEIPT, named, note, notes, numbering
from tests.support.buddy import free_port
from tests.support.servers.redis import redis_process
from tests.support.waiting import eventually

pytestmark = pytest.mark.servers
redis = pytest.importorskip("redis")

from buddy_chat.store.redis import leases, server  # noqa: E402
from buddy_chat.store.redis.journal import PREFIX, open_journal  # noqa: E402


class OwnRedis:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.running = partial(redis_process, folder, self.port)

    def do(self, *command):
        with redis.Redis.from_url(self.url) as client:
            return client.execute_command(*command)

    def has_on_disk(self, words):
        try:
            return any(words in each.read_bytes() for each in self.folder.glob("appendonlydir/*"))
        except FileNotFoundError:  # A rewrite is replacing the files.
            return True


@pytest.fixture
def own(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("It kills or misconfigures Redis, so it needs redis-server installed.")
    return OwnRedis(tmp_path)


@asynccontextmanager
async def losing_replies(port):
    """Stand before Redis, and cut the line in place of the first reply to each commit."""
    lost = []

    async def serve(from_client, to_client):
        from_redis, to_redis = await asyncio.open_connection("127.0.0.1", port)

        async def carry(source, sink):
            with suppress(ConnectionError):
                while data := await source.read(65536):
                    if sink is to_client and b"saved" in data and data not in lost:
                        lost.append(data)
                        break
                    sink.write(data)
            to_client.close()
            to_redis.close()

        await asyncio.gather(carry(from_client, to_redis), carry(from_redis, to_client))

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as proxy:
        yield f"redis://127.0.0.1:{proxy.sockets[0].getsockname()[1]}", lost


async def test_a_commit_whose_reply_is_lost_counts_once(own):
    with own.running():
        async with losing_replies(own.port) as (url, lost), open_journal(url) as journal:
            seqs = [await journal.commit([note(each)], events=[named(each)]) for each in "ab"]
            assert (seqs, len(lost), await notes(journal)) == ([1, 2], 2, ["a", "b"])
            assert await numbering(journal) == [("me", 1, "a"), ("me", 2, "b")]


async def test_a_kill_amid_commits_loses_and_repeats_none(own):
    async def write(journal):
        for n in range(100):
            await journal.commit([note(str(n))], events=[named(str(n))])

    with own.running() as first:
        async with open_journal(own.url) as journal:
            writing = asyncio.create_task(write(journal))
            while len(await notes(journal)) < 10:
                assert not writing.done()
            first.kill()
            first.wait()
            assert not writing.done()
            with own.running():
                await writing
                assert await notes(journal) == [str(n) for n in range(100)]
                assert await numbering(journal) == [("me", n + 1, str(n)) for n in range(100)]


async def test_a_frozen_server_is_named_and_the_journal_recovers(own, monkeypatch):
    with own.running() as process:
        async with open_journal(own.url) as journal:
            await journal.commit([note("kept")])
            process.send_signal(signal.SIGSTOP)
            with monkeypatch.context() as patch:
                patch.setattr(server, "PATIENCE_SECONDS", 0.2)
                with pytest.raises(UnavailableError, match="BUDDY_REDIS_URL"):
                    await notes(journal)
                await journal.upkeep.inspect()
            assert journal.upkeep.warnings() == [server.SILENT]
            process.send_signal(signal.SIGCONT)
            await journal.upkeep.inspect()
            assert (await notes(journal), journal.upkeep.warnings()) == (["kept"], [])


async def test_a_replica_waits_for_a_server_that_starts_later(own, on_redis, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(server, "PATIENCE_SECONDS", 0.1)
        opening = asyncio.gather(on_redis(own.url), on_redis(own.url))
        await asyncio.sleep(0.3)
    with own.running():
        one, other = await opening
        await one.commit([note("a")])
        assert await notes(other) == ["a"]


async def test_a_holder_that_stops_renewing_is_overtaken_and_cannot_write(on_redis, monkeypatch):
    monkeypatch.setattr(leases, "LEASE_SECONDS", 0.05)
    monkeypatch.setattr(leases, "RENEWALS_PER_LEASE", 1e-6)
    stalled, other = await on_redis(), await on_redis()
    async with stalled.revising("me"):
        await asyncio.sleep(0.1)
        await stalled.commit([note("late, but in nobody's way")])
        async with other.revising("me"):
            await other.commit([note("overtaking")])
        with pytest.raises(UnavailableError, match="not saved"):
            await stalled.commit([note("stale")])
    assert await notes(other) == ["late, but in nobody's way", "overtaking"]


async def test_a_long_revision_keeps_its_lease(on_redis, monkeypatch):
    monkeypatch.setattr(leases, "LEASE_SECONDS", 1.5)
    monkeypatch.setattr(leases, "RENEWALS_PER_LEASE", 30)
    one, other = await on_redis(), await on_redis()
    async with one.revising("me"):
        monkeypatch.setattr(leases, "WAIT_SECONDS", 2)
        with pytest.raises(UnavailableError, match="busy"):
            async with other.revising("me"):
                pass


async def test_letters_reach_the_broker_once_and_in_order_though_a_relay_dies(on_redis, settings):
    doomed, survivor = await on_redis(), await on_redis()
    buses = [Bus("chat", settings), Bus("chat", settings)]
    for bus, journal in zip(buses, (doomed, survivor), strict=True):
        bus.relay(journal.outbox)
    heard = []

    async def hear(message):
        heard.append(json.loads(message.data)["seq"])

    async with buses[1], await nats.connect(settings.nats_url) as connection:
        await connection.jetstream().subscribe(
            "event.>", stream=topology.EVENTS, cb=hear, ordered_consumer=True
        )
        async with buses[0]:
            await asyncio.gather(*(j.commit(events=[named("a")]) for j in (doomed, survivor) * 25))
            await doomed.commit(events=[named("b")] * 250)
            await eventually(lambda: len(heard) > 60)
        await doomed.commit(events=[named("left behind")])
        await eventually(lambda: 301 in heard)
    assert heard == list(range(1, 302))


@pytest.mark.parametrize("hidden", [[], ["--rename-command", "INFO", ""]], ids=["info", "config"])
async def test_health_warns_of_a_server_that_may_lose_the_journal(own, settings, hidden):
    settings = settings.model_copy(update={"redis_url": own.url})
    with own.running("--appendonly", "no", "--maxmemory-policy", "allkeys-lru", *hidden):
        async with running(settings), Bus("gateway", settings) as bus:
            no_log, evicts = (await bus.pulse("chat")).warnings
            assert (await bus.ask(GetOwner())).names == []
    assert "append-only file off" in no_log
    assert "allkeys-lru" in evicts
    assert not settings.data.exists()


async def test_a_server_that_hides_its_settings_works_without_a_warning(own):
    with own.running():
        own.do("ACL", "SETUSER", "default", "-@dangerous")
        async with open_journal(own.url) as journal:
            await journal.commit([record := note("a")])
            await journal.commit([note("b")], remove=[record])
            await journal.upkeep.scrub()
            assert (await notes(journal), journal.upkeep.warnings()) == (["b"], [])


async def test_a_full_server_refuses_a_commit_whole_and_is_still_read_and_relayed(own):
    with own.running():
        async with open_journal(own.url) as journal:
            await journal.commit([note("a")], events=[named("a")])
            own.do("CONFIG", "SET", "maxmemory", 1)
            with pytest.raises(UnavailableError, match="is full"):
                await journal.commit([note("b")], events=[named("b")])
            assert await notes(journal) == ["a"]
            await journal.outbox.mark_sent(await journal.outbox.next_letters(), RECEIPT)
            own.do("CONFIG", "SET", "maxmemory", 0)
            assert await journal.commit(events=[named("c")]) == 2
            assert await numbering(journal) == [("me", 2, "c")]


async def test_forgotten_words_leave_the_append_only_file(own):
    with own.running("--rdbcompression", "no"):
        async with open_journal(own.url) as journal:
            await journal.commit([note("my secret")])
            await journal.forget("me", "doc", 1)
            assert own.has_on_disk(b"my secret")
            await journal.upkeep.scrub()
            await eventually(lambda: not own.has_on_disk(b"my secret"))


async def test_a_newer_format_is_refused_untouched(own):
    with own.running():
        own.do("SET", f"{PREFIX}format", 2)
        with pytest.raises(SetupError, match="format 2, from a newer Buddy"):
            async with open_journal(own.url):
                pass
        assert (own.do("DBSIZE"), own.do("GET", f"{PREFIX}format")) == (1, b"2")


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("redis://127.0.0.1:{}", "refused the user or password"),
        ("redis://:hunter2@127.0.0.1:{}", "refused the user or password"),
        ("redis://:right@127.0.0.1:{}/99", "must name a database"),
        ("redis://:hunter2@127.0.0.1:{}x", "not a Redis URL"),
        ("redis://:hunter2@127.0.0.1:{}?colour=red", "not a Redis URL"),
    ],
)
async def test_a_wrong_url_is_explained_without_its_password(own, on_redis, url, cause):
    with own.running("--requirepass", "right"), pytest.raises(SetupError, match=cause) as raised:
        await on_redis(url.format(own.port))
    assert "hunter2" not in str(raised.value)
