"""What ingest consumes and answers of whole spaces."""

from functools import partial

from buddy_ingest.library import Library
from buddy_ingest.spaces.custody import Custody, check_recording
from buddy_ingest.spaces.letters import discard_letters
from buddy_ingest.store.catalogue import Catalogue
from buddy_shared.bus.client import Bus
from buddy_shared.contracts import spaces
from buddy_shared.contracts.events import SpaceForgotten


def register(bus: Bus, library: Library, catalogue: Catalogue) -> None:
    custody = Custody(library, catalogue, bus.blobs)
    bus.answer(spaces.GetBelongings, custody.belongings)
    bus.answer(spaces.CheckRecording, check_recording)
    bus.answer(spaces.RestoreDocument, custody.restore)
    bus.answer(spaces.DeleteDocuments, custody.clear)
    bus.consume(SpaceForgotten, partial(discard_letters, bus.given_up, library))
