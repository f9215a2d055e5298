"""Where ingest has a document's file opened: on a scratch copy, by a process of its own."""

import shutil
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile

from buddy_ingest.entry import Entry
from buddy_ingest.parsing import sandbox
from buddy_ingest.parsing.pdf.scanned import Scan, Scans
from buddy_shared.bus.blobs import Blobs
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.records import Log
from buddy_shared.settings import Settings


class Workbench:
    def __init__(self, name: str, blobs: Blobs, settings: Settings) -> None:
        self._blobs = blobs
        self._seconds, self._memory_mb = settings.parse_seconds, settings.parse_memory_mb
        self._parsers = sandbox.warm_parsers()
        self._scratch = settings.data / "ingest" / name
        # A killed service leaves copies of the user's files behind.
        shutil.rmtree(self._scratch, ignore_errors=True)
        self._scratch.mkdir(parents=True, exist_ok=True)

    @asynccontextmanager
    async def copy_of(self, entry: Entry) -> AsyncIterator[Path]:
        with NamedTemporaryFile(dir=self._scratch) as file:
            await self._blobs.read_into(entry.source, file)
            file.flush()
            yield Path(file.name)

    async def parse(self, entry: Entry, scans: Mapping[int, Scan], room: int | None) -> Book | Log:
        """`scans` is what OCR has read of a PDF, and `room` how many records a log may have."""
        with NamedTemporaryFile("w", encoding="utf-8", dir=self._scratch) as read:
            read.write(Scans(pages=dict(scans)).model_dump_json())
            read.flush()
            async with self.copy_of(entry) as path:
                return await sandbox.parse_file(
                    *(self._parsers, path, entry.filename, entry.kind),
                    dates=entry.dates,
                    room=room,
                    scans=Path(read.name),
                    seconds=self._seconds,
                    memory_mb=self._memory_mb,
                )

    async def draw(self, path: Path, page: int, turns: int) -> bytes:
        return await sandbox.draw_page(
            self._parsers, path, page, turns, seconds=self._seconds, memory_mb=self._memory_mb
        )
