"""What `Embedder` needs of a model."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


class ModelError(Exception):
    """The message ends a sentence that starts "Search is by keyword only, because"."""


class RefusedError(ModelError):
    """The model is there, but would not take these texts."""


class TextModel(Protocol):
    def embed(self, texts: Sequence[str], *, patiently: bool) -> Vectors:
        """Give one row for each text. Without `patiently`, a reader is waiting."""

    def can_read(self, text: str) -> bool:
        """Say whether the model knows the script that this is written in, as far as can be told."""
