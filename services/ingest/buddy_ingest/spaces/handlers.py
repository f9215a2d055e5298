"""What ingest consumes and answers for a whole space."""

from buddy_ingest.library import Library
from buddy_ingest.store.catalogue import Catalogue
from buddy_shared.bus.client import Bus
from buddy_shared.settings import Settings


def register(bus: Bus, library: Library, catalogue: Catalogue, settings: Settings) -> None:
    pass
