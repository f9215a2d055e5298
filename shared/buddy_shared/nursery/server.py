"""The process that forks. It has one thread, so a fork is safe.

Its standard input is a socket, on which each order comes with a child's three streams and a line.
It tells the child's id and then its exit status on that line, and passes on the signals that it
hears there. When a line closes it kills that child, and when its input closes it kills them all.
If it is killed itself, the kernel does that. If it cannot fork, the id is the negative of `errno`.
"""

import ctypes
import json
import os
import select
import signal
import socket
import sys
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

from buddy_shared.importing import lasting_imports

ORDER_BYTES = 65_536
_PR_SET_PDEATHSIG = 1
_STOPS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)


class Order(NamedTuple):
    module: str
    arguments: list[str]
    group: int | None


class Server:
    def __init__(self, idle_seconds: float | None) -> None:
        self._idle_seconds = idle_seconds
        self._orders = socket.socket(fileno=os.dup(0))
        self._pid = os.getpid()
        self._lines: dict[int, socket.socket] = {}
        self._alarm, self._bell = socket.socketpair()
        self._bell.setblocking(False)
        signal.set_wakeup_fd(self._bell.fileno())
        # A signal to stop is meant for the children, who need this process until they have.
        self._handlers = {
            number: signal.signal(number, lambda *_: None) for number in (*_STOPS, signal.SIGCHLD)
        }

    def serve(self) -> Order | None:
        """Return in each child with its order, and at last in this process with None."""
        while ready := self._wait():
            for pid, line in list(self._lines.items()):
                if line in ready:
                    self._pass_on(pid, line)
            if self._alarm in ready:
                self._alarm.recv(ORDER_BYTES)
                self._reap()
            if self._orders in ready:
                message, files, _, _ = socket.recv_fds(self._orders, ORDER_BYTES, 4)
                if not message:
                    break
                if self._fork(order := Order(*json.loads(message)), files):
                    return order
        for pid in self._lines:
            os.kill(pid, signal.SIGKILL)
        return None

    def _wait(self) -> list[socket.socket]:
        watched = [self._orders, self._alarm, *self._lines.values()]
        return select.select(watched, [], [], None if self._lines else self._idle_seconds)[0]

    def _pass_on(self, pid: int, line: socket.socket) -> None:
        # The child is not yet waited for, so its id cannot have passed to another process.
        said = b""
        with suppress(OSError):
            said = line.recv(1)
        os.kill(pid, said[0] if said else signal.SIGKILL)

    def _reap(self) -> None:
        for pid in list(self._lines):
            ended, status = os.waitpid(pid, os.WNOHANG)
            if ended:
                with self._lines.pop(pid) as line, suppress(OSError):
                    line.send(b"%d" % os.waitstatus_to_exitcode(status))

    def _fork(self, order: Order, files: list[int]) -> bool:
        """Tell whether this is now the child."""
        *streams, last = files
        line = socket.socket(fileno=last)
        # Held back, or one that came before the child has its own handlers would be lost.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
        try:
            pid = os.fork()
        except OSError as error:
            pid = -(error.errno or 1)
        if pid:
            self._announce(pid, order, line)
        else:
            self._become_child(order, streams, line)
        for stream in streams:
            os.close(stream)
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        return not pid

    def _announce(self, pid: int, order: Order, line: socket.socket) -> None:
        """The child joins its group too, and so is in it whichever of the two runs first."""
        if pid > 0 and order.group is not None:
            with suppress(OSError):
                os.setpgid(pid, order.group)
        with suppress(OSError):
            line.send(b"%d" % pid)
        if pid > 0:
            self._lines[pid] = line
        else:
            line.close()

    def _become_child(self, order: Order, streams: list[int], line: socket.socket) -> None:
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
        if os.getppid() != self._pid:
            os._exit(1)
        signal.set_wakeup_fd(-1)
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        for target, stream in enumerate(streams):
            os.dup2(stream, target)
        if order.group is not None:
            os.setpgid(0, order.group)
        for each in (line, self._orders, self._alarm, self._bell, *self._lines.values()):
            each.close()


def main() -> None:
    modules, idle_seconds = json.loads(sys.argv[1])
    server = Server(idle_seconds)
    with lasting_imports():
        for module in modules:
            import_module(module)
    if not (order := server.serve()):
        os._exit(0)
    os.environ["SPT_NOENV"] = "1"
    from setproctitle import setproctitle

    setproctitle(" ".join(["python", "-m", order.module, *order.arguments]))
    sys.argv = [order.module, *order.arguments]
    import_module(order.module).main()


if __name__ == "__main__":
    main()
