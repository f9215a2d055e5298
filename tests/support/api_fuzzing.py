"""Runs Schemathesis on a Buddy whose space has been furnished."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support.servers.common import ROOT


def fuzz_api(buddy, *flags):
    """Only a 5xx, or no reply at all, counts as a failure."""
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{buddy.url}/openapi.json"]
    env = {
        "SCHEMATHESIS_HOOKS": "tests.support.api_hooks",
        "PYTHONPATH": str(ROOT),
        "NO_PROXY": "127.0.0.1",
        "SPACE": buddy.space,
        "REAL_IDS": json.dumps(_real_ids(buddy)),
    }
    checks = ["--checks", "not_a_server_error", "--suppress-health-check", "all"]
    return subprocess.run(
        [*command, *checks, "--generation-database", "none", "--no-color", *flags],
        cwd=buddy.folder,
        env=os.environ | env,
        capture_output=True,
        text=True,
        check=False,
    )


def _real_ids(buddy):
    documents = buddy.get("/api/documents")["documents"]
    route, facts = f"/api/documents/{documents[0]['id']}", buddy.get("/api/facts")["facts"]
    concepts = [each["id"] for each in buddy.get(f"{route}/graph")["concepts"]]
    attempt = {"concept_id": concepts[-1], "kind": "self", "rating": "again"}
    return {
        "document_id": [each["id"] for each in documents],
        "session_id": [buddy.session(documents[0]) for _ in range(8)],
        "page": [1, 2, 3],
        "concept_id": concepts,
        "other_id": concepts,
        "fact_id": [each["id"] for each in facts],
        "memory_id": [each["ref"]["memory_id"] for each in facts],
        "review_id": [missed := buddy.post("/api/reviews", **attempt)["id"]],
        "walk_id": [missed],
        "annotation_id": [buddy.post(f"{route}/annotations", page=1, note="Why?")["id"]],
    }
