"""Keeps a set of processes alive until told to stop, then stops them in order."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Protocol

from buddy_cli.launcher.process import Process
from buddy_shared.errors import SetupError
from buddy_shared.service import EXIT_SETUP

# The pause doubles with each death in a row: a one-off is barely felt, and a loop costs little.
FIRST_PAUSE_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 30
# A process that lived this long did start properly, so its death begins a new count.
STEADY_SECONDS = 60
# One death in start-up may be bad luck. This many are a fault that the user must see.
MAX_DEATHS_IN_START_UP = 3
# Time to finish the message in hand. Work that is cut short is delivered again.
GRACE_SECONDS = 10
# A signal that lands on another thread is handled only when the main thread next wakes.
LONGEST_SLEEP_SECONDS = 1.0
# A log line can hold a whole traceback, whose end says the most.
QUOTED_CHARACTERS = 300


class Spawn(Protocol):
    def __call__(self, *, on_exit: Callable[[], None]) -> Process: ...


@dataclass
class Job:
    """A process to keep alive, through all its lives."""

    name: str
    spawn: Spawn
    process: Process | None = None
    starts_at: float = 0
    deaths: int = 0


class Supervisor:
    """Runs on one thread. Only `wake`, `ask_to_stop` and `note_healthy` are for other threads."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._tiers: list[Sequence[Job]] = []
        self._alarms: SimpleQueue[None] = SimpleQueue()  # Unlike Event, safe in a signal handler.
        self._stop_requests = 0
        self._was_healthy = False

    def wake(self) -> None:
        self._alarms.put(None)

    def ask_to_stop(self) -> None:
        """The first request is for an orderly stop, and a second cuts the grace short."""
        self._stop_requests += 1
        self.wake()

    def note_healthy(self) -> None:
        self._was_healthy = True

    @property
    def stopping(self) -> bool:
        return self._stop_requests > 0

    def run(self, jobs: Sequence[Job], until: Callable[[], bool] = lambda: False) -> None:
        """Start these jobs, and tend them and all earlier ones until `until` or a stop request."""
        self._tiers.append(jobs)
        everyone = [job for tier in self._tiers for job in tier]
        while not (self.stopping or until()):
            for job in everyone:
                self._tend(job)
            self._sleep(min((job.starts_at for job in everyone if not job.process), default=None))

    def stop(self) -> None:
        """Stop the latest jobs first, since they rely on the earlier ones to the end."""
        self._stop_requests = max(self._stop_requests, 1)
        for tier in reversed(self._tiers):
            running = {job.name: job.process for job in tier if job.process}
            for process in running.values():
                process.terminate()
            deadline = time.monotonic() + GRACE_SECONDS
            for name, process in running.items():
                if not self._ends_by(process, deadline):
                    process.kill()
                    self._say(f"{name} did not stop in time, and was killed.")

    def _ends_by(self, process: Process, deadline: float) -> bool:
        while process.status is None and time.monotonic() < deadline and self._stop_requests < 2:
            self._sleep(deadline)
        return process.status is not None

    def _tend(self, job: Job) -> None:
        if job.process and job.process.status is not None:
            ended, job.process = job.process, None
            if ended.status == EXIT_SETUP:
                raise SetupError(ended.last_line or f"{job.name} cannot start. See {ended.log}")
            self._plan_restart(job, ended.ending, ended.last_line, f" Log: {ended.log}")
        elif not job.process and time.monotonic() >= job.starts_at:
            job.starts_at = time.monotonic()
            try:
                job.process = job.spawn(on_exit=self.wake)
            except OSError as error:
                self._plan_restart(job, f"could not be started: {error}")
            else:
                if job.deaths:
                    self._say(f"Restarted {job.name}.")

    def _plan_restart(self, job: Job, ending: str, last_line: str = "", see_log: str = "") -> None:
        now = time.monotonic()
        was_steady = self._was_healthy and now - job.starts_at >= STEADY_SECONDS
        job.deaths = 1 if was_steady else job.deaths + 1
        if not self._was_healthy and job.deaths >= MAX_DEATHS_IN_START_UP:
            said = f"\nIts last words: {last_line[-QUOTED_CHARACTERS:]}" if last_line else ""
            raise SetupError(
                f"Buddy cannot start: {job.name} failed {job.deaths} times. "
                f"It {ending}.{see_log}{said}"
            )
        pause = pause_after(job.deaths)
        job.starts_at = now + pause
        self._say(f"{job.name} {ending}. Restarting it in {pause:g} s.{see_log}")

    def _sleep(self, until: float | None) -> None:
        seconds = LONGEST_SLEEP_SECONDS if until is None else until - time.monotonic()
        with suppress(Empty):
            self._alarms.get(timeout=min(max(seconds, 0), LONGEST_SLEEP_SECONDS))


def pause_after(deaths: int) -> float:
    pause = FIRST_PAUSE_SECONDS
    for _ in range(deaths - 1):
        pause = min(pause * 2, LONGEST_PAUSE_SECONDS)
    return pause
