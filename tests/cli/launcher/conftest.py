import pytest

from buddy_cli.launcher.broker_binary import find_nats_server
from buddy_shared.settings import Settings
from tests.cli.launcher.running import Launcher, free_port


@pytest.fixture(scope="session")
def nats_program():
    return find_nats_server(Settings())


@pytest.fixture
def launch(tmp_path, nats_program):
    launchers = []

    def start(command, *, data=tmp_path / "my data", port=None, **env):
        env["BUDDY_NATS_SERVER"] = env.get("BUDDY_NATS_SERVER", str(nats_program))
        launchers.append(Launcher(command, tmp_path, data, port or free_port(), env))
        return launchers[-1]

    yield start
    for launcher in launchers:
        launcher.close()
