"""A scripted OpenAI-compatible server on loopback, for the quirks of the real ones."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MODEL = "scripted"


@dataclass
class Status:
    """A reply that is sent at once: as JSON, or as it is if it is bytes."""

    code: int
    body: object = None
    headers: dict = field(default_factory=dict)


def chunk(content, finish_reason=None):
    return {"choices": [{"delta": {"content": content}, "finish_reason": finish_reason}]}


class ModelServer:
    """Answers each chat request with the next of `replies`, or else with `answer(request)`.

    A reply is a `Status`, a text, or a list of texts, raw chunks, and `threading.Event`s to wait
    for. `requests` has the body of each chat request, and `routes` what GET finds or hangs on.
    """

    def __init__(self, context=8192):
        self.replies, self.requests = [], []
        self.answer = lambda request: Status(500, {"error": "nothing is scripted"})
        self.routes = {"/v1/models": {"data": [{"id": MODEL, "max_model_len": context}]}}
        self.on_post = lambda path: None
        self.headers = {}
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.script = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        self.variables = {"BUDDY_LLM_URL": self.url, "BUDDY_LLM_MODEL": MODEL}

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()


def said(request):
    """Give all the text of a request's messages."""
    return "\n".join(message["content"] for message in request["messages"])


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        found = self.server.script.routes.get(self.path)
        if isinstance(found, threading.Event):
            found.wait(60)
            return
        self._whole(Status(200, found) if found else Status(404, {"error": "not found"}))

    def do_POST(self):
        script = self.server.script
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if self.path != "/v1/chat/completions":
            script.on_post(self.path)
            self._whole(Status(200, {}))
            return
        script.headers = self.headers
        script.requests.append(request)
        reply = script.replies.pop(0) if script.replies else script.answer(request)
        with suppress(ConnectionError):
            if isinstance(reply, Status):
                self._whole(reply)
            else:
                self._stream([reply, chunk(None, "stop")] if isinstance(reply, str) else reply)

    def _whole(self, reply):
        self.send_response(reply.code)
        for name, value in ({"Content-Type": "application/json"} | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        body = reply.body
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def _stream(self, pieces):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for piece in pieces:
            if isinstance(piece, threading.Event):
                piece.wait(60)
                continue
            data = json.dumps(chunk(piece) if isinstance(piece, str) else piece, ensure_ascii=False)
            self.wfile.write(f"data: {data}\n\n".encode())
        self.wfile.write(b"data: [DONE]\n\n")

    def log_message(self, *_):
        pass
