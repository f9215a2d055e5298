import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from tests.support.buddy import Buddy
from tests.support.textbooks import inference_pdf


@pytest.fixture
def collector():
    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            server.bodies.append(self.rfile.read(int(self.headers["content-length"])))
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.bodies = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def services_in(bodies, response):
    return {
        attribute.value.string_value.removeprefix("buddy-")
        for body in bodies
        for batch in ExportTraceServiceRequest.FromString(body).resource_spans
        for attribute in batch.resource.attributes
        if attribute.key == "service.name"
        for scope in batch.scope_spans
        for span in scope.spans
        if span.trace_id.hex() == response.headers["buddy-trace-id"]
    }


def test_one_trace_follows_a_request_and_neither_it_nor_the_logs_hold_the_users_words(
    tmp_path, collector
):
    with Buddy(tmp_path, BUDDY_OTLP_ENDPOINT=f"http://127.0.0.1:{collector.server_port}") as buddy:
        upload = buddy.upload("trials.pdf", inference_pdf())
        buddy.settled(upload.json()["id"])
        question = buddy.request("POST", "/api/chat", json={"message": "What is a frost pocket?"})
        buddy.get("/api/search", q="frost")

    everyone = {"gateway", "ingest", "extract", "graph", "retrieve", "mindmap"}
    assert services_in(collector.bodies, upload) == everyone
    assert services_in(collector.bodies, question) >= {"gateway", "chat", "graph", "retrieve"}
    assert b"frost" not in b"".join(collector.bodies)
    log = (buddy.data / "logs" / "ingest.log").read_text()
    lines = [json.loads(line) for line in log.splitlines()]
    assert upload.headers["buddy-trace-id"] in {line.get("trace_id") for line in lines}
    assert not any("frost" in path.read_text() for path in (buddy.data / "logs").iterdir())
