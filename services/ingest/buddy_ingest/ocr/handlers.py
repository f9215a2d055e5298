"""What ingest consumes for OCR."""

from buddy_ingest.library import Library
from buddy_ingest.ocr.worker import Worker
from buddy_ingest.store.catalogue import Catalogue
from buddy_ingest.workbench import Workbench
from buddy_shared.bus.client import Bus
from buddy_shared.contracts.events import ScansFound
from buddy_shared.settings import Settings

LOOK_FOR_TESSERACT_SECONDS = 60


def register(bus: Bus, library: Library, catalogue: Catalogue, settings: Settings) -> None:
    worker = Worker(library, catalogue, Workbench("ocr", bus.blobs, settings), settings)
    bus.consume(ScansFound, worker.take_turn, stage="ocr")
    bus.every(LOOK_FOR_TESSERACT_SECONDS, worker.resume)
