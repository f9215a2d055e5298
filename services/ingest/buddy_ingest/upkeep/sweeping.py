"""Deletes the blobs that no document needs any more."""

from datetime import UTC, datetime, timedelta

from buddy_ingest.store.catalogue import Catalogue
from buddy_shared.bus.blobs import Blobs
from buddy_shared.contracts.events import DocumentEvent
from buddy_shared.contracts.ingest import UPLOADS

# An upload is stored before ingest hears of it. One that stays unclaimed this long never will be.
UNCLAIMED_FOR = timedelta(hours=1)


async def sweep(catalogue: Catalogue, blobs: Blobs) -> None:
    # Blobs first: an entry that is added between the two listings then loses nothing.
    stored = await blobs.all()
    entries = catalogue.everything()
    sources = {blob for entry in entries for blob in (entry.source, entry.recording)}
    folders = {
        DocumentEvent(space=entry.space, document_id=entry.id, generation=entry.generation).blob("")
        for entry in entries
    }
    for blob in stored:
        if blob.name.startswith(UPLOADS):
            needed = blob.name in sources or datetime.now(UTC) - blob.written_at < UNCLAIMED_FOR
        else:
            needed = blob.name.rpartition("/")[0] + "/" in folders
        if not needed:
            await blobs.delete(blob.name)
