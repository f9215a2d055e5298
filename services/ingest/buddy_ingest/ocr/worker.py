"""Reads a document's scanned pages, a turn at a time."""

import time
from pathlib import Path

from buddy_ingest.entry import Entry
from buddy_ingest.library import Library
from buddy_ingest.ocr.stage import KEY, is_doubtful, maker, unread_pages, with_stage
from buddy_ingest.ocr.tesseract import Tesseract, TesseractError
from buddy_ingest.parsing.pdf.scanned import Scan
from buddy_ingest.store.catalogue import Catalogue
from buddy_ingest.workbench import Workbench
from buddy_shared.contracts.events import DocumentAdded, EnrichmentAccepted, ScansFound
from buddy_shared.errors import InvalidError
from buddy_shared.settings import Settings

# A long book then goes to the back of the queue, so that a letter does not wait for it.
TURN_SECONDS = 30
# After so many in a row the fault is Tesseract's, and waiting on each page left would take hours.
MOST_FAULTS = 3


class Worker:
    def __init__(
        self, library: Library, catalogue: Catalogue, bench: Workbench, settings: Settings
    ) -> None:
        self._library = library
        self._catalogue = catalogue
        self._bench = bench
        self._settings = settings

    async def take_turn(self, event: ScansFound) -> None:
        """The entry says what is left, so an event that comes twice reads no page twice."""
        if (entry := self._waiting(event)) is None:
            return
        # If Tesseract has gone, the next parse says so.
        if tesseract := await self._tesseract():
            async with self._bench.copy_of(entry) as path:
                await self._read_pages(event, unread_pages(entry), path, tesseract)
        async with self._library.changing:
            if (entry := self._waiting(event)) is None:
                return
            if tesseract and unread_pages(entry):
                await self._catalogue.save(entry, entry.event(ScansFound))
            else:
                await self._parse_again(entry)

    async def resume(self) -> None:
        """Take up the documents that were added when OCR could not be done, if it now can."""
        if not self._put_off() or not await self._tesseract():
            return
        async with self._library.changing:
            for entry in self._put_off():
                await self._parse_again(entry)

    def _put_off(self) -> list[Entry]:
        unread = filter(unread_pages, self._catalogue.everything())
        return [entry for entry in unread if entry.stages["ocr"].state == "skipped"]

    async def _tesseract(self) -> Tesseract | None:
        try:
            return await Tesseract.find(self._settings)
        except TesseractError:
            return None

    def _waiting(self, event: ScansFound) -> Entry | None:
        entry = self._library.current(event)
        record = entry.stages.get("ocr") if entry else None
        return entry if record and record.state == "running" else None

    async def _parse_again(self, entry: Entry) -> None:
        again = entry.anew(rebuilt=entry.rebuilt)
        await self._catalogue.save(again, again.event(DocumentAdded))

    async def _read_pages(
        self, event: ScansFound, pages: list[int], path: Path, tesseract: Tesseract
    ) -> None:
        ends, faults, scan = time.monotonic() + TURN_SECONDS, 0, Scan()
        for page in pages:
            if faults < MOST_FAULTS:
                try:
                    scan, faults = await self._read(path, page, tesseract), 0
                except (InvalidError, TesseractError) as error:
                    scan = Scan(fault=str(error), generation=event.generation)
                    faults += isinstance(error, TesseractError)
            is_wanted = await self._keep(event, page, scan, maker(tesseract.languages))
            if not is_wanted or (time.monotonic() > ends and not faults):
                return

    async def _read(self, path: Path, page: int, tesseract: Tesseract) -> Scan:
        picture = await self._bench.draw(path, page, 0)
        scan = await tesseract.read(picture, 0)
        if is_doubtful(scan) and (turns := await tesseract.turns_needed(picture)):
            turned = await tesseract.read(await self._bench.draw(path, page, turns), turns)
            return max(scan, turned, key=lambda each: each.confidence)
        return scan

    async def _keep(self, event: ScansFound, page: int, scan: Scan, model: str) -> bool:
        """Nothing is kept of a document that has been deleted meanwhile."""
        async with self._library.changing:
            if (entry := self._waiting(event)) is None:
                return False
            body = scan.model_dump_json(exclude_defaults=True)
            await self._catalogue.accept(
                entry.event(EnrichmentAccepted, key=f"{KEY}{page}", model=model, body=body)
            )
            record = entry.stages["ocr"]
            finished = record.model_copy(update={"finished": record.finished | {page}})
            await self._catalogue.save(with_stage(entry, finished))
        return True
