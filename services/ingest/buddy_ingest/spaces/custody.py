"""Hands over all that is kept of a document, takes it back, and empties a space."""

from buddy_ingest.entry import Entry
from buddy_ingest.library import Library, plain_name
from buddy_ingest.recordings import checked_link, recording_type
from buddy_ingest.store.catalogue import Catalogue
from buddy_shared.bus.blobs import Blobs
from buddy_shared.contracts import spaces as api
from buddy_shared.contracts.base import Done
from buddy_shared.contracts.events import DocumentAdded, DocumentDeleted
from buddy_shared.errors import InvalidError


async def check_recording(request: api.CheckRecording) -> Done:
    if request.kind != "transcript":
        raise InvalidError("Only captions can have a recording.")
    if request.link:
        checked_link(request.link)
    else:
        recording_type(request.head)
    return Done()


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
        """As in a rebuild, no model is called.

        A document that is here already is read again only if it gains a writing, or its lost file.
        """
        space, original = request.space, request.original
        writings = await self._blobs.load(request.writings, api.Writings)
        async with self._library.changing:
            known = self._catalogue.get(space, original.id)
            kept = {each.key for each in self._catalogue.accepted(known)} if known else set()
            lacking = [each for each in writings.written if each.key not in kept]
            if known is None:
                entry = Entry(
                    **dict(original) | {"filename": plain_name(original.filename)},
                    space=space,
                    generation=self._catalogue.last_generation(space, original.id) + 1,
                    source=request.upload,
                    rebuilt=True,
                )
            elif not await self._blobs.has(known.source):
                entry = known.anew(rebuilt=True).model_copy(update={"source": request.upload})
            else:
                entry = known.anew(rebuilt=True) if lacking else known
            if entry is not known:
                await self._catalogue.restore(entry, lacking, entry.event(DocumentAdded))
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
