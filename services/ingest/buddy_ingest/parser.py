"""Turns an added file into a book or a log, and tells the other services."""

import shutil
from pathlib import Path
from tempfile import NamedTemporaryFile

from buddy_ingest.entry import Entry
from buddy_ingest.library import Library
from buddy_ingest.parsing.sandbox import parse_file, warm_parsers
from buddy_shared.bus.blobs import Blobs
from buddy_shared.contracts.base import Event
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.events import DocumentAdded, DocumentParsed, RecordsImported
from buddy_shared.contracts.ingest import BOOK
from buddy_shared.contracts.records import Log
from buddy_shared.embedders.identity import identity
from buddy_shared.settings import Settings


class Parser:
    def __init__(self, library: Library, blobs: Blobs, settings: Settings) -> None:
        self._library = library
        self._blobs = blobs
        self._settings = settings
        self._model = identity(settings)
        self._parsers = warm_parsers()
        self._scratch = settings.data / "ingest" / "parsing"
        # A killed service leaves copies of the user's files behind.
        shutil.rmtree(self._scratch, ignore_errors=True)
        self._scratch.mkdir(parents=True, exist_ok=True)

    async def parse(self, event: DocumentAdded) -> None:
        entry = self._library.current(event)
        if entry is None or entry.book or entry.error:
            return
        await self._library.update(event, Entry.parsing)
        content = await self._read(entry)
        blob = event.blob(BOOK)
        await self._blobs.save(blob, content)
        told: list[Event] = [RecordsImported.following(event, log=blob)]
        if isinstance(content, Book):
            told = [DocumentParsed.following(event, book=blob), *self._library.accepted(entry)]

        def change(entry: Entry) -> Entry:
            if isinstance(content, Log):
                return entry.imported(content, blob).embedding(self._model)
            started = entry.parsed(content, blob, with_model=bool(self._settings.llm_url))
            return started.embedding(self._model)

        if not await self._library.update(event, change, *told):
            await self._blobs.delete(blob)

    async def _read(self, entry: Entry) -> Book | Log:
        with NamedTemporaryFile(dir=self._scratch) as file:
            await self._blobs.read_into(entry.source, file)
            file.flush()
            return await parse_file(
                self._parsers,
                Path(file.name),
                entry.filename,
                entry.kind,
                dates=entry.dates,
                seconds=self._settings.parse_seconds,
                memory_mb=self._settings.parse_memory_mb,
            )
