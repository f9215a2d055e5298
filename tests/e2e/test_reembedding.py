"""Changing the embedding model of a library that is already there."""

import threading

from tests.support.buddy import Buddy
from tests.support.embedding_server import EmbeddingServer
from tests.support.waiting import DEADLINE_SECONDS

NOTES = b"# Bees\n\nBees make honey from nectar.\n\n# Wasps\n\nWasps build paper nests.\n"


def test_a_change_of_model_embeds_again_while_keyword_search_carries_on(tmp_path, nats_program):
    def started(model):
        return Buddy(tmp_path, BUDDY_EMBEDDING_URL=server.url, BUDDY_EMBEDDING_MODEL=model)

    def passages_sent():
        return sum("nectar" in text for request in server.requests for text in request["input"])

    with EmbeddingServer(width=64) as server:
        with started("narrow") as buddy:
            first = buddy.add("notes.md", NOTES)
            assert buddy.get("/api/search", q="honey")["method"] == "hybrid"

        released = threading.Event()
        server.width = 1536
        server.hold = lambda texts: "nectar" in " ".join(texts) and released.wait(DEADLINE_SECONDS)
        with started("wide") as buddy:
            found = buddy.get("/api/search", q="honey")
            assert (found["method"], found["results"][0]["ref"]["page"]) == ("keyword", 1)
            assert "embedding model has changed" in found["warnings"][0]
            assert buddy.get(f"/api/documents/{first['id']}")["stages"]["embed"] == "running"

            released.set()
            assert buddy.settled(first["id"]) == first
            found = buddy.get("/api/search", q="honey")
            assert (found["method"], found["warnings"]) == ("hybrid", [])
            assert found["results"][0]["similarity"] > 0.2

            server.faults = [(400, {"error": "too long"})]
            refused = buddy.add("more.md", b"Hornets are large wasps.")
            assert (refused["status"], refused["stages"]["embed"]) == ("ready", "skipped")
            assert "too long" in refused["warnings"][0]

            buddy.restart()
            assert buddy.settled(refused["id"])["stages"]["embed"] == "done"
            assert passages_sent() == 2
