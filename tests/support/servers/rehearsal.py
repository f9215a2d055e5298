"""Buddy as docker-compose.yml starts it, with a local process in place of each container."""

import re
import sys
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from buddy_shared.service import SERVICES
from buddy_shared.settings import Settings
from tests.support.buddy import Buddy, free_port, tokens_in
from tests.support.servers.common import ROOT, compose_file, process
from tests.support.servers.programs import pinned_nats
from tests.support.waiting import until

BUDDY = Path(sys.executable).with_name("buddy")
# Where each image listens. An address in the file that is not one of these fails the rehearsal.
LISTENS = {
    "nats": "nats://nats:4222",
    "neo4j": "bolt://neo4j:7687",
    "qdrant": "http://qdrant:6333",
    "redis": "redis://redis:6379",
    "jaeger": "http://jaeger:4318",
}
_DEFAULTED = re.compile(r"\$\{\w+:?-([^}]*)\}")


def nats_node(folder, port, *more):
    """Compose's command, with the container's paths and ports swapped for this machine's."""
    service = compose_file()["services"]["nats"]
    swaps = {"8222": free_port()}
    for volume in service["volumes"]:
        source, target, *_ = volume.split(":")
        swaps[target] = ROOT / source if source.startswith(".") else folder
    folder.mkdir(parents=True, exist_ok=True)
    words = [swaps.get(word, word) for word in service["command"]]
    command = [pinned_nats(), *words, "--addr", "127.0.0.1", "--port", port, *more]
    return process(command, port, folder / "nats.log")


class Rehearsal(Buddy):
    """`stand_ins` gives a local address for each server. Without one, its setting is left out.

    Requests go to each replica of the gateway in turn.
    """

    def __init__(self, folder, stand_ins, replicas, **variables):
        super().__init__(folder, **variables)
        self.stores = stand_ins
        self._addresses = {LISTENS[name]: stand_ins.get(name, "") for name in LISTENS}
        self._replicas = {name: replicas.get(name, 1) for name in SERVICES}
        self._ports = [self.port, *(free_port() for _ in range(1, self._replicas["gateway"]))]
        self._running = {}
        self._turns = cycle(self._ports)

    def start(self):
        self._stack, self._running = ExitStack(), {}
        try:
            for name, count in self._replicas.items():
                for copy in range(count):
                    self._start(name, copy)
            until(self._all_alive)
            until(self._signed_in)
            until(self.healthy)
        except BaseException:
            self.stop()
            raise

    def stop(self):
        for each in self._running.values():
            each.terminate()
        for each in self._running.values():
            each.wait(60)
        self._stack.close()

    def healthy(self):
        try:
            return all(self.request("GET", "/healthz").is_success for _ in self._ports)
        except httpx.TransportError:
            return False

    def request(self, method, path, **options):
        return super().request(method, f"http://127.0.0.1:{next(self._turns)}{path}", **options)

    @property
    def nats_url(self):
        return self.stores["nats"]

    def printed_tokens(self):
        return [token for log in self.folder.glob("gateway-*/log") for token in tokens_in(log)]

    def kill(self, name, copy):
        self._running[self.folder / f"{name}-{copy}"].kill()

    def strays(self):
        """Give the files of services with no volume, which would go with their containers."""
        services = compose_file()["services"]
        homes = (self.folder.glob(f"{n}-*/data") for n in SERVICES if "volumes" not in services[n])
        return [path for found in homes for home in found for path in home.rglob("*")]

    def _start(self, name, copy):
        services, home = compose_file()["services"], self.folder / f"{name}-{copy}"
        home.mkdir(parents=True, exist_ok=True)
        (home / "alive").unlink(missing_ok=True)
        local = {"/tmp/alive": str(home / "alive"), "0.0.0.0": "127.0.0.1", **self._addresses}
        env = self._env | {"BUDDY_DATA": str(home / "data")}
        for variable, given in services[name]["environment"].items():
            assert variable.removeprefix("BUDDY_").lower() in Settings.model_fields, variable
            value = _DEFAULTED.sub(r"\1", given)
            if host := urlsplit(value).hostname:
                assert value in self._addresses, value
                assert set(services[host]["networks"]) & set(services[name]["networks"]), value
            env[variable] = local.get(value, value)
        if name == "gateway":
            env["BUDDY_PORT"] = str(self._ports[copy])
            # In its container it listens on every address, and so demands tokens.
            listen = services[name]["environment"]["BUDDY_LISTEN"]
            env["BUDDY_REQUIRE_TOKEN"] = str(Settings(_env_file=None, listen=listen).demands_token)
        command = [BUDDY, *services[name]["command"]]
        started = process(command, None, home / "log", env=env, cwd=home)
        self._running[home] = self._stack.enter_context(started)

    def _signed_in(self):
        """The logs may also hold the token of a store that has since been wiped."""
        for token in self.printed_tokens():
            self.sign_in(token)
            if self.request("GET", "/api/access").is_success:
                return True
        return False

    def _all_alive(self):
        for home, each in self._running.items():
            assert each.poll() is None, (home / "log").read_text()
        return all((home / "alive").exists() for home in self._running)
