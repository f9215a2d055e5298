"""Asks a warm process for children, which share its memory and skip its second of imports."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Protocol

from buddy_shared.nursery import server

# -P keeps files in the working folder from being imported in place of libraries.
PYTHON = (sys.executable, "-P", "-m")
# On macOS, some of the system's libraries crash in a process that forked and did not exec.
FORKS = sys.platform == "linux"

Streams = tuple[int, int, int]


class Child(Protocol):
    """As much of `subprocess.Popen` as a fork offers."""

    @property
    def pid(self) -> int: ...

    def wait(self) -> int: ...

    def send_signal(self, number: int, /) -> None: ...


class Nursery:
    """Its process starts when first needed, and again if it died or left after `idle_seconds`.

    That process and its forks end with this one.
    """

    def __init__(
        self,
        imports: Sequence[str],
        *,
        env: Mapping[str, str] | None = None,
        keep_open: Sequence[int] = (),
        idle_seconds: float | None = None,
    ) -> None:
        self._brief = json.dumps([imports, idle_seconds])
        self._env = env
        self._keep_open = keep_open
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        self._turn = threading.RLock()

    def start(
        self, module: str, arguments: Sequence[str], streams: Streams, group: int | None = None
    ) -> Child:
        """Run a module's `main`, as `python -m` would. The first call waits for the imports."""
        order = server.Order(module, list(arguments), group)
        with self._turn:
            for _ in range(2 * FORKS):
                with suppress(ConnectionError):
                    return _Fork(self._orders(), order, streams)
                self.close()
        # If an import is what fails, it now does so into the child's own streams.
        return self._spawn([module, *arguments], streams, group)

    def close(self) -> None:
        with self._turn:
            if self._running:
                (process, orders), self._running = self._running, None
                orders.close()
                process.wait()

    def _orders(self) -> socket.socket:
        if not self._running:
            ours, theirs = _pair()
            with theirs:
                streams = (theirs.fileno(), subprocess.DEVNULL, subprocess.DEVNULL)
                self._running = self._spawn([server.__name__, self._brief], streams, 0), ours
        return self._running[1]

    def _spawn(
        self, words: Sequence[str], streams: Streams, group: int | None
    ) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [*PYTHON, *words],
            env=self._env,
            stdin=streams[0],
            stdout=streams[1],
            stderr=streams[2],
            pass_fds=self._keep_open,
            process_group=group,
        )


class _Fork:
    def __init__(self, orders: socket.socket, order: server.Order, streams: Streams) -> None:
        self._line, theirs = _pair()
        self._status: int | None = None
        self._waiting = threading.Lock()
        try:
            with theirs:
                socket.send_fds(orders, [json.dumps(order).encode()], [*streams, theirs.fileno()])
            if (pid := self._hear()) is None:
                raise ConnectionError("The nursery has gone.")
            if pid < 0:
                raise OSError(-pid, os.strerror(-pid))
        except OSError:
            self._line.close()
            raise
        self.pid = pid

    def wait(self) -> int:
        """A child that died with its nursery ends as with SIGHUP: it did nothing wrong itself."""
        with self._waiting:
            if self._status is None:
                told = self._hear()
                self._status = -signal.SIGHUP if told is None else told
                self._line.close()
            return self._status

    def send_signal(self, number: int, /) -> None:
        with suppress(OSError):  # It has ended.
            self._line.send(bytes([number]))

    def _hear(self) -> int | None:
        while True:
            # A line that is closed with a signal unread is reset, ahead of its last words.
            with suppress(ConnectionResetError):
                words = self._line.recv(server.ORDER_BYTES)
                return int(words) if words else None


def _pair() -> tuple[socket.socket, socket.socket]:
    return socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
