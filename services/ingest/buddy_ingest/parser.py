"""Turns an added file into a book or a log, and tells the other services."""

from buddy_ingest.capacity import room_among
from buddy_ingest.entry import Entry
from buddy_ingest.library import Library
from buddy_ingest.ocr import stage as ocr
from buddy_ingest.parsing.limits import no_room
from buddy_ingest.parsing.pdf.scanned import Scan
from buddy_ingest.workbench import Workbench
from buddy_shared.bus.blobs import Blobs
from buddy_shared.contracts.base import Event
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.events import DocumentAdded, DocumentParsed, RecordsImported, ScansFound
from buddy_shared.contracts.ingest import BOOK
from buddy_shared.contracts.records import Log
from buddy_shared.embedders.identity import identity
from buddy_shared.errors import InvalidError
from buddy_shared.settings import Settings


class Parser:
    def __init__(self, library: Library, blobs: Blobs, settings: Settings) -> None:
        self._library = library
        self._blobs = blobs
        self._settings = settings
        self._model = identity(settings)
        self._bench = Workbench("parsing", blobs, settings)

    async def parse(self, event: DocumentAdded) -> None:
        entry = self._library.current(event)
        if entry is None or entry.book or entry.error:
            return
        await self._library.update(event, Entry.parsing)
        scans = await ocr.kept_scans(self._library.accepted(entry), self._settings)
        content = await self._bench.parse(entry, scans, self._room_for(entry))
        blob = event.blob(BOOK)
        await self._blobs.save(blob, content)
        try:
            if isinstance(content, Log):
                is_current = await self._start_log(event, content, blob)
            else:
                is_current = await self._start_book(event, entry, content, blob, scans)
        except InvalidError:
            await self._blobs.delete(blob)
            raise
        if not is_current:
            await self._blobs.delete(blob)

    async def _start_log(self, event: DocumentAdded, log: Log, blob: str) -> bool:
        def change(entry: Entry) -> Entry:
            # Another log may have been read at the same time, and taken the room.
            if (room := self._room_for(entry)) is not None and len(log.records) > room:
                raise no_room(room)
            return entry.imported(log, blob).embedding(self._model)

        return await self._library.update(event, change, RecordsImported.following(event, log=blob))

    async def _start_book(
        self, event: DocumentAdded, entry: Entry, book: Book, blob: str, scans: dict[int, Scan]
    ) -> bool:
        written = (e for e in self._library.accepted(entry) if not e.key.startswith(ocr.KEY))
        told: list[Event] = [DocumentParsed.following(event, book=blob), *written]
        record = await ocr.planned(book, scans, self._settings) if book.scans else None

        def with_scans(entry: Entry) -> Entry:
            noted = entry.model_copy(update={"scans": book.scans})
            return ocr.with_stage(noted, record) if record else noted

        def change(entry: Entry) -> Entry:
            started = entry.parsed(book, blob, with_model=bool(self._settings.llm_url))
            return with_scans(started.embedding(self._model))

        if record and (reason := ocr.why_unreadable(book, record)):
            # The reason is the document's error. The bare stage tells that OCR could yet help.
            record = record.model_copy(update={"skipped": None, "notes": []})
            await self._library.update(event, with_scans)
            raise InvalidError(reason)
        if record and record.state == "running":
            told.append(ScansFound.following(event))
        return await self._library.update(event, change, *told)

    def _room_for(self, entry: Entry) -> int | None:
        """A log that was read before has its room: a rebuild never costs what was kept."""
        if entry.kind != "log" or entry.records:
            return None
        return room_among(self._library.documents(entry.space), self._settings)
