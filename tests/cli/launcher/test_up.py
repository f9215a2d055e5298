"""The launcher's own behaviour, with a real broker and stand-ins for the services."""

import os
import signal
import socket
import stat
import sys
from pathlib import Path

import pytest

from buddy_cli.launcher.claims import claim_data
from buddy_cli.launcher.supervisor import LONGEST_PAUSE_SECONDS, pause_after
from buddy_cli.launcher.up import child_environment, run, service_commands
from buddy_shared.errors import SetupError
from buddy_shared.service import SERVICES
from buddy_shared.settings import Settings
from tests.support.buddy import free_port

UP = [sys.executable, Path(__file__).with_name("stand_in.py"), "up"]
BROKER = "--store_dir"


@pytest.fixture
def up(launch):
    def start(role="worker", *, prefix=(), **options):
        buddy = launch([*prefix, *UP, "gateway", role], **options)
        buddy.until_it_says("ready\n")
        buddy.until(lambda: "working" in buddy.log(role))
        return buddy

    return start


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_stops_the_services_and_then_the_broker(up, number):
    buddy = up()
    os.killpg(buddy.process.pid, number)  # To the whole group, as a terminal sends it.

    assert buddy.wait() == 0
    assert "stopping, and the broker says INFO" in buddy.log("worker")
    assert "Server Exiting" in buddy.log("broker")
    assert buddy.output == "ready\n"
    buddy.until(lambda: not buddy.processes())


def test_under_nohup_it_outlives_the_terminal(up):
    buddy = up(prefix=["nohup"])
    buddy.process.send_signal(signal.SIGHUP)
    buddy.running("worker")[0].kill()
    buddy.until_it_says("Restarted worker.")


def test_a_service_that_will_not_stop_is_killed_after_the_grace(up):
    buddy = up("stubborn", GRACE_SECONDS="0.5")
    buddy.process.terminate()

    assert buddy.wait() == 0
    assert "stubborn did not stop in time" in buddy.output
    assert not buddy.processes()


def test_a_second_ctrl_c_cuts_the_grace_short(up):
    buddy = up("stubborn")
    buddy.process.send_signal(signal.SIGINT)
    buddy.until(lambda: "not stopping" in buddy.log("stubborn"))
    buddy.process.send_signal(signal.SIGINT)

    assert buddy.wait() == 0
    assert not buddy.processes()


def test_a_killed_launcher_leaves_nothing_and_can_start_again_at_once(up):
    first = up("stubborn")
    assert first.running(BROKER)
    first.process.kill()

    up(port=first.port)
    assert not first.processes()


def test_a_killed_launcher_takes_the_children_of_services_too(up):
    buddy = up()
    assert buddy.running("sleep")
    buddy.process.kill()
    buddy.until(lambda: not buddy.processes())


def test_a_dead_service_is_restarted_and_its_children_are_ended(up):
    buddy = up()
    [worker], [its_child] = buddy.running("worker"), buddy.running("sleep")
    worker.kill()

    buddy.until(lambda: buddy.log("worker").count("working") == 2)
    buddy.until_it_says("Restarted worker.")
    assert "worker was killed by signal 9" in buddy.output
    assert its_child not in buddy.processes()


def test_once_healthy_it_never_gives_up_on_a_service(up):
    buddy = up()
    for life in range(2, 6):
        buddy.running("worker")[0].kill()
        buddy.until(lambda life=life: buddy.log("worker").count("working") == life)
    assert "Restarting it in 2 s" in buddy.output


def test_the_pause_before_a_restart_has_a_ceiling():
    assert pause_after(1) < pause_after(2) < pause_after(10_000) == LONGEST_PAUSE_SECONDS


def test_a_dead_broker_comes_back_where_the_services_expect_it(up):
    buddy = up()
    buddy.running(BROKER)[0].kill()
    buddy.until(lambda: buddy.log("broker").count("Listening for client") == 2)
    buddy.process.terminate()

    assert buddy.wait() == 0
    assert "stopping, and the broker says INFO" in buddy.log("worker")


def test_a_set_up_fault_in_a_service_stops_everything_with_its_message(launch):
    buddy = launch([*UP, "worker", "misconfigured"], GRACE_SECONDS="60")

    assert buddy.wait() == 1
    assert buddy.output == "The store is from a newer Buddy. Upgrade.\n"
    buddy.until(lambda: not buddy.processes())


def test_a_service_that_keeps_dying_in_start_up_stops_everything(launch):
    buddy = launch([*UP, "worker", "crashing"])

    assert buddy.wait() == 1
    assert "crashing failed 3 times" in buddy.output
    assert "the gears are jammed" in buddy.output
    assert str(buddy.data / "logs/crashing.log") in buddy.output
    buddy.until(lambda: not buddy.processes())


