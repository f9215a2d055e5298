"""Keeps the garbage collector away from a process's imports, which live as long as it does."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def lasting_imports() -> Iterator[None]:
    """It starts and exits sooner, and forks keep sharing pages that a collection would write to."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
