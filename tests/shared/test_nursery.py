import os
import signal
from contextlib import closing

import psutil
import pytest

from buddy_shared.nursery.client import FORKS, Nursery
from tests.support.processes import words_of
from tests.support.waiting import until

pytestmark = pytest.mark.skipif(not FORKS, reason="Only Linux forks.")

PROGRAM = """
import os, sys, time
IMPORTED_BY = os.getpid()
def main():
    print(IMPORTED_BY, flush=True)
    time.sleep(float(sys.argv[1]))
    sys.exit(7)
"""
ONE_FORK = """
import errno
forks = [os.fork]
def fork():
    if not forks:
        raise OSError(errno.ENOMEM, "")
    return forks.pop()()
os.fork = fork
"""


@pytest.fixture
def nursery(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    with closing(Nursery(["program"], env=env, idle_seconds=0.5)) as made:
        yield made


def start(nursery, seconds, module="program"):
    """Give the child, and the first line that it writes."""
    reading, writing = os.pipe()
    child = nursery.start(module, [str(seconds)], (0, writing, writing))
    os.close(writing)
    with os.fdopen(reading) as output:
        return child, output.readline()


def has_ended(pid):
    return not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_children_share_one_import_and_each_has_its_own_name_signals_and_status(nursery):
    (slow, importer), (quick, same) = start(nursery, 999), start(nursery, 0)
    assert importer == same
    assert words_of(psutil.Process(slow.pid)) == ["python", "-m", "program", "999"]
    assert quick.wait() == 7
    slow.send_signal(signal.SIGTERM)
    assert slow.wait() == -signal.SIGTERM


def test_a_nursery_that_left_or_was_killed_is_started_again(nursery):
    _, idle = start(nursery, 0)
    until(lambda: has_ended(int(idle)))
    orphan, killed = start(nursery, 999)
    os.kill(int(killed), signal.SIGKILL)
    assert orphan.wait() == -signal.SIGHUP
    until(lambda: has_ended(orphan.pid))
    assert start(nursery, 0)[0].wait() == 7


def test_a_fork_that_fails_is_an_error_and_the_other_children_live_on(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM + ONE_FORK)
    with closing(Nursery(["program"], env=os.environ | {"PYTHONPATH": str(tmp_path)})) as nursery:
        first, _ = start(nursery, 999)
        with pytest.raises(OSError, match="memory"):
            nursery.start("program", ["0"], (0, 1, 2))
        first.send_signal(signal.SIGTERM)
        assert first.wait() == -signal.SIGTERM


def test_closing_ends_the_children(nursery):
    child, _ = start(nursery, 999)
    nursery.close()
    assert until(lambda: has_ended(child.pid))


def test_an_import_that_fails_says_so_in_the_childs_output():
    child, said = start(Nursery(["absent"]), 0, "absent")
    assert (child.wait(), "No module named absent" in said) == (1, True)
