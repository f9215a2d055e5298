"""Hands over all that is kept of a document, takes it back, and empties a space."""

from buddy_ingest.entry import Entry
from buddy_ingest.library import Library, plain_name
from buddy_ingest.store.catalogue import Catalogue
from buddy_shared.bus.blobs import Blobs
from buddy_shared.contracts import spaces as api
from buddy_shared.contracts.events import DocumentAdded, DocumentDeleted


class Custody:
    def __init__(self, library: Library, catalogue: Catalogue, blobs: Blobs) -> None:
        self._library = library
        self._catalogue = catalogue
        self._blobs = blobs

    async def belongings(self, request: api.GetBelongings) -> api.Belongings:
        entry = self._library.entry(request.space, request.document_id)
        return api.Belongings(
            document=entry.view(),
            original=api.Original(**dict(entry)),
            source=entry.source,
            recording=entry.recording,
            written=[api.Written(**dict(each)) for each in self._catalogue.accepted(entry)],
        )

    async def restore(self, request: api.RestoreDocument) -> api.RestoredDocument:
        """As in a rebuild, no model is called. A document that is here already stays as it is."""
        space, original = request.space, request.original
        writings = await self._blobs.load(request.writings, api.Writings)
        async with self._library.changing:
            entry = known = self._catalogue.get(space, original.id)
            if entry is None:
                entry = Entry(
                    **dict(original) | {"filename": plain_name(original.filename)},
                    space=space,
                    generation=self._catalogue.last_generation(space, original.id) + 1,
                    source=request.upload,
                    rebuilt=True,
                )
                await self._catalogue.restore(entry, writings.written, entry.event(DocumentAdded))
        await self._blobs.delete(request.writings)
        if entry.source != request.upload:
            await self._blobs.delete(request.upload)
        return api.RestoredDocument(document=entry.view(), added=known is None)

    async def clear(self, request: api.DeleteDocuments) -> api.Count:
        async with self._library.changing:
            entries = self._catalogue.in_space(request.space)
            deletes = [each.event(DocumentDeleted, source=each.source) for each in entries]
            self._library.make_room()
            await self._catalogue.remove_all(entries, deletes)
        for recording in filter(None, (each.recording for each in entries)):
            await self._blobs.delete(recording)
        return api.Count(count=len(entries))
