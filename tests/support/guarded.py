"""A gateway that demands tokens, as under Compose, in front of a Buddy that is already running."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import httpx

from buddy_cli.ownership import recover
from buddy_shared.settings import Settings
from tests.support.buddy import COMMAND, Buddy
from tests.support.servers.common import process


class Guarded(Buddy):
    def issue(self, name, access, *spaces):
        return self.post("/api/tokens", name=name, access=access, spaces=spaces)["token"]

    def visitor(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.Client(base_url=self.url, headers=headers, timeout=60, trust_env=False)


@contextmanager
def guarded_gateway(behind, folder):
    gateway = Guarded(folder, BUDDY_NATS_URL=behind.nats_url, BUDDY_REQUIRE_TOKEN="true")
    gateway.behind = behind
    env = gateway._env | {"BUDDY_PORT": str(gateway.port), "BUDDY_DATA": str(gateway.data)}
    with (
        closing(gateway.http),
        process([*COMMAND, "serve", "gateway"], gateway.port, folder / "log", env=env, cwd=folder),
    ):
        # `recover` runs an event loop, and in a browser test this thread has Playwright's.
        with ThreadPoolExecutor(1) as thread:
            settings = Settings(_env_file=None, nats_url=behind.nats_url)
            gateway.sign_in(thread.submit(recover, settings).result())
        yield gateway
