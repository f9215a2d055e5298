"""Has documents embedded again when the model has changed, or could not be had before."""

from buddy_ingest.library import Library
from buddy_ingest.store.catalogue import Catalogue
from buddy_shared.contracts.events import EmbeddingRequested, RecordsImported
from buddy_shared.embedding_settings import NO_MODEL


async def reembed(library: Library, catalogue: Catalogue, model: str) -> None:
    """Only the `embed` stage runs again, so all else can be read and searched meanwhile."""
    if model == NO_MODEL:
        return
    async with library.changing:
        due = [
            each.embedding(model) for each in catalogue.everything() if each.needs_vectors(model)
        ]
        events = [
            entry.event(RecordsImported, log=entry.book)
            if entry.kind == "log"
            else entry.event(EmbeddingRequested, book=entry.book)
            for entry in due
        ]
        await catalogue.save_all(due, events)
