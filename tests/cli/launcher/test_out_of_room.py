import signal

from buddy_cli.launcher import out_of_room
from buddy_cli.launcher.out_of_room import OutOfRoom
from buddy_cli.launcher.process import Process
from tests.support.waiting import until


def test_a_broker_that_met_a_full_disk_is_stopped_only_once_there_is_room(tmp_path, monkeypatch):
    free = [10**9, 0, 0]
    monkeypatch.setattr(out_of_room, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(out_of_room, "free_bytes", lambda _: free.pop())
    broker = Process(["sleep", "999"], tmp_path / "log")
    OutOfRoom(tmp_path, lambda: broker).hear("[ERR] write 1.blk: no space left on device")
    assert (until(lambda: broker.status), free) == (-signal.SIGTERM, [])
