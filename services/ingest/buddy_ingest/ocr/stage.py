"""The `ocr` stage of a document: what has been read, what is left, and what to tell the user.

Each page's result is kept. When none is left, the document is parsed again with them.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from buddy_ingest.entry import Entry, StageRecord
from buddy_ingest.ocr.tesseract import Tesseract, TesseractError
from buddy_ingest.parsing.pdf.labels import named_pages
from buddy_ingest.parsing.pdf.scanned import Scan
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.events import EnrichmentAccepted
from buddy_shared.settings import Settings

KEY = "ocr/"
# Print in the right language scores about 90. With fewer words, a page is a picture.
SURE, FEWEST_WORDS = 70, 10


def is_doubtful(scan: Scan) -> bool:
    return scan.words >= FEWEST_WORDS and scan.confidence < SURE


def maker(languages: str) -> str:
    return f"tesseract {languages}"


async def kept_scans(accepted: Iterable[EnrichmentAccepted], settings: Settings) -> dict[int, Scan]:
    """Give the results that still hold, by page.

    A fault holds only for the parse that follows it, so the next try reads that page again.
    So it does a page that was read in other languages than those now asked for.
    """
    kept = [each for each in accepted if each.key.startswith(KEY)]
    if settings.ocr_languages and kept:
        with suppress(TesseractError):
            wanted = maker((await Tesseract.find(settings)).languages)
            kept = [each for each in kept if each.model == wanted]
    scans = {}
    for each in kept:
        # An archive may hold anything.
        with suppress(ValueError):
            scan = Scan.model_validate_json(each.body)
            if not scan.fault or scan.generation == each.generation - 1:
                scans[int(each.key.removeprefix(KEY))] = scan
    return scans


async def planned(book: Book, kept: Mapping[int, Scan], settings: Settings) -> StageRecord:
    """Give the stage as it stands when a book with scanned pages has been parsed."""
    read = {page: kept[page] for page in book.scans if page in kept}
    record = StageRecord(state="running", finished=frozenset(read), parts=len(book.scans))
    if unread := [page for page in book.scans if page not in read]:
        try:
            await Tesseract.find(settings)
        except TesseractError as obstacle:
            reason = f"OCR is needed to read the images on {named_pages(unread)}. {obstacle}"
            return record.model_copy(update={"state": "skipped", "skipped": reason})
        return record
    notes = []
    if doubtful := [page for page, scan in read.items() if is_doubtful(scan)]:
        notes.append(
            f"OCR is unsure of {named_pages(doubtful)}. If the language is the cause, "
            "install Tesseract's data for it, set BUDDY_OCR_LANGUAGES, and run `buddy rebuild`."
        )
    if not (faulty := [page for page, scan in read.items() if scan.fault]):
        return record.model_copy(update={"state": "done", "notes": notes})
    reason = (
        f"OCR could not read {named_pages(faulty)}. {read[faulty[0]].fault} "
        "Add the file again for another try."
    )
    return record.model_copy(update={"state": "skipped", "skipped": reason, "notes": notes})


def why_unreadable(book: Book, record: StageRecord) -> str | None:
    """Give the reason if a book of scans has no text, and is to get none."""
    if record.state == "running" or any(page.text for page in book.pages):
        return None
    return " ".join(
        ["This PDF has no text.", *(record.remarks or ["OCR found none in its images."])]
    )


def with_stage(entry: Entry, record: StageRecord) -> Entry:
    return entry.model_copy(update={"stages": entry.stages | {"ocr": record}})


def unread_pages(entry: Entry) -> list[int]:
    record = entry.stages.get("ocr")
    return [page for page in entry.scans if page not in record.finished] if record else []
