"""An ONNX model that fastembed runs in this process, from the hub or from a folder."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock

from buddy_shared.embedders.identity import MODEL_FILES, folder_of, model_file
from buddy_shared.embedders.port import ModelError, Vectors

# The hub's client writes 10 MB at a time, which on a slow line would look like a stall.
DOWNLOAD_CHUNK_BYTES = 64 * 1024
# A model that lacks a token for this share of a text's letters has not learnt its language.
_MOST_UNKNOWN = 0.2
_UNKNOWN_TOKENS = ("[UNK]", "<unk>")


class LocalModel:
    """A text gets one thread: texts side by side use the cores better than one text split up."""

    def __init__(self, name: str, cache: Path) -> None:
        _quieten()
        from fastembed import TextEmbedding

        if folder := folder_of(name):
            alias = _register_folder(folder)
            try:
                self._model = TextEmbedding(
                    alias, str(cache), threads=1, specific_model_path=str(folder)
                )
            except Exception as error:  # ONNX and the tokenizer raise many kinds.
                raise ModelError(
                    f"the embedding model in {folder} could not be loaded: {str(error)[:200]}"
                ) from error
            return
        _register(name, MODEL_FILES[0], by_first_token=False)
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "download.lock"):
            self._model = TextEmbedding(name, str(cache), threads=1)

    def embed(self, texts: Sequence[str], *, patiently: bool) -> Vectors:
        # One at a time: padding makes batches slower, and quantized vectors shift with their batch.
        return np.array(list(self._model.embed(texts, batch_size=1)), dtype=np.float32)

    def can_read(self, text: str) -> bool:
        tokenizer: Any = getattr(self._model.model, "tokenizer", None)
        if tokenizer is None:
            return True
        encoded = tokenizer.encode(text)
        unknown = {tokenizer.token_to_id(token) for token in _UNKNOWN_TOKENS}
        pieces = zip(encoded.ids, encoded.offsets, strict=True)
        lost = "".join(text[start:end] for token, (start, end) in pieces if token in unknown)
        return sum(map(str.isalpha, lost)) <= _MOST_UNKNOWN * sum(map(str.isalpha, text))


def _quieten() -> None:
    os.environ.update(
        HF_HUB_DISABLE_TELEMETRY="1",
        HF_HUB_DISABLE_XET="1",  # Its downloads show no progress on disk until they end.
        ORT_DISABLE_TELEMETRY="1",
        TOKENIZERS_PARALLELISM="false",
        TQDM_DISABLE="1",
    )
    import onnxruntime
    from huggingface_hub import constants as hub

    onnxruntime.disable_telemetry_events()
    hub.DOWNLOAD_CHUNK_SIZE = DOWNLOAD_CHUNK_BYTES


def _register_folder(folder: Path) -> str:
    file = model_file(folder)
    if not (file and (folder / "tokenizer.json").is_file()):
        raise ModelError(
            f"{folder} holds no embedding model. BUDDY_EMBEDDING_MODEL needs a folder with "
            "model.onnx or onnx/model.onnx, tokenizer.json and the model's other JSON files."
        )
    pooling = folder / "1_Pooling" / "config.json"
    by_first_token = pooling.is_file() and json.loads(pooling.read_bytes()).get(
        "pooling_mode_cls_token"
    )
    _register(alias := f"folder:{folder}", file, by_first_token=bool(by_first_token))
    return alias


def _register(name: str, file: str, *, by_first_token: bool) -> None:
    """Describe a model to fastembed, unless it has a description of its own."""
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    known = {model["model"].lower() for model in TextEmbedding.list_supported_models()}
    if name.lower() not in known:
        TextEmbedding.add_custom_model(
            name,
            pooling=PoolingType.CLS if by_first_token else PoolingType.MEAN,
            normalization=True,
            sources=ModelSource(hf=name),
            dim=1,  # fastembed only lists this. The vectors show the true number.
            model_file=file,
        )