def test_a_broker_that_cannot_open_its_store_says_why(launch, tmp_path):
    (tmp_path / "broker").mkdir()
    (tmp_path / "broker/jetstream").write_text("in the way")
    buddy = launch([*UP, "worker"], data=tmp_path)

    assert buddy.wait() == 1
    assert "broker failed 3 times" in buddy.output
    assert "not a directory" in buddy.output
    assert buddy.log("worker") == ""


def test_it_is_ready_only_once_healthy_and_asks_no_proxy(launch, tmp_path):
    (tmp_path / "unwell").touch()
    proxy = f"http://127.0.0.1:{free_port()}"
    buddy = launch([*UP, "gateway"], data=tmp_path, http_proxy=proxy, no_proxy="", NO_PROXY="")
    buddy.until(lambda: buddy.log("gateway").count(" 503 ") >= 2)
    assert buddy.output == ""

    (tmp_path / "unwell").unlink()
    buddy.until_it_says("ready\n")


def test_a_failed_first_upload_is_reported_and_buddy_stays_up(up, tmp_path):
    (tmp_path / "bad-upload").touch()
    buddy = up(data=tmp_path)
    buddy.until_it_says("That file is empty.")
    buddy.running("worker")[0].kill()
    buddy.until_it_says("Restarted worker.")


def test_the_data_is_private_to_its_user(up):
    buddy = up()
    paths = [buddy.data, buddy.data / "logs/worker.log", buddy.data / "broker/jetstream"]
    assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o700, 0o600, 0o700]


@pytest.mark.parametrize(("beside", "mode"), [("chat", 0o700), ("photos", 0o755)])
def test_a_loose_folder_is_closed_unless_it_holds_other_things_too(tmp_path, beside, mode):
    folders = [tmp_path, tmp_path / beside, tmp_path / "ingest"]
    for each in folders:
        each.mkdir(exist_ok=True)
        each.chmod(0o755)
    with claim_data(tmp_path, "http://127.0.0.1:8765"):
        assert [stat.S_IMODE(each.stat().st_mode) for each in folders] == [mode, mode, 0o700]


def test_a_second_launcher_on_the_same_data_is_pointed_to_the_first(up, launch):
    first = up()
    second = launch([*UP, "gateway"])

    assert second.wait() == 1
    assert "already running" in second.output
    assert f"process {first.process.pid}, at http://127.0.0.1:{first.port}" in second.output
    assert first.output == "ready\n"


def test_two_with_their_own_data_and_port_run_side_by_side(up, tmp_path):
    first, second = up(data=tmp_path / "one"), up(data=tmp_path / "two")
    for buddy in first, second:
        buddy.process.terminate()
        assert buddy.wait() == 0
        assert "stopping, and the broker says INFO" in buddy.log("worker")


def test_a_busy_port_is_refused(launch):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        buddy = launch([*UP, "gateway"], port=other_program.getsockname()[1])
        assert buddy.wait() == 1
    assert f"Port {buddy.port} is in use" in buddy.output


def test_a_file_is_refused_as_the_data_folder(launch, tmp_path):
    (tmp_path / "book.pdf").touch()
    buddy = launch([*UP, "gateway"], data=tmp_path / "book.pdf")
    assert buddy.wait() == 1
    assert "book.pdf: It is a file" in buddy.output


def test_each_extract_worker_is_a_process_with_a_name_of_its_own():
    commands = service_commands({"extract": 3}, Settings(_env_file=None))
    assert set(commands) == {*SERVICES, "extract-2", "extract-3"}
    assert commands["extract-3"] == [sys.executable, "-P", "-m", "buddy_shared.service", "extract"]


@pytest.mark.parametrize(
    ("scale", "cause"),
    [
        ({"graph": 2}, "embedded store. Name a server in BUDDY_NEO4J_URL"),
        ({"retrieve": 2}, "embedded store"),
        ({"ingest": 2}, "runs as one process"),
        ({"extrct": 2}, "is not a service"),
        ({"extract": 0}, "1 to 64 workers"),
        ({"extract": 1000}, "1 to 64 workers"),
    ],
)
def test_what_owns_a_store_does_not_scale_and_extract_only_within_reason(scale, cause):
    with pytest.raises(SetupError, match=cause):
        service_commands(scale, Settings(_env_file=None, qdrant_url="file:///folder"))


def test_a_service_on_a_server_store_scales_too():
    settings = Settings(_env_file=None, redis_url="redis://127.0.0.1")
    assert "chat-2" in service_commands({"chat": 2}, settings)


def test_a_service_reads_the_same_settings_as_the_launcher(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BUDDY_PORT", "1111")
    settings = Settings(data="my data", port=2222, retry_seconds=0.25)
    for name, value in child_environment(settings, "nats://127.0.0.1:3333").items():
        monkeypatch.setenv(name, value)

    assert Settings() == settings.model_copy(update={"nats_url": "nats://127.0.0.1:3333"})


def test_windows_users_are_pointed_to_wsl(tmp_path, monkeypatch):
    settings = Settings(data=tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        with pytest.raises(SetupError, match="WSL"):
            run(settings, scale={}, on_ready=print, say=print)
