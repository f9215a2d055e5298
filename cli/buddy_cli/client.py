"""A typed client of the gateway."""

import json
import re
import ssl
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Any, TypeVar

import httpx

from buddy_cli.saving import write_whole
from buddy_cli.tolerance import tolerant
from buddy_shared.contracts.access import Grant
from buddy_shared.contracts.base import Model
from buddy_shared.contracts.health import Health
from buddy_shared.contracts.ingest import Document, Documents
from buddy_shared.contracts.media import Media
from buddy_shared.contracts.spaces import Imported
from buddy_shared.errors import (
    BuddyError,
    ConflictError,
    ForbiddenError,
    InvalidError,
    NotFoundError,
    TooLargeError,
    UnavailableError,
)
from buddy_shared.settings import Settings

M = TypeVar("M", bound=Model)

PROBLEM = "application/problem+json"
EVENT_STREAM = "text/event-stream"
ACCEPT = f"application/json, {EVENT_STREAM}, */*"
TIMEOUT = httpx.Timeout(120, connect=5)
# The gateway bounds the wait for a model, by a setting that the command does not know.
STREAM_TIMEOUT = httpx.Timeout(120, connect=5, read=None)
TRIES_WHEN_TOO_FAST = 4
LONGEST_PAUSE_SECONDS = 60
_ERRORS = {kind.status: kind for kind in (NotFoundError, ConflictError, UnavailableError)}


def direct_client(url: str, timeout: httpx.Timeout | float) -> httpx.Client:
    """Without the environment's proxies: the user's words go to the gateway and nowhere else."""
    # Loading the certificates takes longer than most requests. This context trusts none.
    verify = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if url.startswith("http://") else True
    return httpx.Client(timeout=timeout, trust_env=False, verify=verify)


