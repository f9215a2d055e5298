"""Waits for the gateway to report that every service answers."""

import time
from collections.abc import Callable

import httpx

from buddy_cli.client import direct_client

POLL_SECONDS = 0.1
# The gateway asks every service before it answers.
ANSWER_SECONDS = 15
# Several times a cold start on a busy laptop.
PATIENCE_SECONDS = 60


def wait_until_healthy(
    url: str, *, give_up: Callable[[], bool], on_slow: Callable[[], None]
) -> bool:
    """Tell whether Buddy became healthy. `on_slow` is called once, if that takes very long."""
    slow_at: float | None = time.monotonic() + PATIENCE_SECONDS
    with direct_client(url, ANSWER_SECONDS) as client:
        while not give_up():
            if _is_healthy(client, url):
                return not give_up()
            if slow_at and time.monotonic() > slow_at:
                slow_at = None
                on_slow()
            time.sleep(POLL_SECONDS)
    return False


def _is_healthy(client: httpx.Client, url: str) -> bool:
    try:
        return client.get(f"{url}/healthz").status_code == httpx.codes.OK
    except httpx.HTTPError:
        return False
