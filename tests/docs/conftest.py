import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

from buddy_cli.sample import SYNTHETIC_SPACE
from buddy_shared.settings import Settings
from tests.docs.pages import ROOT
from tests.support.buddy import free_port
from tests.support.waiting import until


@dataclass(frozen=True)
class Clone:
    """A folder like a clone in which `make run` is running, and the environment of its user."""

    folder: Path
    env: dict[str, str]
    url: str


@pytest.fixture(scope="module")
def clone(tmp_path_factory, nats_program):
    """Not the checkout itself, where a `.env` may name the developer's own servers."""
    folder, port = tmp_path_factory.mktemp("clone"), free_port()
    (folder / ".venv").symlink_to(sys.prefix)
    env = os.environ | {
        "HOME": str(folder),
        "BUDDY_CACHE": str(Settings().cache),
        "BUDDY_DATA": str(folder / "data"),
        "BUDDY_NATS_SERVER": str(nats_program),
        "BUDDY_PORT": str(port),
        "MAKEFLAGS": "",
        "no_proxy": "127.0.0.1",
    }
    # The tests could not be running if `setup` had not been done.
    command = ["make", "-f", ROOT / "Makefile", "-o", "setup", "run", "ARGS=--no-browser"]
    log, url = folder / "run.log", f"http://127.0.0.1:{port}"

    def has_its_samples():
        assert run.poll() is None, log.read_text()
        if f"?space={SYNTHETIC_SPACE}" not in log.read_text():
            return False
        reply = httpx.get(
            f"{url}/api/documents?space={SYNTHETIC_SPACE}", trust_env=False, timeout=60
        )
        return {each["status"] for each in reply.json()["documents"]} == {"ready"}

    with (
        log.open("wb") as output,
        subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=output) as run,
    ):
        try:
            until(has_its_samples, describe=log.read_text, longest=1)
            yield Clone(folder, env, url)
        finally:
            run.terminate()
