"""One child process, which cannot outlive its parent and takes its own children with it.

Each runs in a process group of its own, led by a guard: a shell that waits on a pipe from the
parent and kills the group when the pipe closes. The kernel closes it however the parent ends,
SIGKILL included. Linux's parent-death signal would miss grandchildren, and macOS has none.

A group of its own also keeps Ctrl-C from the child, so that the parent chooses the order to stop.
"""

import os
import signal
import subprocess
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from buddy_cli.launcher import logfile
from buddy_shared.nursery.client import PYTHON, Child, Nursery

GUARD = ["/bin/sh", "-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0", "buddy-guard"]

# Longer lines are split, so that output with no line breaks cannot fill the memory.
MAX_LINE_BYTES = 65_536
# The output ends with the group, unless something left the group and kept the pipe.
DRAIN_SECONDS = 5


class Process:
    """Starts on creation. `on_line` and `on_exit` are called from other threads.

    A `nursery` starts the command if that runs a Python module, with the environment it was given.
    """

    def __init__(
        self,
        command: Sequence[str | Path],
        log: Path,
        *,
        env: Mapping[str, str] | None = None,
        keep_open: Sequence[int] = (),
        nursery: Nursery | None = None,
        on_line: Callable[[str], None] = lambda _: None,
        on_exit: Callable[[], None] = lambda: None,
    ) -> None:
        self.log = log
        self.last_line = ""
        self._ended = threading.Event()
        self._guard = subprocess.Popen(
            GUARD,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        self._output, into = os.pipe()
        try:
            self._child = _start(command, into, self._guard.pid, env, keep_open, nursery)
        except BaseException:
            os.close(self._output)
            self._end_group()
            raise
        finally:
            os.close(into)
        self._reader = threading.Thread(target=self._read, args=[on_line], daemon=True)
        self._reader.start()
        threading.Thread(target=self._watch, args=[on_exit], daemon=True).start()

    @property
    def pid(self) -> int:
        return self._child.pid

    @property
    def status(self) -> int | None:
        """The exit status (negative for a signal), once its group is gone and its output read."""
        return self._child.wait() if self._ended.is_set() else None

    @property
    def ending(self) -> str:
        """How it ended, in words that follow its name."""
        status = self._child.wait()
        if status < 0:
            return f"was killed by signal {-status}"
        return f"exited with status {status}"

    def terminate(self) -> None:
        self._child.send_signal(signal.SIGTERM)

    def kill(self) -> None:
        self._child.send_signal(signal.SIGKILL)
        self._ended.wait()

    def wait(self, seconds: float) -> bool:
        """Wait for it to end, and tell whether it did."""
        return self._ended.wait(seconds)

    def _read(self, on_line: Callable[[str], None]) -> None:
        with os.fdopen(self._output, "rb") as output:
            while line := output.readline(MAX_LINE_BYTES):
                logfile.append(self.log, line)
                if text := line.decode(errors="replace").strip():
                    self.last_line = text
                    on_line(text)

    def _watch(self, on_exit: Callable[[], None]) -> None:
        self._child.wait()
        self._end_group()
        self._reader.join(DRAIN_SECONDS)
        self._ended.set()
        on_exit()

    def _end_group(self) -> None:
        # The guard is not yet waited for, so its id cannot have passed to another group.
        # If it is already dead and alone in the group, macOS answers with a PermissionError.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._guard.pid, signal.SIGKILL)
        self._guard.communicate()


def _start(
    command: Sequence[str | Path],
    output: int,
    group: int,
    env: Mapping[str, str] | None,
    keep_open: Sequence[int],
    nursery: Nursery | None,
) -> Child:
    if nursery and tuple(command[: len(PYTHON)]) == PYTHON:
        module, *arguments = map(str, command[len(PYTHON) :])
        with Path(os.devnull).open("rb") as nothing:
            return nursery.start(module, arguments, (nothing.fileno(), output, output), group)
    return subprocess.Popen(
        command,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        pass_fds=keep_open,
        process_group=group,
    )
