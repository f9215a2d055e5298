from urllib.parse import urlsplit

import nats
import psutil
import pytest

from buddy_cli.launcher import logfile
from buddy_cli.launcher.broker import Broker, configuration, last_url
from buddy_shared.errors import SetupError
from tests.support.processes import broker_process


async def test_a_message_survives_a_crash_and_the_address_stays(nats_program, tmp_path):
    with Broker(nats_program, tmp_path / 'a "store" $HOME') as broker:
        url = broker.url
        async with await nats.connect(url) as client:
            await client.jetstream().add_stream(name="notes", subjects=["note"])
            await client.jetstream().publish("note", b"kept")

        broker.kill()
        broker.start()

        async with await nats.connect(url) as client:
            assert (await client.jetstream().get_msg("notes", 1)).data == b"kept"


async def test_storage_is_not_capped_by_the_free_space_at_start(nats_program, tmp_path):
    with Broker(nats_program, tmp_path) as broker:
        async with await nats.connect(broker.url) as client:
            whole_disk = psutil.disk_usage(str(tmp_path)).total
            stream = await client.jetstream().add_stream(name="big", max_bytes=whole_disk)
    assert stream.config.max_bytes == whole_disk


def test_it_listens_on_loopback_alone(nats_program, tmp_path):
    with Broker(nats_program, tmp_path) as broker:
        server = broker_process(tmp_path)
        assert [tuple(c.laddr) for c in server.net_connections()] == [("127.0.0.1", broker.port)]
    assert not server.is_running()


async def test_it_demands_a_password_that_only_its_user_can_see(nats_program, tmp_path):
    with Broker(nats_program, tmp_path) as broker:
        for login in ("", "buddy:guess@"):
            with pytest.raises(nats.errors.Error, match="Authorization Violation"):
                await nats.connect(f"nats://{login}127.0.0.1:{broker.port}", allow_reconnect=False)
        async with await nats.connect(last_url(tmp_path)) as client:
            assert client.is_connected

        password = urlsplit(broker.url).password
        server = broker_process(tmp_path)
        assert password not in " ".join(server.cmdline())
    holders = [each for each in tmp_path.glob("*") if each.is_file()]
    modes = {
        each.name: each.stat().st_mode & 0o777 for each in holders if password in each.read_text()
    }
    assert modes == {"nats.conf": 0o600, "address": 0o600}
    assert password not in Broker(nats_program, tmp_path).url


def test_a_failed_start_gives_the_servers_reason(nats_program, tmp_path):
    (tmp_path / "jetstream").write_text("in the way")
    with pytest.raises(SetupError, match="not a directory"):
        Broker(nats_program, tmp_path).start()


def test_every_write_is_synced_where_the_server_can():
    assert "sync_interval" not in configuration((2, 9, 25), "x")
    assert "sync_interval: always" in configuration((2, 10, 0), "x")


def test_a_log_keeps_its_latest_lines_within_a_bound(tmp_path):
    for number in range(1000):
        logfile.append(tmp_path / "chat.log", b"%04d\n" % number, max_bytes=100)

    assert sorted(path.name for path in tmp_path.iterdir()) == ["chat.log", "chat.log.1"]
    kept = (tmp_path / "chat.log.1").read_text() + (tmp_path / "chat.log").read_text()
    assert [int(line) for line in kept.split()] == list(range(960, 1000))
