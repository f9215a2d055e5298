"""Programs that the tests on real servers need, fetched once into Buddy's cache."""

import os
import shutil
import subprocess

from filelock import FileLock

from buddy_shared.settings import Settings
from tests.support.servers.common import pinned_version

QUICK_TO_BUILD = ["-gcflags=all=-N -l -dwarf=false", "-ldflags=-s -w"]


def pinned_nats():
    version = pinned_version("nats")
    install = ["go", "install", *QUICK_TO_BUILD, f"github.com/nats-io/nats-server/v2@v{version}"]
    return _fetched(f"nats-{version}", "nats-server", lambda _: install)


def compose_command():
    plugin = ["docker", "compose"]
    if shutil.which("docker") and not _fails([*plugin, "version"]):
        return plugin
    create = ["micromamba", "create", "-qy", "-c", "conda-forge", "docker-compose", "-p"]
    return [
        shutil.which("docker-compose")
        or _fetched("compose", "docker-compose", lambda to: [*create, to])
    ]


def _fails(command):
    return subprocess.run(command, capture_output=True).returncode != 0


def _fetched(name, program, command_for):
    folder = Settings().cache / "test-servers" / name
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (folder / "bin" / program).exists():
            command = command_for(folder)
            assert shutil.which(command[0]), f"Getting {program} takes {command[0]}. Install it."
            subprocess.run(command, check=True, env=os.environ | {"GOBIN": str(folder / "bin")})
    return folder / "bin" / program
