import os
from uuid import uuid4

import pytest

from tests.support.buddy import FRIEND, Buddy, free_port
from tests.support.guarded import guarded_gateway
from tests.support.lives import life
from tests.support.servers.rehearsal import Rehearsal, nats_node
from tests.support.textbooks import inference_pdf

SETTINGS = {
    "BUDDY_ACK_WAIT_SECONDS": "3",
    "BUDDY_MAX_UPLOAD_MB": "2",
    "BUDDY_ALLOWED_ORIGINS": FRIEND,
}
# Qdrant's local mode, which stands in for its server, can belong to only one process.
REPLICAS = {"gateway": 2, "extract": 2, "graph": 2, "chat": 2}


@pytest.fixture(scope="session")
def _shared_buddy(request):
    return request.getfixturevalue("rehearsal" if request.config.getoption("servers") else "_local")


@pytest.fixture(scope="session")
def _local(tmp_path_factory, nats_program):
    with Buddy(tmp_path_factory.mktemp("buddy"), **SETTINGS) as running:
        yield running


@pytest.fixture(scope="session")
def rehearsal(tmp_path_factory, neo4j_variables, redis_url):
    folder, port, login = tmp_path_factory.mktemp("compose"), free_port(), dict(neo4j_variables)
    stand_ins = {
        "nats": f"nats://127.0.0.1:{port}",
        "neo4j": login.pop("BUDDY_NEO4J_URL"),
        "qdrant": (folder / "qdrant").as_uri(),
        "redis": redis_url,
    }
    with (
        nats_node(folder / "nats", port),
        Rehearsal(folder, stand_ins, REPLICAS, **SETTINGS, **login) as running,
    ):
        yield running


@pytest.fixture(scope="module")
def guarded(_local, tmp_path_factory):
    """A second gateway of the shared Buddy, which demands tokens. A restart would strand it."""
    with guarded_gateway(_local, tmp_path_factory.mktemp("guarded")) as running:
        yield running


@pytest.fixture
def buddy(_shared_buddy):
    """One Buddy serves every test that does not need its own, each in a new space."""
    _shared_buddy.space = uuid4().hex
    return _shared_buddy


@pytest.fixture
def book(buddy):
    document = buddy.add("trials.pdf", inference_pdf())
    assert document["status"] == "ready", document
    return document


@pytest.fixture
def embedded_book(book):
    if book["stages"]["embed"] != "done" and not os.environ.get("CI"):
        pytest.skip("The embedding model could not be downloaded.")
    return book


@pytest.fixture(scope="session")
def stocked_space(_shared_buddy):
    _shared_buddy.space = space = f"stocked-{uuid4().hex}"
    for name, content in (("trials.pdf", inference_pdf()), ("life.jsonl", life())):
        assert _shared_buddy.add(name, content)["status"] == "ready"
    return space


@pytest.fixture
def stocked(stocked_space, buddy):
    """A space with a book and a life log, shared by the tests that only read."""
    buddy.space = stocked_space
    return buddy
