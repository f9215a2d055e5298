"""A whole Buddy, started as a user starts it, for end-to-end tests and benchmarks."""

import os
import re
import socket
import subprocess
import sys

import httpx
import psutil

from buddy_cli.launcher.broker import last_url
from tests.support.processes import words_of
from tests.support.waiting import DEADLINE_SECONDS, until

COMMAND = [sys.executable, "-m", "buddy_cli"]
# The origin whose pages the shared Buddy lets call NLWeb.
FRIEND = "https://notes.example"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def tokens_in(log):
    """Give the token of each sign-in link that was printed."""
    return re.findall(r"/#token=(\w+)\n", log.read_text())


class Buddy:
    command = COMMAND

    def __init__(self, folder, *flags, **variables):
        self.folder = folder
        self.data = folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._flags = flags
        self._env = os.environ | variables
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        self.space = "me"
        self.token = ""
        self.stores = {}
        self.neo4j_login = tuple(
            variables.get(f"BUDDY_NEO4J_{n}", "") for n in ("USER", "PASSWORD")
        )

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self.http.close()

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        place = ["--data", self.data, "--port", str(self.port), "--no-browser"]
        with (self.folder / "up.log").open("ab") as log:
            self._up = subprocess.Popen(
                [*self.command, "up", *place, *self._flags],
                env=self._env,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        try:
            until(self.healthy)
        except BaseException:
            self.stop()
            raise

    def stop(self):
        self._up.terminate()
        self._up.wait(60)

    def sign_in(self, token):
        self.token = token
        self.http.headers["Authorization"] = f"Bearer {token}"

    def restart(self):
        self.stop()
        self.start()

    def healthy(self):
        assert self._up.poll() is None, (self.folder / "up.log").read_text()
        try:
            return self.http.get("/healthz").is_success
        except httpx.TransportError:
            return False

    @property
    def nats_url(self):
        return last_url(self.data / "broker")

    @property
    def launcher(self):
        return psutil.Process(self._up.pid)

    def processes(self, name):
        """Give the running processes of a service, or of "broker"."""
        mark = "--store_dir" if name == "broker" else "buddy_shared.service"
        found = []
        for child in self.launcher.children(recursive=True):
            try:
                words = words_of(child)
            except psutil.Error:
                continue
            if mark in words and name in ("broker", words[-1]):
                found.append(child)
        return found

    def cli(self, *arguments, **options):
        return subprocess.run(
            [*self.command, *map(str, arguments), "--url", self.url, "--space", self.space],
            cwd=self.folder,
            env=options.pop("env", os.environ) | {"BUDDY_TOKEN": self.token},
            capture_output=True,
            text=True,
            check=False,
            **options,
        )

    def request(self, method, path, *, query=None, **options):
        params = {"space": self.space, **(query or {})}
        return self.http.request(method, path, params=params, **options)

    def get(self, path, **query):
        return _checked(self.request("GET", path, query=query))

    def post(self, path, **body):
        return _checked(self.request("POST", path, json=body))

    def upload(self, name, content):
        return self.request("POST", "/api/upload", files={"file": (name, content)})

    def add(self, name, content):
        """Upload a file and wait for its final status."""
        return self.settled(_checked(self.upload(name, content))["id"])

    def settled(self, document_id, seconds=DEADLINE_SECONDS):
        def final():
            response = self.request("GET", f"/api/documents/{document_id}")
            if response.status_code == 503:
                return None
            return (found := _checked(response))["status"] != "processing" and found

        return until(final, seconds)

    def session(self, document):
        return self.post("/api/sessions", document_id=document["id"])["id"]

    def signal(self, session, page, event, **more):
        return self.post("/api/state", session_id=session, page=page, event=event, **more)

    def ask(self, message, **more):
        return self.post("/api/chat", message=message, **more)

    def inquire(self, text, *, prev=(), mode="summarize", **options):
        """Ask `/ask` in NLWeb 0.55. The reply gains `summary`, which leaves its `results`."""
        query = {"text": text, "site": self.space, **options}
        prefer = {"streaming": False, "mode": mode}
        reply = self.post("/ask", query=query, context={"prev": prev}, prefer=prefer)
        results = reply.setdefault("results", [])
        summarised = results and results[-1]["@type"] == "SearchSummary"
        return reply | {"summary": results.pop() if summarised else None}


def _checked(response):
    assert response.is_success, f"{response.status_code}: {response.text}"
    return response.json()
