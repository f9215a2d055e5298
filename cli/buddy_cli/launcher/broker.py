"""A real NATS server with JetStream, on loopback and behind a password."""

import os
import re
import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from buddy_cli.launcher.broker_binary import Version, check_version
from buddy_cli.launcher.out_of_room import OutOfRoom
from buddy_cli.launcher.process import Process
from buddy_shared.errors import SetupError

# Older servers refuse the key, and sync once a minute.
SYNC_ALWAYS_SINCE: Version = (2, 10, 0)
# No limit but the disk. Left alone, the limit is 75% of the space that is free at each start, so
# a store that has outgrown that refuses all writes while the disk still has room.
MAX_STORE_BYTES = 2**50
# A large store is checked block by block after a crash.
START_SECONDS = 120
STOP_SECONDS = 10

USER = "buddy"
ADDRESS_FILE = "address"
ANY_PORT = -1
LISTENING = re.compile(r"Listening for client connections on 127\.0\.0\.1:(\d+)")


class Broker:
    """Keeps its store under `folder`. The first start takes a free port, and later ones keep it.

    with Broker(program, folder) as broker:
        connect(broker.url)
        broker.kill()
        broker.start()
    """

    def __init__(
        self, program: Path, folder: Path, *, log: Path | None = None, keep_open: Sequence[int] = ()
    ) -> None:
        self.port = ANY_PORT
        self._program = program
        self._folder = folder
        self._log = log or folder / "broker.log"
        self._keep_open = keep_open
        self._password = secrets.token_hex(24)
        self._config = configuration(check_version(program), self._password)
        self._process: Process | None = None

    @property
    def url(self) -> str:
        """It holds the password, so it must go into no log and no process's arguments."""
        return f"nats://{USER}:{self._password}@127.0.0.1:{self.port}"

    def start(self) -> None:
        """Start the server and wait until it takes clients."""
        settled = threading.Event()
        process = self.spawn(on_listening=settled.set, on_exit=settled.set)
        if not settled.wait(START_SECONDS) or process.status is not None:
            process.kill()
            raise SetupError(f"The broker did not start: {process.last_line} (see {self._log})")

    def spawn(self, *, on_listening: Callable[[], None], on_exit: Callable[[], None]) -> Process:
        """Start the server without waiting. The callbacks come from other threads."""

        out_of_room = OutOfRoom(self._folder, lambda: self._process)

        def hear(line: str) -> None:
            out_of_room.hear(line)
            if listening := LISTENING.search(line):
                self.port = int(listening[1])
                # On a full disk, Buddy can still be read without it.
                with suppress(OSError):
                    _write_secret(self._folder / ADDRESS_FILE, self.url)
                on_listening()

        self._folder.mkdir(parents=True, exist_ok=True)
        config = self._folder / "nats.conf"
        _write_secret(config, self._config)
        address = ["--addr", "127.0.0.1", "--port", str(self.port)]
        self._process = Process(
            [self._program, "--config", config, "--store_dir", self._folder, *address],
            self._log,
            keep_open=self._keep_open,
            on_line=hear,
            on_exit=on_exit,
        )
        return self._process

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            self._process.wait(STOP_SECONDS)
            self._process.kill()

    def kill(self) -> None:
        """End the server as a crash would."""
        if self._process:
            self._process.kill()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


def last_url(folder: Path) -> str | None:
    """Give the address of the broker that last ran in a folder, to whoever may read that."""
    try:
        return (folder / ADDRESS_FILE).read_text()
    except FileNotFoundError:
        return None


def configuration(version: Version, password: str) -> str:
    options = [f"max_file_store: {MAX_STORE_BYTES}"]
    if version >= SYNC_ALWAYS_SINCE:
        options.append("sync_interval: always")
    return (
        f"jetstream {{ {', '.join(options)} }}\n"
        f'authorization {{ user: {USER}, password: "{password}" }}\n'
    )


def _write_secret(path: Path, text: str) -> None:
    # Written over the old text, which is as long, so that a full disk has room for it.
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
        os.fchmod(file.fileno(), 0o600)
        file.write(text)
        file.truncate()
