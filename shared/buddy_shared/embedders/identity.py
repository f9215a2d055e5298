"""One name for all that decides a passage's vector, so that a change in any of it is noticed."""

import hashlib
from pathlib import Path

from buddy_shared.embedding_settings import NO_MODEL, EmbeddingSettings

# Of the files that exporters write, those that run fastest on any processor come first.
MODEL_FILES = (
    "onnx/model_quantized.onnx",
    "model_quantized.onnx",
    "model_optimized.onnx",
    "onnx/model.onnx",
    "model.onnx",
)
_SAMPLE_BYTES = 1 << 20


def identity(settings: EmbeddingSettings) -> str:
    name = settings.embedding_model
    if name == NO_MODEL:
        return name
    if settings.embedding_url:
        name = f"{name} at {shown_url(settings.embedding_url)}"
    elif (folder := folder_of(name)) and (file := model_file(folder)):
        name = f"{folder.name} ({_fingerprint(folder / file)})"
    prefix = settings.embedding_passage_prefix.strip()
    return f"{name} with the prefix {prefix!r}" if prefix else name


def folder_of(name: str) -> Path | None:
    is_path = name.startswith(("/", ".", "~")) or Path(name).is_dir()
    return Path(name).expanduser().resolve() if is_path else None


def model_file(folder: Path) -> str | None:
    return next((file for file in MODEL_FILES if (folder / file).is_file()), None)


def shown_url(url: str) -> str:
    """Leave out the parts of an address that may hold a secret."""
    scheme, _, rest = url.partition("?")[0].partition("://")
    host, slash, path = rest.partition("/")
    return f"{scheme}://{host.rpartition('@')[2]}{slash}{path}".rstrip("/")


def _fingerprint(path: Path) -> str:
    """Any training changes the weights in the middle of the file, and moving it changes none."""
    try:
        with path.open("rb") as file:
            file.seek(path.stat().st_size // 2)
            return hashlib.sha256(file.read(_SAMPLE_BYTES)).hexdigest()[:12]
    except OSError:
        return "unreadable"
