"""The embedding model, which Buddy works without when it cannot be had."""

import asyncio
import math
import os
import threading
import time
from collections.abc import Sequence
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
DIMENSIONS = 384
RETRY_SECONDS = 60


class Embedder:
    def __init__(self, settings: Settings) -> None:
        self.name = settings.embedding_model
        self.problem: str | None = None
        self._settings = settings
        self._model: TextEmbedding | None = None
        self._loader: threading.Thread | None = None
        self._next_try = 0.0
        if self.name == NO_MODEL:
            self.problem = "Search is by keyword only, because BUDDY_EMBEDDING_MODEL is none."
            self._next_try = math.inf

    def warnings(self) -> list[str]:
        return [self.problem] if self.problem else []

    async def ready(self, within: float) -> bool:
        """Load the model if need be, downloading it the first time, and wait a while for that.

        When the answer is no, `problem` says why, unless the model is simply still on its way.
        """
        if self._model is None and time.monotonic() >= self._next_try:
            if not (self._loader and self._loader.is_alive()):
                # A daemon thread, since a stalled download must not keep the service from stopping.
                self._loader = threading.Thread(target=self._load, daemon=True)
                self._loader.start()
            # After one failure, later tries go on in the background and hold up nobody.
            if within and not self.problem:
                await asyncio.to_thread(self._loader.join, within)
        return self._model is not None

    def _load(self) -> None:
        try:
            self._model = self._open()
            self.problem = None
        except Exception as error:  # noqa: BLE001 - the hub and ONNX raise many kinds
            log.warning("no embedding model", model=self.name, error=repr(error))
            self._next_try = time.monotonic() + RETRY_SECONDS
            self.problem = (
                f"Search is by keyword only, because the embedding model {self.name} could not "
                "be loaded. Its first use needs a connection to huggingface.co; once there is "
                "one, add your files again."
            )

    def embed(self, texts: Sequence[str]) -> Vectors:
        """This blocks, so call it on a thread."""
        if self._model is None:
            raise RuntimeError("The embedding model is not loaded.")
        # One at a time: padding makes batches slower, and quantized vectors shift with their batch.
        return np.array(list(self._model.embed(texts, batch_size=1)), dtype=np.float32)

    def _open(self) -> "TextEmbedding":
        os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", ORT_DISABLE_TELEMETRY="1", TQDM_DISABLE="1")
        import onnxruntime
        from fastembed import TextEmbedding
        from fastembed.common.model_description import ModelSource, PoolingType

        onnxruntime.disable_telemetry_events()
        folder = self._settings.cache / "models"
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "download.lock"):
            if all(known["model"] != self.name for known in TextEmbedding.list_supported_models()):
                TextEmbedding.add_custom_model(
                    self.name,
                    pooling=PoolingType.MEAN,
                    normalization=True,
                    sources=ModelSource(hf=self.name),
                    dim=DIMENSIONS,
                    model_file="onnx/model_quantized.onnx",
                )
            return TextEmbedding(self.name, str(folder), self._settings.embedding_threads)
