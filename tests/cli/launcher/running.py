"""A launcher in a process of its own, watched from outside."""

import os
import signal
import subprocess
import uuid
from contextlib import suppress

import psutil

from tests.support.processes import words_of
from tests.support.waiting import DEADLINE_SECONDS, until


class Launcher:
    def __init__(self, command, folder, data, port, env):
        self.data, self.port = data, port
        self._mark = uuid.uuid4().hex
        self._output = folder / f"{self._mark}.out"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("BUDDY_")}
        ours = {"BUDDY_DATA": str(data), "BUDDY_PORT": str(port), "TEST_MARK": self._mark}
        with self._output.open("wb") as output:
            self.process = subprocess.Popen(
                command,
                cwd=folder,
                env=inherited | ours | env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                # Tests may themselves run under nohup, and an ignored signal is inherited.
                preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
            )

    @property
    def output(self):
        return self._output.read_text()

    def log(self, name):
        log = self.data / "logs" / f"{name}.log"
        return log.read_text() if log.exists() else ""

    def until(self, check):
        return until(check, describe=lambda: self.output)

    def until_it_says(self, words):
        self.until(lambda: words in self.output or self.process.poll() is not None)
        assert words in self.output

    def wait(self):
        return self.process.wait(DEADLINE_SECONDS)

    def processes(self):
        """All that it started and that still lives, orphans included: they inherit its mark."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get("TEST_MARK") == self._mark:
                    found.append(process)
        return [process for process in found if process.pid != self.process.pid]

    def running(self, word):
        """Its processes that have this word in their command."""
        found = []
        for process in self.processes():
            with suppress(psutil.Error):
                if word in words_of(process) and "up" not in words_of(process):
                    found.append(process)
        return found

    def close(self):
        self.process.kill()
        self.process.wait()
        for process in self.processes():
            with suppress(psutil.Error):
                process.kill()
