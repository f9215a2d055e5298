"""One Buddy with a collector. All that its user brings has the word FROST in it."""

import json
import sqlite3
from contextlib import closing, contextmanager
from urllib.parse import quote

import pytest

import asyncapi
from buddy_shared.bus.topology import CONSUMERS
from buddy_shared.service import SERVICES
from tests.support.buddy import Buddy
from tests.support.collector import OFTEN, Collector
from tests.support.lives import life
from tests.support.textbooks import IN_USE_PAGE, inference_pdf
from tests.support.waiting import until

FROST = "frost"
DRAWING = "mindmap-mindmap-concepts-extracted-v1"


@pytest.fixture(scope="module")
def collector():
    with Collector() as running:
        yield running


@pytest.fixture(scope="module")
def buddy(tmp_path_factory, collector):
    """Whichever tests have run, nothing that was logged or exported may hold the user's words."""
    settings = {"OTLP_ENDPOINT": collector.url, "LOG_LEVEL": "debug"}
    settings |= {"RETRY_SECONDS": "0.02", "MAX_ATTEMPTS": "3"}
    variables = OFTEN | {f"BUDDY_{name}": value for name, value in settings.items()}
    with Buddy(tmp_path_factory.mktemp("traced"), **variables) as running:
        running.space = f"{FROST}-space"
        yield running
    logs = [path.read_bytes() for path in (running.data / "logs").iterdir()]
    for word in (FROST, "hypothesis", "woodwork"):
        assert not [each for each in (*logs, collector.everything()) if word.encode() in each]


@pytest.fixture(scope="module")
def upload(buddy):
    response = buddy.upload(f"{FROST}.pdf", inference_pdf())
    assert buddy.settled(response.json()["id"])["status"] == "ready"
    return response


def assert_crosses(collector, response, services):
    def spans():
        wanted = response.headers["buddy-trace-id"]
        return [(by, span) for by, span in collector.spans() if span.trace_id.hex() == wanted]

    def is_one_tree():
        found = spans()
        known = {span.span_id for _, span in found}
        roots = [by for by, span in found if span.parent_span_id not in known]
        return roots == ["gateway"] and {by for by, _ in found} >= {"gateway", *services.split()}

    assert response.is_success, response.text
    until(is_one_tree, 30, lambda: [(by, span.name) for by, span in spans()])


def logged(buddy, service):
    lines = (buddy.data / "logs" / f"{service}.log").read_text().splitlines()
    return [json.loads(line) for line in lines if line.startswith("{")]


def test_an_upload_is_one_trace_whose_id_the_logs_carry(buddy, collector, upload):
    assert_crosses(collector, upload, "ingest extract graph retrieve mindmap")
    for service in ("ingest", "mindmap"):
        traces = {line.get("trace_id") for line in logged(buddy, service)}
        assert upload.headers["buddy-trace-id"] in traces


def test_an_imported_log_is_one_trace_that_reaches_profile(buddy, collector):
    response = buddy.upload(f"{FROST}.jsonl", life())
    assert_crosses(collector, response, "ingest extract graph retrieve profile")


def test_a_stuck_signal_is_one_trace(buddy, collector, upload):
    signal = {"session_id": buddy.session(upload.json()), "page": IN_USE_PAGE, "event": "stuck"}
    response = buddy.request("POST", "/api/state", json=signal)
    assert_crosses(collector, response, "chat graph profile")


def test_a_question_is_one_trace_by_either_route(buddy, collector, upload):
    question = f"What is a {FROST} pocket?"
    chat = buddy.request("POST", "/api/chat", json={"message": question})
    assert_crosses(collector, chat, "chat graph retrieve")
    ask = buddy.http.get("/ask", params={"query": question, "site": buddy.space})
    assert_crosses(collector, ask, "chat retrieve")


def test_a_span_is_named_by_its_route_and_health_checks_leave_none(buddy, collector, upload):
    document = f"/api/documents/{upload.json()['id']}"
    concept = buddy.get(f"{document}/graph")["concepts"][0]["id"]
    for path in (f"/api/concepts/{quote(concept)}", f"/api/documents/{FROST}", f"/{FROST}"):
        buddy.request("GET", path)
    assert buddy.upload(f"{FROST}.exe", b"\0" + FROST.encode()).is_error
    assert buddy.add(f"{FROST}-torn.pdf", b"%PDF-1.7 " + FROST.encode())["status"] == "failed"
    assert_crosses(collector, buddy.request("GET", "/api/search", query={"q": FROST}), "retrieve")
    names = {span.name for _, span in collector.spans()}
    assert "GET /api/documents/{document_id}" in names
    assert not [name for name in names if "healthz" in name or "pulse" in name or "INBOX" in name]


