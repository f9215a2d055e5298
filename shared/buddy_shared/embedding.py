"""The embedding model, which Buddy works without when it cannot be had."""

import asyncio
import math
import os
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import structlog
from filelock import FileLock
from numpy.typing import NDArray

from buddy_shared.settings import Settings

if TYPE_CHECKING:
    from fastembed import TextEmbedding

log = structlog.get_logger()

Vectors = NDArray[np.float32]

NO_MODEL = "none"
MODEL_FILE = "onnx/model_quantized.onnx"
DIMENSIONS = 384
RETRY_SECONDS = 60
STALL_SECONDS = 60
# The hub's client writes 10 MB at a time, which on a slow line would look like a stall.
DOWNLOAD_CHUNK_BYTES = 64 * 1024
DOWNLOADING = "Search is by keyword only while the embedding model is downloading."


class Embedder:
    def __init__(self, settings: Settings, stall_seconds: float = STALL_SECONDS) -> None:
        self.name = settings.embedding_model
        self._settings = settings
        self._folder = settings.cache / "models"
        self._stall_seconds = stall_seconds
        self._model: TextEmbedding | None = None
        self._loader: threading.Thread | None = None
        self._download: Download | None = None
        self._failure: str | None = None
        self._next_try = 0.0
        if self.name == NO_MODEL:
            self._failure = "Search is by keyword only, because BUDDY_EMBEDDING_MODEL is none."
            self._next_try = math.inf

    @property
    def problem(self) -> str | None:
        """Why there is no model, unless it is simply still on its way."""
        if self._model is not None:
            return None
        if (download := self._download) and download.idle_seconds() > self._stall_seconds:
            return (
                f"Search is by keyword only, because the download of the embedding model "
                f"{self.name} has stalled. Check the connection to huggingface.co, restart Buddy, "
                "and add your files again."
            )
        return self._failure

    def warnings(self) -> list[str]:
        if problem := self.problem:
            return [problem]
        downloading = self._download and not any(self._folder.rglob(MODEL_FILE))
        return [DOWNLOADING] if downloading else []

    async def ready(self, within: float) -> bool:
        """Load the model if need be, downloading it the first time, and wait a while for that."""
        if self._model is None and time.monotonic() >= self._next_try:
            if not (self._loader and self._loader.is_alive()):
                # A daemon thread, since a stalled download must not keep the service from stopping.
                self._loader = threading.Thread(target=self._load, daemon=True)
                self._loader.start()
            # After a failure or a stall, trying goes on in the background and holds up nobody.
            if within and not self.problem:
                await asyncio.to_thread(self._loader.join, within)
        return self._model is not None

    def _load(self) -> None:
        try:
            self._model = self._open()
        except Exception as error:  # noqa: BLE001 - the hub and ONNX raise many kinds
            log.warning("no embedding model", model=self.name, error=repr(error))
            self._next_try = time.monotonic() + RETRY_SECONDS
            self._failure = (
                f"Search is by keyword only, because the embedding model {self.name} could not "
                "be loaded. Its first use needs a connection to huggingface.co; once there is "
                "one, add your files again."
            )
        finally:
            self._download = None

    def embed(self, texts: Sequence[str]) -> Vectors:
        """This blocks, so call it on a thread."""
        if self._model is None:
            raise RuntimeError("The embedding model is not loaded.")
        # One at a time: padding makes batches slower, and quantized vectors shift with their batch.
        return np.array(list(self._model.embed(texts, batch_size=1)), dtype=np.float32)

    def _open(self) -> "TextEmbedding":
        os.environ.update(
            HF_HUB_DISABLE_TELEMETRY="1",
            HF_HUB_DISABLE_XET="1",  # Its downloads show no progress on disk until they end.
            ORT_DISABLE_TELEMETRY="1",
            TQDM_DISABLE="1",
        )
        import onnxruntime
        from fastembed import TextEmbedding
        from fastembed.common.model_description import ModelSource, PoolingType
        from huggingface_hub import constants as hub

        onnxruntime.disable_telemetry_events()
        hub.DOWNLOAD_CHUNK_SIZE = DOWNLOAD_CHUNK_BYTES
        if all(known["model"] != self.name for known in TextEmbedding.list_supported_models()):
            TextEmbedding.add_custom_model(
                self.name,
                pooling=PoolingType.MEAN,
                normalization=True,
                sources=ModelSource(hf=self.name),
                dim=DIMENSIONS,
                model_file=MODEL_FILE,
            )
        self._folder.mkdir(parents=True, exist_ok=True)
        self._download = Download(self._folder)
        with FileLock(self._folder / "download.lock"):
            return TextEmbedding(self.name, str(self._folder), self._settings.embedding_threads)


class Download:
    """Watches the folder, since the download may be another service's."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._size = self._measure()
        self._changed_at = time.monotonic()

    def idle_seconds(self) -> float:
        if (size := self._measure()) != self._size:
            self._size, self._changed_at = size, time.monotonic()
        return time.monotonic() - self._changed_at

    def _measure(self) -> int:
        size = 0
        with suppress(OSError):  # A file that is renamed meanwhile is progress too.
            for path in self._folder.rglob("*"):
                size += path.lstat().st_size
        return size
