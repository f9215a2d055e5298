"""What ingest answers about tokens."""

from collections.abc import Iterator
from contextlib import contextmanager

from buddy_shared.bus.client import Bus
from buddy_shared.settings import Settings


@contextmanager
def registered(bus: Bus, settings: Settings) -> Iterator[None]:
    yield