def test_whoever_publishes_an_event_is_listed_in_the_catalogue(collector, upload):
    listed = asyncapi.publishers()
    assert_crosses(collector, upload, "ingest extract graph retrieve mindmap")
    sent = {
        (by, span.name.split()[0].removesuffix(".short"))
        for by, span in collector.spans()
        if span.name.startswith("event.") and span.name.endswith(" publish")
    }
    # A replay is sent by the gateway.
    seen = {(by, subject) for by, subject in sent if by != "gateway"}
    assert {("extract", "event.concepts.extracted.v1")} < seen
    assert seen <= {(by, event.subject()) for event in listed for by in listed[event]}


def test_each_queue_is_reported_by_one_service_and_each_stage_is_timed(collector, upload):
    depths = until(lambda: collector.points("buddy.queue.depth"))
    assert set(depths) == {("ingest", ("consumer", each.name)) for each in CONSUMERS}
    for stage in ("parse", "index", "concepts", "embed", "mindmap"):
        wanted = {"stage": stage, "outcome": "handled"}
        times = until(lambda wanted=wanted: collector.points("buddy.event.duration", **wanted))
        assert all(point.sum > 0 for point in times.values())
    names = {m.name for b in collector.batches() for s in b.scope_metrics for m in s.metrics}
    assert all(name.startswith("buddy.") for name in names)


@contextmanager
def maps_cannot_be_saved(buddy):
    with closing(sqlite3.connect(buddy.data / "mindmap" / "maps.sqlite", timeout=30)) as store:
        store.execute(
            f"CREATE TRIGGER fault BEFORE INSERT ON maps BEGIN SELECT RAISE(ABORT, '{FROST}'); END"
        )
        try:
            yield
        finally:
            store.execute("DROP TRIGGER fault")


def failed_upload(buddy, name):
    with maps_cannot_be_saved(buddy):
        response = buddy.upload(f"{name}.md", f"# {name}\n\nA {FROST} is cold.".encode())
        assert buddy.settled(response.json()["id"])["stages"]["mindmap"] == "failed"
    return response


def replay(buddy, letter):
    return buddy.request("POST", f"/api/dead-letters/{letter}/replay")


def test_doctor_shows_a_dead_letter_and_its_replay_mends_the_document(buddy, collector):
    response = failed_upload(buddy, "mended")
    shown = buddy.cli("doctor", "--json").stdout
    report = json.loads(shown)
    assert report["replicas"] == dict.fromkeys(SERVICES, 1)
    assert {each["consumer"] for each in report["backlogs"]} == {each.name for each in CONSUMERS}
    (letter,) = report["dead_letters"]
    cause = "IntegrityError: SQLITE_CONSTRAINT_TRIGGER"
    assert (letter["consumer"], letter["cause"]) == (DRAWING, cause)
    assert letter["trace_id"] == response.headers["buddy-trace-id"]
    assert f"{DRAWING}  {cause}" in buddy.cli("doctor").stdout
    assert any(cause in line.get("exception", "") for line in logged(buddy, "mindmap"))
    until(lambda: collector.total("buddy.dead_letters", consumer=DRAWING))
    assert collector.total("buddy.event.retries", consumer=DRAWING) >= 2

    assert DRAWING in buddy.cli("doctor", "--replay", letter["id"]).stdout

    document = buddy.settled(response.json()["id"])
    assert (document["status"], document["error"], document["generation"]) == ("ready", None, 1)
    assert "mended" in json.dumps(buddy.get(f"/api/documents/{document['id']}/mindmap"))
    again = replay(buddy, letter["id"])
    assert (again.status_code, "replayed already" in again.text) == (404, True)


def test_the_letter_of_a_document_that_was_deleted_or_begun_anew_is_dropped(buddy):
    gone, redone = (failed_upload(buddy, name).json()["id"] for name in ("gone", "redone"))
    buddy.request("DELETE", f"/api/documents/{gone}")
    buddy.post(f"/api/documents/{redone}/retry")
    until(lambda: buddy.get("/healthz")["dead_letters"] == 1)
    (letter,) = buddy.get("/api/diagnosis")["dead_letters"]
    assert replay(buddy, letter["id"]).json()["outcome"] == "obsolete"
    assert buddy.request("GET", f"/api/documents/{gone}").status_code == 404
    assert (buddy.settled(redone)["status"], buddy.get("/healthz")["dead_letters"]) == ("ready", 0)
    assert [replay(buddy, each).status_code for each in (999, 0, 2**64)] == [404, 422, 422]
