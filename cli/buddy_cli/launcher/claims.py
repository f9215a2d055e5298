"""What one Buddy needs to itself before it starts: a data folder and a port."""

import errno
import os
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from buddy_cli.launcher.data_format import FILE, check_format, record_format
from buddy_shared.errors import SetupError
from buddy_shared.service import SERVICES

# The processes of a launcher that was just killed hold its lock for a moment longer.
LOCK_SECONDS = 3
LOCK_POLL_SECONDS = 0.05
OURS = {*SERVICES, "broker", "logs", "up.lock", FILE}


@contextmanager
def claim_data(data: Path, url: str) -> Iterator[int]:
    """Make and lock the data folder, and yield the lock's file descriptor.

    Children that inherit the descriptor share the lock. It is then free only when the last of
    them has gone, so two brokers can never have the same store open.
    """
    check_format(data)
    with ExitStack() as stack:
        stack.callback(os.umask, os.umask(0o077))
        try:
            data.mkdir(parents=True, exist_ok=True)
            lock = stack.enter_context((data / "up.lock").open("a+"))
            _take(lock, data)
            _make_private(data)
            record_format(data)
            lock.truncate(0)
            print(f"process {os.getpid()}, at {url}", file=lock, flush=True)
        except OSError as error:
            cause = "It is a file" if data.is_file() else error.strerror
            raise SetupError(
                f"Cannot keep Buddy's data in {data}: {cause}. Choose another folder with --data."
            ) from error
        yield lock.fileno()


def last_address(data: Path) -> str | None:
    lock = data / "up.lock"
    return lock.read_text().partition(", at ")[2].strip() if lock.exists() else None


def check_port_is_free(port: int) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(
                f"Port {port} is in use by another program, or another Buddy. "
                "Stop that, or choose another port with --port."
            ) from error
        raise SetupError(
            f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}. "
            "Choose another port with --port."
        ) from error


def _make_private(data: Path) -> None:
    """The user may have made the folder, or a copy have loosened it.

    One that holds other things too, such as a home folder, keeps its own mode.
    """
    entries = list(data.iterdir())
    ours = [each for each in entries if each.name in OURS]
    for path in [*ours, data] if ours == entries else ours:
        # Some file systems have no modes.
        with suppress(OSError):
            path.chmod(path.stat().st_mode & 0o700)


def _take(lock: IO[str], data: Path) -> None:
    import fcntl  # Windows has none, and must get far enough to be told about WSL.

    deadline = time.monotonic() + LOCK_SECONDS
    while time.monotonic() < deadline:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(LOCK_POLL_SECONDS)
        else:
            return
    lock.seek(0)
    raise SetupError(
        f"Buddy is already running on the data in {data} ({lock.read().strip()}). "
        "Use that one, stop it, or start another with its own --data and --port."
    )
