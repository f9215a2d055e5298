"""What ingest makes good once the broker has lost part of its store, or all of it."""

from buddy_ingest.library import Library
from buddy_ingest.store.catalogue import Catalogue
from buddy_shared.bus.blobs import Blobs

FILE_LOST = (
    "The broker's store has lost the original file. What was read from it is still here. "
    "Add the file again before a rebuild or an export."
)


async def retell(library: Library, catalogue: Catalogue, blobs: Blobs) -> None:
    """No stage waits for a delete or for a model's output, so nothing else would miss them."""
    async with library.changing:
        entries = catalogue.everything()
        bereft = [
            each.model_copy(update={"warnings": [*each.warnings, FILE_LOST]})
            for each in entries
            if each.book and FILE_LOST not in each.warnings and not await blobs.has(each.source)
        ]
        accepted = [event for entry in entries for event in catalogue.accepted(entry)]
        await catalogue.save_all(bereft, [*catalogue.deletes(), *accepted])
