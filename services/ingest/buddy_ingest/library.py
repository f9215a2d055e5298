"""Adding, listing and deleting documents, and recording how far each has come."""

import asyncio
import re
from collections.abc import Callable, Collection
from datetime import UTC, datetime
from pathlib import PurePosixPath
from urllib.parse import unquote

from buddy_ingest.entry import Entry
from buddy_ingest.parsing.formats import detect
from buddy_ingest.store.catalogue import Catalogue
from buddy_shared.bus.blobs import Blobs
from buddy_shared.contracts.base import Event
from buddy_shared.contracts.events import (
    DocumentAdded,
    DocumentDeleted,
    DocumentEvent,
    EnrichmentAccepted,
    RebuildRequested,
)
from buddy_shared.contracts.ingest import (
    AddDocument,
    Document,
    Documents,
    ListSpaces,
    Rebuild,
    Reopened,
    ReopenStage,
    RetryDocument,
    Spaces,
    Stage,
)
from buddy_shared.errors import InvalidError, no_document

ID_CHARS = 16
MAX_NAME_CHARS = 255


class Library:
    def __init__(
        self,
        catalogue: Catalogue,
        blobs: Blobs,
        switched_off: Collection[Stage] = (),
        make_room: Callable[[], None] = lambda: None,
    ) -> None:
        self._switched_off = switched_off
        self.make_room = make_room
        self._catalogue = catalogue
        self._blobs = blobs
        # Each change reads an entry and writes it back. Ingest has one replica, so a lock will do.
        self.changing = asyncio.Lock()

    async def add(self, request: AddDocument) -> Document:
        """The same bytes are the same document; they are read anew only if a stage fell short.

        Or if the broker has lost the copy that was kept.
        """
        filename = plain_name(request.filename)
        try:
            kind = detect(filename, request.head)
        except InvalidError:
            await self._blobs.delete(request.upload)
            raise
        document_id = request.sha256[:ID_CHARS]
        async with self.changing:
            known = self._catalogue.get(request.space, document_id)
            whole = known and await self._blobs.has(known.source)
            if known and whole and not known.worth_retrying(self._switched_off):
                entry = known
            elif known and (known.pages or known.records):
                # The name and kind that it was once read under hold, whatever it is called now.
                entry = known.anew().model_copy(update={"source": request.upload})
            else:
                entry = Entry(
                    space=request.space,
                    id=document_id,
                    generation=self._catalogue.last_generation(request.space, document_id) + 1,
                    filename=filename,
                    kind=kind,
                    title=PurePosixPath(filename).stem,
                    added_at=known.added_at if known else datetime.now(UTC),
                    source=request.upload,
                    dates=request.dates,
                    media=known.media if known else None,
                    recording=known.recording if known else None,
                )
            if entry is not known:
                await self._catalogue.save(entry, entry.event(DocumentAdded))
        if known and known.source != request.upload:
            await self._blobs.delete(request.upload if entry is known else known.source)
        return entry.view()

    async def retry(self, request: RetryDocument) -> Document:
        """As adding the same file again, from the copy that is kept."""
        async with self.changing:
            entry = self.entry(request.space, request.document_id)
            if entry.worth_retrying(self._switched_off):
                entry = entry.anew().model_copy(update={"dates": request.dates or entry.dates})
                await self._catalogue.save(entry, entry.event(DocumentAdded))
        return entry.view()

    async def reopen(self, request: ReopenStage) -> Reopened:
        cause = DocumentEvent.model_validate(request.model_dump())
        current = await self.update(cause, lambda entry: entry.reopened(request.dead_letter))
        return Reopened(current=current)

    async def spaces(self, _: ListSpaces) -> Spaces:
        return Spaces(spaces=self._catalogue.spaces())

    def documents(self, space: str) -> list[Document]:
        return [entry.view() for entry in self._catalogue.in_space(space)]

    def document(self, space: str, document_id: str) -> Document:
        return self.entry(space, document_id).view()

    async def delete(self, space: str, document_id: str) -> Document:
        async with self.changing:
            entry = self.entry(space, document_id)
            self.make_room()
            await self._catalogue.remove(entry, entry.event(DocumentDeleted, source=entry.source))
        if entry.recording:
            await self._blobs.delete(entry.recording)
        return entry.view()

    async def rebuild(self, request: Rebuild) -> Documents:
        """Tell the derived stores all again: each document, each delete, then the reader."""
        async with self.changing:
            entries = [
                entry.anew(rebuilt=True) for entry in self._catalogue.in_space(request.space)
            ]
            deletes = [each for each in self._catalogue.deletes() if each.space == request.space]
            adds = [entry.event(DocumentAdded) for entry in entries]
            await self._catalogue.save_all(
                entries, [*deletes, *adds, RebuildRequested(space=request.space)]
            )
        return Documents(documents=[entry.view() for entry in entries])

    def accepted(self, entry: Entry) -> list[EnrichmentAccepted]:
        return self._catalogue.accepted(entry)

    def current(self, event: DocumentEvent) -> Entry | None:
        """Give the entry that an event is about, unless it has since been deleted or redone."""
        entry = self._catalogue.get(event.space, event.document_id)
        return entry if entry and entry.generation == event.generation else None

    async def update(
        self, cause: DocumentEvent, change: Callable[[Entry], Entry], *events: Event
    ) -> bool:
        """Apply a change, and say whether there was still an entry to apply it to."""
        async with self.changing:
            if entry := self.current(cause):
                await self._catalogue.save(change(entry), *events)
        return entry is not None

    def entry(self, space: str, document_id: str) -> Entry:
        if entry := self._catalogue.get(space, document_id):
            return entry
        raise no_document(space, document_id)


def plain_name(filename: str) -> str:
    """Drop the folders and control characters that a client may have sent."""
    # A form escapes these three characters in a file's name, and no others.
    unescaped = re.sub("%22|%0A|%0D", lambda code: unquote(code[0]), filename)
    name = re.split(r"[/\\]", unescaped)[-1]
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", name).strip()[-MAX_NAME_CHARS:] or "untitled"
