"""The embedding model, which Buddy works without when it cannot be had."""

import asyncio
import math
import threading
import time
from collections.abc import Sequence

import numpy as np
import structlog

from buddy_shared.embedders.downloads import Download
from buddy_shared.embedders.endpoint import EndpointModel
from buddy_shared.embedders.identity import folder_of, identity
from buddy_shared.embedders.local import LocalModel
from buddy_shared.embedders.port import ModelError, RefusedError, TextModel, Vectors
from buddy_shared.embedding_settings import NO_MODEL
from buddy_shared.errors import UnavailableError
from buddy_shared.settings import Settings

log = structlog.get_logger()

KEYWORD_ONLY = "Search is by keyword only, because"
DOWNLOADING = "Search is by keyword only while the embedding model is downloading."
RETRY_SECONDS = 60
ENDPOINT_RETRY_SECONDS = 10
STALL_SECONDS = 60
# A batch of wider vectors would not fit in one message.
MOST_DIMENSIONS = 6144

# Some models give any two texts a cosine of 0.7. These show what "unrelated" is to this one.
_UNRELATED = (
    "How long should bread dough rise?",
    "The treaty was signed after the fleet had surrendered.",
    "A prime number has exactly two divisors.",
    "Swallows fly south before the first frost.",
    "Tenants must give one month's notice in writing.",
    "The violin is tuned in fifths.",
)
# Buddy's thresholds are for a model whose unrelated texts score up to about this.
_USUAL_FLOOR = 0.1


class Embedder:
    """`name` stands for all that decides a passage's vector."""

    def __init__(self, settings: Settings, stall_seconds: float = STALL_SECONDS) -> None:
        self.name = identity(settings)
        self._settings = settings
        self._folder = settings.cache / "models"
        self._stall_seconds = stall_seconds
        self._model: TextModel | None = None
        self._floor = 0.0
        self._loader: threading.Thread | None = None
        self._download: Download | None = None
        self._failure: str | None = None
        self._next_try = 0.0
        if self.name == NO_MODEL:
            self._failure = f"{KEYWORD_ONLY} BUDDY_EMBEDDING_MODEL is none."
            self._next_try = math.inf

    @property
    def problem(self) -> str | None:
        """Why there is no model, unless it is simply still on its way."""
        if self._model is not None:
            return None
        if (download := self._download) and download.idle_seconds() > self._stall_seconds:
            return (
                f"{KEYWORD_ONLY} the download of the embedding model {self.name} has stalled. "
                "Check the connection to huggingface.co, and restart Buddy."
            )
        return self._failure

    def warnings(self) -> list[str]:
        if problem := self.problem:
            return [problem]
        return [DOWNLOADING] if (download := self._download) and download.is_needed() else []

    async def ready(self, within: float) -> bool:
        """Load the model if need be, downloading it the first time, and wait a while for that."""
        if self._model is None and time.monotonic() >= self._next_try:
            if not (self._loader and self._loader.is_alive()):
                if self._settings.embedding_url:
                    self._failure = None  # A server that is back answers at once.
                # A daemon thread, since a stalled download must not keep the service from stopping.
                self._loader = threading.Thread(target=self._load, daemon=True)
                self._loader.start()
            # After a failure or a stall, trying goes on in the background and holds up nobody.
            if within and not self.problem:
                await asyncio.to_thread(self._loader.join, within)
        return self._model is not None

    def embed(self, passages: Sequence[str]) -> Vectors:
        """Give unit vectors, or raise `UnavailableError`. This blocks, so call it on a thread."""
        return self._run(self._prefixed(None, passages), patiently=True)

    def embed_query(self, query: str, passages: Sequence[str] = ()) -> Vectors:
        """As `embed`, for a reader who is waiting. The first row is the query's."""
        return self._run(self._prefixed(query, passages), patiently=False)

    def can_read(self, text: str) -> bool:
        return (model := self._model) is not None and model.can_read(text)

    def likeness(self, cosine: float) -> float:
        """Stretch a cosine so that unrelated texts score near 0, whatever the model."""
        return (cosine - self._floor) / (1 - self._floor)

    def _prefixed(self, query: str | None, passages: Sequence[str]) -> list[str]:
        asked = [] if query is None else [(self._settings.embedding_query_prefix, query)]
        texts = asked + [(self._settings.embedding_passage_prefix, text) for text in passages]
        return [f"{prefix.strip()} {text}" if prefix else text for prefix, text in texts]

    def _run(self, texts: list[str], *, patiently: bool) -> Vectors:
        if (model := self._model) is None:
            raise UnavailableError(self.problem or f"{KEYWORD_ONLY} the model is still loading.")
        if not texts:
            return np.zeros((0, 0), dtype=np.float32)
        try:
            return _unit(model.embed(texts, patiently=patiently))
        except ModelError as error:
            if not isinstance(error, RefusedError):
                self._fail(str(error))
            raise UnavailableError(f"{KEYWORD_ONLY} {error}") from error

    def _load(self) -> None:
        try:
            model = self._open()
            texts = self._prefixed(_UNRELATED[0], _UNRELATED[1:])
            vectors = _unit(model.embed(texts, patiently=True))
            unrelated = float(np.mean((vectors @ vectors.T)[np.triu_indices(len(texts), 1)]))
            self._floor = min(0.95, max(0.0, (unrelated - _USUAL_FLOOR) / (1 - _USUAL_FLOOR)))
            self._model = model
        except ModelError as error:
            self._fail(str(error))
        except Exception as error:  # noqa: BLE001 - the hub and ONNX raise many kinds
            log.warning("no embedding model", model=self.name, error=type(error).__name__)
            self._fail(
                f"the embedding model {self.name} could not be loaded. Check its name, and the "
                "connection to huggingface.co that its first use needs. Then restart Buddy."
            )
        finally:
            self._download = None

    def _open(self) -> TextModel:
        settings = self._settings
        name = settings.embedding_model
        if url := settings.embedding_url:
            return EndpointModel(url, name, settings.embedding_api_key, settings.retry_seconds)
        if not folder_of(name):
            self._download = Download(self._folder)
        return LocalModel(name, self._folder)

    def _fail(self, reason: str) -> None:
        wait = ENDPOINT_RETRY_SECONDS if self._settings.embedding_url else RETRY_SECONDS
        self._next_try = time.monotonic() + wait
        self._failure = f"{KEYWORD_ONLY} {reason}"
        self._model = None


def _unit(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    if not (np.isfinite(lengths).all() and lengths.all()):
        raise RefusedError("the embedding model gave vectors that are empty or not numbers.")
    if vectors.shape[1] > MOST_DIMENSIONS:
        raise ModelError(
            f"the embedding model has {vectors.shape[1]} dimensions. "
            f"Choose one with {MOST_DIMENSIONS} at most."
        )
    units: Vectors = vectors / lengths
    return units
