"""Keeps the garbage collector away from a process's imports, which live as long as it does."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# Python's own 700 has a long book's stages spend a fifth of their time looking for cycles.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


@contextmanager
def lasting_imports() -> Iterator[None]:
    """It starts and exits sooner, and forks keep sharing pages that a collection would write to."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()
