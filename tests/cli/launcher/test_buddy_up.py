"""The `buddy up` command itself, with every real service."""

import signal
import socket
import sys
from pathlib import Path

import httpx

from buddy_shared.service import SERVICES

BUDDY = Path(sys.executable).with_name("buddy")


def is_healthy(buddy):
    assert buddy.process.poll() is None, buddy.output
    try:
        url = f"http://127.0.0.1:{buddy.port}/healthz"
        return httpx.get(url, trust_env=False, timeout=30).is_success
    except httpx.TransportError:
        return False


def test_buddy_recovers_from_the_death_of_any_process_even_the_launcher(launch, tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit('a file of the reader was imported')")
    first = launch([BUDDY, "up", "--scale", "extract=2"])
    first.until(lambda: is_healthy(first))
    assert len(first.running("buddy_shared.service")) == len(SERVICES) + 1

    for word, name in [("graph", "graph"), ("--store_dir", "broker")]:
        first.running(word)[0].kill()
        first.until_it_says(f"Restarted {name}.")
        first.until(lambda: is_healthy(first))

    first.process.kill()
    second = launch([BUDDY, "up"], port=first.port)
    first.until(lambda: not first.processes())
    second.until(lambda: is_healthy(second))

    second.process.send_signal(signal.SIGINT)
    assert second.wait() == 0
    assert "did not stop in time" not in second.output
    assert not second.processes()


def test_the_browser_is_opened_on_the_users_space(launch, tmp_path):
    (browser := tmp_path / "browser").write_text('#!/bin/sh\necho "$1" > part && mv part opened')
    browser.chmod(0o755)
    buddy = launch([BUDDY, "up"], BROWSER=str(browser), BUDDY_SPACE="ada")
    buddy.until((tmp_path / "opened").exists)
    address = (tmp_path / "opened").read_text().strip()
    assert address == f"http://127.0.0.1:{buddy.port}/?space=ada"
    page = httpx.get(address, trust_env=False)
    assert "<title>Buddy</title>" in page.text
    assert "default-src 'none'" in page.headers["content-security-policy"]


def test_while_the_model_downloads_the_address_is_printed_and_health_says_why(launch, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent_hub:
        buddy = launch(
            [BUDDY, "up", "--sample"],
            BUDDY_CACHE=str(tmp_path / "empty"),
            HF_ENDPOINT=f"http://127.0.0.1:{silent_hub.getsockname()[1]}",
            HF_HUB_OFFLINE="0",
            no_proxy="127.0.0.1",
        )
        url = f"http://127.0.0.1:{buddy.port}"
        buddy.until_it_says(f"Buddy is running at {url}")
        assert "is ready" not in buddy.output
        buddy.until(lambda: "downloading" in httpx.get(f"{url}/healthz", trust_env=False).text)
