"""Giving a transcript its recording, and saying where a document's files are stored."""

from buddy_ingest.entry import Entry
from buddy_ingest.library import Library, plain_name
from buddy_ingest.recordings import checked_link, recording_type
from buddy_ingest.store.catalogue import Catalogue
from buddy_shared.bus.blobs import Blobs
from buddy_shared.contracts.media import AttachFile, AttachLink, Detach, Locate, Media, StoredFile
from buddy_shared.errors import ConflictError, InvalidError, NotFoundError

# Any other file is served as plain text. A web page must never run with Buddy's origin.
ORIGINAL_TYPES = {
    "pdf": "application/pdf",
    "epub": "application/epub+zip",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}


class Attachments:
    def __init__(self, library: Library, catalogue: Catalogue, blobs: Blobs) -> None:
        self._library = library
        self._catalogue = catalogue
        self._blobs = blobs

    async def attach_file(self, request: AttachFile) -> Media:
        try:
            media = Media(
                type="file",
                filename=plain_name(request.filename),
                content_type=recording_type(request.head),
                size=request.size,
            )
            await self._replace(request, media, request.upload)
        except (InvalidError, NotFoundError, ConflictError):
            await self._blobs.delete(request.upload)
            raise
        return media

    async def attach_link(self, request: AttachLink) -> Media:
        media = Media(type="link", url=checked_link(request.url))
        await self._replace(request, media)
        return media

    async def detach(self, request: Detach) -> Media:
        return _media_of(await self._replace(request, None))

    async def locate(self, request: Locate) -> StoredFile:
        entry = self._library.entry(request.space, request.document_id)
        if request.which == "original":
            content_type = ORIGINAL_TYPES.get(entry.kind, "text/plain")
            return StoredFile(blob=entry.source, filename=entry.filename, content_type=content_type)
        media = _media_of(entry)
        if not (entry.recording and media.filename and media.content_type):
            raise NotFoundError(f"The recording is a link, which Buddy does not fetch: {media.url}")
        return StoredFile(
            blob=entry.recording, filename=media.filename, content_type=media.content_type
        )

    async def _replace(
        self,
        request: AttachFile | AttachLink | Detach,
        media: Media | None,
        blob: str | None = None,
    ) -> Entry:
        """Give the entry as it was."""
        async with self._library.changing:
            entry = self._library.entry(request.space, request.document_id)
            if media and entry.kind != "transcript":
                raise ConflictError(
                    f"Only captions can be given a recording, and {entry.filename} is not captions."
                )
            await self._catalogue.save(entry.model_copy(update={"media": media, "recording": blob}))
        if entry.recording and entry.recording != blob:
            await self._blobs.delete(entry.recording)
        return entry


def _media_of(entry: Entry) -> Media:
    if entry.media is None:
        raise NotFoundError(
            f"{entry.title!r} has no recording. `buddy add CAPTIONS --media FILE_OR_URL` gives one."
        )
    return entry.media
