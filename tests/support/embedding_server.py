"""A scripted `/v1/embeddings` on loopback. Its vectors count words, hashed into `width` bins."""

import json
import threading
import zlib
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class EmbeddingServer:
    """`faults` holds the (status, body) of the next replies, and `hold` may block a request."""

    def __init__(self, width=512, offset=0.0):
        self.width, self.offset = width, offset
        self.requests, self.faults, self.headers = [], [], {}
        self.hold = lambda texts: None
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.script = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def vector(self, text):
        counts = [self.offset] * self.width
        for word in text.lower().split():
            counts[zlib.crc32(word.strip(".,?").encode()) % self.width] += 1
        return counts


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        script = self.server.script
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        script.headers = self.headers
        script.requests.append(request)
        script.hold(request["input"])
        rows = [{"index": n, "embedding": script.vector(t)} for n, t in enumerate(request["input"])]
        # The order of the rows is not promised.
        status, reply = script.faults.pop(0) if script.faults else (200, {"data": rows[::-1]})
        body = json.dumps(reply).encode()
        with suppress(ConnectionError):
            self.send_response(status if self.path == "/v1/embeddings" else 404)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