class Client:
    def __init__(self, settings: Settings) -> None:
        self.url = settings.gateway_url.rstrip("/")
        self._settings = settings
        self._max_upload_mb = settings.max_upload_mb
        self._http = direct_client(self.url, TIMEOUT)
        self._http.headers["Accept"] = ACCEPT
        if settings.token:
            self._http.headers["Authorization"] = _bearer(settings.token)

    @cached_property
    def space(self) -> str:
        """The space that was named, or else the token's own."""
        if not self._settings.token or "space" in self._settings.model_fields_set:
            return self._settings.space
        return self._read(Grant, self._request("GET", "/api/access")).home

    def get(self, reply: type[M], path: str, **query: str | int | None) -> M:
        return self._read(reply, self._send("GET", path, query))

    def post(self, reply: type[M], path: str, /, **body: object) -> M:
        return self.change(reply, "POST", path, **body)

    def post_patiently(self, reply: type[M], path: str, /, **body: object) -> M:
        """For a reply that may wait for a model."""
        return self._read(reply, self._send("POST", path, {}, json=body, timeout=STREAM_TIMEOUT))

    def change(self, reply: type[M], method: str, path: str, /, **body: object) -> M:
        return self._read(reply, self._send(method, path, {}, json=body))

    def delete(self, reply: type[M], path: str, **query: str | int | None) -> M:
        return self._read(reply, self._send("DELETE", path, query))

    def discard(self, path: str) -> None:
        """Delete something whose route replies with no body."""
        self._check(self._send("DELETE", path, {}))

    def text(self, path: str, **query: str | int | None) -> str:
        return self._check(self._send("GET", path, query)).text

    def content(self, path: str) -> bytes:
        return self._check(self._send("GET", path, {})).content

    def events(
        self, kinds: Mapping[str, type[M]], method: str, path: str, **body: object
    ) -> Iterator[M]:
        """Follow a stream to its end, and give the events that are named in `kinds`."""
        with self._streamed(method, path, json=body or None) as reply:
            if not reply.headers.get("content-type", "").startswith(EVENT_STREAM):
                reply.read()
                raise self._stranger(self._check(reply))
            for name, data in _events_in(reply):
                if name == "error":
                    raise BuddyError(json.loads(data)["detail"])
                if name in kinds:
                    yield tolerant(kinds[name]).model_validate_json(data)

    def upload(self, path: Path, dates: str | None = None) -> Document:
        return self._read(Document, self._send_file("POST", "/api/upload", path, dates=dates))

    def send_archive(self, path: Path) -> Imported:
        """The reply comes only when all of it is stored, which can take long."""
        return self._read(Imported, self._send_file("POST", "/api/import", path, patient=True))

    def download(self, route: str, target: Path) -> None:
        """The file gets its name only once it is whole."""
        with self._streamed("GET", route) as reply:
            if not reply.is_success:
                reply.read()
                self._check(reply)
            write_whole(reply.iter_bytes(), target)

    def upload_bytes(self, name: str, content: bytes) -> Document:
        return self._read(
            Document, self._send("POST", "/api/upload", {}, files={"file": (name, content)})
        )

    def attach(self, document: Document, recording: Path | str) -> Media:
        """Give a transcript its recording: a file, or a link."""
        route = f"/api/documents/{document.id}/media"
        if isinstance(recording, Path):
            return self._read(Media, self._send_file("PUT", route, recording))
        return self._read(Media, self._send("PUT", f"{route}/link", {}, json={"url": recording}))

    def health(self) -> Health:
        response = self._request("GET", "/healthz")
        if re.fullmatch(rb'{"status":"\w+"}', response.content):
            raise ForbiddenError(
                f"Buddy's health is {response.json()['status']!r}. "
                "To learn more, set BUDDY_TOKEN to an owner's token."
            )
        return self._read(Health, response, also=httpx.codes.SERVICE_UNAVAILABLE)

    def document(self, name: str) -> Document:
        """Find a document by its id, the start of its id, or part of its title or file name."""
        documents = self.get(Documents, "/api/documents").documents
        # Left out, it means the only thing there is to read.
        documents = [each for each in documents if name or each.kind != "log"] or documents
        found = Documents(documents=documents).named(name)
        if len(found) == 1:
            return found[0]
        if not found:
            raise NotFoundError(f"No document matches {name!r}. `buddy list` shows them all.")
        choices = ", ".join(f"{each.title} ({each.id})" for each in found)
        raise InvalidError(f"Name one of these documents, by title or id: {choices}.")

    def _send_file(
        self,
        method: str,
        route: str,
        path: Path,
        *,
        patient: bool = False,
        dates: str | None = None,
    ) -> httpx.Response:
        name = path.name.encode(errors="replace").decode()
        try:
            with path.open("rb") as file:
                body = file if path.is_file() else self._drained(file)
                content = {
                    "files": {"file": (name, body)},
                    "timeout": STREAM_TIMEOUT if patient else TIMEOUT,
                }
                return self._send(method, route, {"dates": dates}, **content)
        except OSError as error:
            raise InvalidError(f"Cannot read the file: {error.strerror}.") from error

    def _drained(self, pipe: IO[bytes]) -> bytes:
        """A pipe does not tell its length, and may never end."""
        limit = self._max_upload_mb * 1_000_000
        if len(content := pipe.read(limit + 1)) > limit:
            raise TooLargeError(
                f"The input is over {self._max_upload_mb} MB. Raise BUDDY_MAX_UPLOAD_MB."
            )
        return content

    def _send(
        self, method: str, path: str, query: dict[str, str | int | None], **content: Any
    ) -> httpx.Response:
        given = {name: value for name, value in query.items() if value is not None}
        return self._request(method, path, params={"space": self.space, **given}, **content)

    @contextmanager
    def _streamed(self, method: str, path: str, **content: Any) -> Iterator[httpx.Response]:
        reply = self._send(method, path, {}, stream=True, timeout=STREAM_TIMEOUT, **content)
        with self._reaching(), closing(reply):
            yield reply

    def _request(
        self, method: str, path: str, *, stream: bool = False, **options: Any
    ) -> httpx.Response:
        """A request that came too soon was not acted on, so it can be sent again."""
        with self._reaching():
            request = self._http.build_request(method, self.url + path, **options)
            for _ in range(TRIES_WHEN_TOO_FAST - 1):
                response = self._http.send(request, stream=stream)
                pause = response.headers.get("retry-after", "")
                if response.status_code != httpx.codes.TOO_MANY_REQUESTS or not pause.isdecimal():
                    return response
                response.close()
                time.sleep(min(int(pause), LONGEST_PAUSE_SECONDS))
            return self._http.send(request, stream=stream)

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except (httpx.InvalidURL, httpx.UnsupportedProtocol) as error:
            raise InvalidError(
                f"Cannot ask {self.url!r}: {error} An address looks like http://127.0.0.1:8765."
            ) from error
        except UnicodeError as error:
            raise InvalidError("That is not UTF-8 text. Check the terminal's encoding.") from error
        except httpx.TransportError as error:
            raise UnavailableError(
                f"Buddy does not answer at {self.url}. Start it with `buddy up`, or give --url."
            ) from error

    def _read(self, reply: type[M], response: httpx.Response, also: int | None = None) -> M:
        try:
            is_problem = response.headers.get("content-type") == PROBLEM
            if response.is_success or (response.status_code == also and not is_problem):
                return tolerant(reply).model_validate_json(response.content)
            kind = _ERRORS.get(response.status_code, BuddyError)
            body = response.json()
            # NLWeb has its own shape for an error.
            raise kind(body["error"]["message"] if "_meta" in body else body["detail"])
        except (ValueError, KeyError, TypeError) as error:
            raise self._stranger(response) from error

    def _check(self, response: httpx.Response) -> httpx.Response:
        if not response.is_success:
            self._read(Model, response)
        return response

    def _stranger(self, response: httpx.Response) -> BuddyError:
        return BuddyError(f"{self.url} is not Buddy (HTTP {response.status_code}). Check --url.")


def _bearer(token: str) -> str:
    if not re.fullmatch(r"[!-~]+", token.strip()):
        raise InvalidError("BUDDY_TOKEN is not a token. One is `buddy_` and 40 letters and digits.")
    return f"Bearer {token.strip()}"


def _events_in(response: httpx.Response) -> Iterator[tuple[str, str]]:
    """Split at line feeds alone: httpx also splits at U+2028, which may stand raw in JSON."""
    rest = ""
    for piece in response.iter_text():
        *events, rest = (rest + piece).split("\n\n")
        for event in events:
            fields = dict(line.partition(": ")[::2] for line in event.split("\n"))
            yield fields.get("event", ""), fields.get("data", "")
