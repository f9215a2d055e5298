import multiprocessing
import os
import signal

import pytest

from buddy_ingest.parsing import forking

pytestmark = pytest.mark.skipif(
    not forking.FORKS or len(os.sched_getaffinity(0)) < 2, reason="nothing is forked here"
)


def test_the_second_job_is_done_by_another_process():
    ours, theirs = forking.both(os.getpid, os.getpid)
    assert ours == os.getpid() != theirs


def test_the_job_of_a_fork_that_died_is_done_here():
    here = os.getpid()

    def fatal_in_a_fork():
        return "done" if os.getpid() == here else os._exit(1)

    assert forking.both(os.getpid, fatal_in_a_fork) == (here, "done")


def test_a_failure_of_the_first_job_ends_the_fork():
    before = multiprocessing.active_children()
    with pytest.raises(ValueError, match="many"):
        forking.both(lambda: int("many"), signal.pause)
    assert multiprocessing.active_children() == before
