"""docker-compose.yml: what Compose makes of it, and Buddy started as it says."""

import json
import subprocess

import pytest

from buddy_shared.service import SERVICES
from tests.support.servers.common import ROOT
from tests.support.servers.programs import compose_command
from tests.support.textbooks import inference_pdf

pytestmark = pytest.mark.servers


@pytest.fixture(scope="module")
def config():
    command = [*compose_command(), "--profile", "ollama", "config", "--format", "json"]
    return json.loads(subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout)


def test_every_container_is_pinned_checked_and_restarted(config):
    assert set(SERVICES) < set(config["services"])
    for name, service in config["services"].items():
        assert service["image"].partition(":")[2].lstrip("v")[0].isdigit(), name
        assert service["healthcheck"]["test"], name
        assert service["restart"] == "unless-stopped", name


def test_only_the_gateway_and_the_viewer_are_published_and_the_stores_are_shut_in(config):
    services = config["services"]
    published = {(n, port["host_ip"]) for n, s in services.items() for port in s.get("ports", ())}
    assert published == {("gateway", "127.0.0.1"), ("jaeger", "127.0.0.1")}
    for store in ("nats", "neo4j", "qdrant", "redis"):
        assert all(config["networks"][each].get("internal") for each in services[store]["networks"])
        assert any(volume["type"] == "volume" for volume in services[store]["volumes"])


def test_of_two_gateways_one_prints_the_owners_link_and_both_demand_it(rehearsal):
    assert rehearsal.printed_tokens() == [rehearsal.token]
    for _ in range(2):
        assert rehearsal.get("/api/access")["access"] == "owner"
    for _ in range(2):
        stranger = rehearsal.request("GET", "/api/documents", headers={"Authorization": ""})
        assert stranger.status_code == 401


def test_a_service_with_no_volume_keeps_nothing_on_its_own_disk(rehearsal, buddy):
    assert buddy.add("trials.pdf", inference_pdf())["status"] == "ready"
    assert buddy.ask("I live in Leeds.")["method"] == "noted"
    assert rehearsal.strays() == []
