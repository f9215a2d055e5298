"""The client against a scripted gateway, for replies that today's Buddy does not give."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib import import_module
from pkgutil import iter_modules

import pytest

from buddy_cli.client import Client
from buddy_cli.tolerance import tolerant
from buddy_shared import contracts
from buddy_shared.contracts.base import Model
from buddy_shared.contracts.chat import Delta
from buddy_shared.contracts.ingest import Documents
from buddy_shared.errors import BuddyError, UnavailableError
from buddy_shared.settings import Settings

NEWER = {
    "id": "doc",
    "generation": 1,
    "title": "Bees",
    "filename": "bees.epub",
    "kind": "a-new-kind",
    "pages": 1,
    "records": 0,
    "added_at": "2026-01-01T00:00:00Z",
    "status": "ready",
    "stages": {"parse": "done", "a-new-stage": "a-new-state"},
    "progress": {"parse": 1, "a-new-stage": 0.5},
    "warnings": [],
    "error": None,
    "media": None,
    "held_up": None,
}


@pytest.fixture
def answered_with():
    script = []

    class Gateway(BaseHTTPRequestHandler):
        def do_GET(self):
            body, status, kind = script.pop()
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def client(body, status=200, kind="application/json"):
        script.append((body, status, kind))
        return Client(Settings(_env_file=None, port=server.server_port))

    with HTTPServer(("127.0.0.1", 0), Gateway) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield client
        server.shutdown()


def test_a_newer_buddys_choices_are_read_and_passed_on_whole(answered_with):
    found = answered_with({"documents": [NEWER]}).get(Documents, "/api/documents")
    assert json.loads(found.model_dump_json()) == {"documents": [NEWER]}


def test_a_reply_of_another_shape_is_still_refused(answered_with):
    with pytest.raises(BuddyError, match="is not Buddy"):
        answered_with({"documents": [NEWER | {"kind": 7}]}).get(Documents, "/api/documents")


def test_no_contract_keeps_a_closed_choice():
    modules = [
        import_module(f"{contracts.__name__}.{m.name}") for m in iter_modules(contracts.__path__)
    ]
    models = {
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, Model)
    }
    assert any('"enum"' in json.dumps(each.model_json_schema()) for each in models)
    assert [e for e in models if '"enum"' in json.dumps(tolerant(e).model_json_schema())] == []


def test_a_download_that_came_too_soon_is_asked_for_again(answered_with, tmp_path):
    answered_with("The archive.")
    answered_with({"detail": "Too fast."}, 429).download("/api/export", tmp_path / "a.zip")
    assert (tmp_path / "a.zip").read_text() == "The archive."


def test_a_health_check_that_itself_fails_gives_its_cause(answered_with):
    client = answered_with(
        {"detail": "The broker did not answer."}, 503, "application/problem+json"
    )
    with pytest.raises(UnavailableError, match="The broker did not answer"):
        client.health()


def test_a_stream_gives_the_events_asked_for_until_its_error(answered_with):
    stream = (
        ': waiting\n\nevent: newer\ndata: {}\n\nevent: delta\ndata: {"text": "a\u2028b: c"}\n\n'
        'event: error\ndata: {"detail": "Chat is down."}\n\n'
    )
    events = answered_with(stream, kind="text/event-stream").events({"delta": Delta}, "GET", "/")
    assert next(events).text == "a\u2028b: c"
    with pytest.raises(BuddyError, match="Chat is down"):
        next(events)


def test_a_page_where_a_stream_is_due_is_not_buddy(answered_with):
    with pytest.raises(BuddyError, match="is not Buddy"):
        list(answered_with("<html>", kind="text/html").events({}, "GET", "/"))
