"""A model behind an OpenAI-compatible `/embeddings` route."""

import re
import time
from collections.abc import Sequence

import httpx
import numpy as np
from pydantic import BaseModel, ValidationError

from buddy_shared.embedders.identity import shown_url
from buddy_shared.embedders.port import ModelError, RefusedError, Vectors

# A search has ten seconds in all, and falls back on keywords.
QUICK_SECONDS = 4
PATIENT_SECONDS = 120
ATTEMPTS = 3
LONGEST_WAIT_SECONDS = 30
# Servers refuse a text that is over their context, and do not cut it. The first of these lengths
# holds any passage, and the others fit 512 and 256 tokens even in Chinese.
CUTS = (1500, 480, 240)
_TOO_LONG = re.compile(r"context (?:length|size)|too (?:long|large)|\btokens\b", re.IGNORECASE)
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_QUOTED_CHARS = 200


class _Row(BaseModel):
    embedding: list[float]
    index: int = 0


class _Reply(BaseModel):
    data: list[_Row]


class EndpointModel:
    def __init__(self, url: str, name: str, key: str | None, retry_seconds: float) -> None:
        self._shown = f"the embeddings endpoint {shown_url(url)}"
        try:
            address = httpx.URL(url)
        except httpx.InvalidURL as error:
            raise ModelError("BUDDY_EMBEDDING_URL is not a valid address.") from error
        path = address.path.rstrip("/").removesuffix("/embeddings") or "/v1"
        self._url = address.copy_with(path=f"{path}/embeddings")
        self._name, self._key, self._retry_seconds = name, key, retry_seconds
        self._http = httpx.Client(
            headers={"Authorization": f"Bearer {key}"} if key else {},
            trust_env=address.host not in _LOOPBACK,
        )

    def embed(self, texts: Sequence[str], *, patiently: bool) -> Vectors:
        longest = max(map(len, texts))
        for cut in (CUTS[0], *(shorter for shorter in CUTS[1:] if shorter < longest)):
            response = self._post([text[:cut].strip() or "." for text in texts], patiently)
            if not _is_too_long(response):
                break
        if not response.is_success:
            raise self._refusal(response)
        try:
            rows = sorted(_Reply.model_validate_json(response.content).data, key=lambda r: r.index)
        except ValidationError:
            rows = []
        if len(rows) != len(texts) or len({len(row.embedding) for row in rows}) != 1:
            raise ModelError(
                f"{self._shown} did not reply with one vector for each text. "
                "Check that BUDDY_EMBEDDING_URL is an OpenAI-compatible address."
            )
        return np.array([row.embedding for row in rows], dtype=np.float32)

    def can_read(self, text: str) -> bool:
        return True

    def _post(self, texts: list[str], patiently: bool) -> httpx.Response:
        body = {"model": self._name, "input": texts, "encoding_format": "float"}
        seconds, attempts = (PATIENT_SECONDS, ATTEMPTS) if patiently else (QUICK_SECONDS, 1)
        while True:
            attempts -= 1
            wait = self._retry_seconds * 2 ** (ATTEMPTS - attempts)
            try:
                response = self._http.post(self._url, json=body, timeout=seconds)
            except httpx.HTTPError as error:
                if not attempts or isinstance(error, httpx.TimeoutException):
                    raise ModelError(
                        f"{self._shown} did not answer. Start it, or check BUDDY_EMBEDDING_URL."
                    ) from error
            else:
                is_busy = response.status_code == 429 or response.is_server_error
                if not (attempts and is_busy) or _is_too_long(response):
                    return response
                if (asked := response.headers.get("retry-after", "")).isdecimal():
                    wait = int(asked)
            time.sleep(min(wait, LONGEST_WAIT_SECONDS))

    def _refusal(self, response: httpx.Response) -> ModelError:
        status = response.status_code
        said = response.text.replace(self._key, "...") if self._key else response.text
        said = " ".join(said.split())[:_QUOTED_CHARS]
        remedy = {
            401: "Check BUDDY_EMBEDDING_API_KEY.",
            403: "Check BUDDY_EMBEDDING_API_KEY.",
            404: f"Check BUDDY_EMBEDDING_URL, and that it has the model {self._name}.",
        }.get(status, "Its log may say more.")
        kind = RefusedError if status in (400, 413, 422) else ModelError
        return kind(f"{self._shown} answered {status} ({said or 'no reason given'}). {remedy}")


def _is_too_long(response: httpx.Response) -> bool:
    return response.status_code in (400, 413, 422, 500) and bool(_TOO_LONG.search(response.text))
