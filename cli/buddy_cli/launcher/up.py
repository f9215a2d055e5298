"""`buddy up`: the broker, then every service, in the foreground until a signal stops them."""

import json
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial

from buddy_cli.launcher.broker import Broker
from buddy_cli.launcher.broker_binary import find_nats_server
from buddy_cli.launcher.claims import check_port_is_free, claim_data
from buddy_cli.launcher.process import Process
from buddy_cli.launcher.readiness import wait_until_healthy
from buddy_cli.launcher.supervisor import Job, Supervisor
from buddy_shared.errors import BuddyError, SetupError
from buddy_shared.nursery.client import PYTHON, Nursery
from buddy_shared.service import SERVICES
from buddy_shared.settings import Settings

RUN_SERVICE = [*PYTHON, "buddy_shared.service"]
# What most services need. None of these starts a thread, which would not survive a fork.
COMMON_IMPORTS = [
    "buddy_shared.bus.client",
    "buddy_shared.contracts.chat",
    "buddy_shared.contracts.inquiry",
    "buddy_shared.contracts.profile",
    "buddy_shared.contracts.spaces",
    "buddy_shared.contracts.timeline",
    "buddy_shared.llm.model",
    "buddy_shared.service",
    "buddy_shared.telemetry",
    "buddy_shared.text.periods",
    "buddy_shared.text.sentences",
    "numpy",
]
# An embedded store, like the port, can belong to only one process. These settings replace one.
SERVER_STORES = {"graph": "neo4j_url", "retrieve": "qdrant_url", "chat": "redis_url"}
# Each worker loads the embedding model, so a slip of the finger could exhaust the memory.
MAX_WORKERS = 64
# Lets an `on_ready` that was cut short put the terminal back as it found it.
TIDY_SECONDS = 2

Commands = Mapping[str, Sequence[str]]


def run(
    settings: Settings,
    *,
    scale: dict[str, int],
    on_ready: Callable[[], None],
    say: Callable[[str], None],
) -> None:
    """Run Buddy until SIGINT, SIGTERM or SIGHUP. Call it on the main thread.

    `on_ready` runs once, on another thread. If it raises, that is reported and Buddy stays up.
    """
    if sys.platform == "win32":
        raise SetupError(
            "Buddy does not run on Windows itself. Run it in WSL (`wsl --install`); "
            "your Windows browser can reach it there."
        )
    serve(settings, service_commands(scale, settings), on_ready=on_ready, say=say)


def service_commands(scale: Mapping[str, int], settings: Settings) -> Commands:
    """Name each process, and give its command. Further workers are extract-2, extract-3, ..."""
    for name, count in scale.items():
        if store := SERVER_STORES.get(name):
            if (getattr(settings, store) or "file:").startswith("file:"):
                raise SetupError(
                    f"Cannot scale {name!r}: it runs as one process on its embedded store. "
                    f"Name a server in BUDDY_{store.upper()}, or use --scale extract=N."
                )
        elif name != "extract":
            cause = "runs as one process" if name in SERVICES else "is not a service"
            raise SetupError(f"Cannot scale {name!r}: it {cause}. Use --scale extract=N.")
        if not 1 <= count <= MAX_WORKERS:
            raise SetupError(f"--scale {name} takes 1 to {MAX_WORKERS} workers, not {count}.")
    return {
        name if copy == 1 else f"{name}-{copy}": [*RUN_SERVICE, name]
        for name in SERVICES
        for copy in range(1, scale.get(name, 1) + 1)
    }


def serve(
    settings: Settings,
    commands: Commands,
    *,
    on_ready: Callable[[], None],
    say: Callable[[str], None],
) -> None:
    """Run a broker and these commands, one of which answers /healthz on the settings' port."""
    say = _even_without_a_terminal(say)
    logs = settings.data / "logs"
    supervisor = Supervisor(say)

    def greet() -> None:
        slow = f"Buddy is slow to start, and is still trying. The logs are in {logs}"
        if wait_until_healthy(
            settings.gateway_url, give_up=lambda: supervisor.stopping, on_slow=lambda: say(slow)
        ):
            supervisor.note_healthy()
            try:
                on_ready()
            except BuddyError as error:
                if not supervisor.stopping:
                    say(str(error))

    greeter = threading.Thread(target=greet, daemon=True)
    with claim_data(settings.data, settings.gateway_url) as lock:
        check_port_is_free(settings.port)
        program = find_nats_server(settings, say)
        broker = Broker(
            program, settings.data / "broker", log=logs / "broker.log", keep_open=[lock]
        )
        with ExitStack() as afterwards, _stopped_by_signals(supervisor):
            _start_broker(supervisor, broker)
            env = child_environment(settings, broker.url)
            nursery = Nursery(COMMON_IMPORTS, env=env, keep_open=[lock])
            afterwards.enter_context(closing(nursery))
            start = partial(Process, env=env, keep_open=[lock], nursery=nursery)
            services = [
                Job(name, partial(start, command, logs / f"{name}.log"))
                for name, command in commands.items()
            ]
            greeter.start()
            supervisor.run(services)
    greeter.join(TIDY_SECONDS)


def child_environment(settings: Settings, nats_url: str) -> dict[str, str]:
    """This process's environment, with every setting as it stands after flags and .env."""
    values = settings.model_dump(mode="json") | {"nats_url": nats_url, "token": None}
    ours = {f"BUDDY_{name.upper()}": value for name, value in values.items()}
    env = {name: value for name, value in os.environ.items() if name.upper() not in ours}
    for name, value in ours.items():
        if value is not None:
            env[name] = value if isinstance(value, str) else json.dumps(value)
    # The safe path keeps a `random.py` in the user's current folder from being imported.
    return env | {"PYTHONSAFEPATH": "1", "PYTHONUNBUFFERED": "1", "OPENBLAS_NUM_THREADS": "1"}


def _start_broker(supervisor: Supervisor, broker: Broker) -> None:
    listening = threading.Event()

    def on_listening() -> None:
        listening.set()
        supervisor.wake()

    job = Job("broker", partial(broker.spawn, on_listening=on_listening))
    supervisor.run([job], until=listening.is_set)


@contextmanager
def _stopped_by_signals(supervisor: Supervisor) -> Iterator[None]:
    signals = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # As it is under nohup.
        signals.append(signal.SIGHUP)

    def on_signal(number: int, _: object) -> None:
        # Only a second Ctrl-C means "hurry". The others often come twice, from make or a shell.
        if number == signal.SIGINT or not supervisor.stopping:
            supervisor.ask_to_stop()

    previous = {number: signal.signal(number, on_signal) for number in signals}
    try:
        yield
    finally:
        supervisor.stop()
        for number, handler in previous.items():
            signal.signal(number, handler)


def _even_without_a_terminal(say: Callable[[str], None]) -> Callable[[str], None]:
    def say_if_possible(message: str) -> None:
        with suppress(OSError):
            say(message)

    return say_if_possible
