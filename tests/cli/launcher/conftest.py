import pytest

from tests.cli.launcher.running import Launcher
from tests.support.buddy import free_port


@pytest.fixture
def launch(tmp_path, nats_program):
    launchers = []

    def start(command, *, data=tmp_path / "my data", port=None, **env):
        env["BUDDY_NATS_SERVER"] = env.get("BUDDY_NATS_SERVER", str(nats_program))
        env.setdefault("BROWSER", "true")
        launchers.append(Launcher(command, tmp_path, data, port or free_port(), env))
        return launchers[-1]

    yield start
    for launcher in launchers:
        launcher.close()
