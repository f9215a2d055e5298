"""Timing a Buddy from outside, with as little of its two cores as can be."""

import json
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from urllib.parse import urlencode

import psutil

from tests.support.buddy import Buddy
from tests.support.textbooks import long_pdf

POLL_SECONDS = 0.05
# The usual limit is far above what a person asks, and below what a benchmark does.
UNLIMITED = {"BUDDY_MAX_REQUESTS_PER_MINUTE": "1000000"}


class Caller:
    """One connection. httpx would take about as much processor time as the request."""

    def __init__(self, buddy):
        self._space = buddy.space
        self._connection = HTTPConnection("127.0.0.1", buddy.port, timeout=120)

    def timed(self, path, body=None, **query):
        """Give the seconds until the reply has been read, and the reply."""
        target = f"{path}?{urlencode({'space': self._space, **query})}"
        method, sent = ("POST", json.dumps(body).encode()) if body else ("GET", None)
        began = perf_counter()
        self._connection.request(method, target, sent, {"Content-Type": "application/json"})
        response = self._connection.getresponse()
        reply = response.read()
        seconds = perf_counter() - began
        assert response.status < 300, reply
        return seconds, reply


@contextmanager
def warm_buddy(**variables):
    """The peers are timed with their modules and their model loaded, and so is Buddy."""
    with TemporaryDirectory() as folder, Buddy(Path(folder), **UNLIMITED, **variables) as buddy:
        buddy.space = "warm"
        buddy.add("warm.pdf", long_pdf(3))
        buddy.get("/api/search", q="warm")
        yield buddy


def ingest(buddy, name, content):
    """Upload a file. Give it, and the seconds until each stage was done, and until `ready`."""
    caller, done, began = Caller(buddy), {}, perf_counter()
    path = f"/api/documents/{buddy.upload(name, content).json()['id']}"
    while True:
        document = json.loads(caller.timed(path)[1])
        seconds = perf_counter() - began
        done = {s: seconds for s, state in document["stages"].items() if state == "done"} | done
        if document["status"] != "processing":
            assert document["status"] == "ready", document["error"]
            return document, done | {"ready": seconds}
        sleep(min(max(POLL_SECONDS, seconds / 50), 1))


def family(buddy):
    return [buddy.launcher, *buddy.launcher.children(recursive=True)]


def peak_megabytes(buddy):
    """Give the most memory that any of its living processes has ever held. For Linux."""
    peaks = [0]
    for process in family(buddy):
        try:
            lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
        except (OSError, psutil.Error):
            continue
        peaks += [int(line.split()[1]) * 1024 for line in lines if line.startswith("VmHWM")]
    return max(peaks) / 1e6


def megabytes(buddy):
    """By proportional set size, in which a page that several processes share counts once."""
    return sum(each.memory_full_info().pss for each in family(buddy)) / 1e6
