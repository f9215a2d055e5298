"""Open a PDF and take out everything that the layout rules need, or say why that cannot be."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from buddy_ingest.parsing.characters import one_line
from buddy_ingest.parsing.forking import both
from buddy_ingest.parsing.limits import MAX_PAGES, too_many_pages
from buddy_ingest.parsing.pdf.lines import Line, gather_lines
from buddy_ingest.parsing.pdf.runs import FontCache, Run, read_runs
from buddy_ingest.parsing.pdf.sections import Bookmark
from buddy_shared.errors import InvalidError

# The format puts its header and its end marker within this many bytes of the file's ends.
_MARKER_REACH = 1024
# A scan may carry a stamp or a page number as real text.
_LONGEST_STAMP, _LONGEST_REPEATED_STAMP = 40, 300
_SCAN_COVERAGE = 0.5
# Some printer drivers draw each letter as a shape. A few lines of those take this many strokes.
_OUTLINED_SEGMENTS = 3000
# With fewer, a second process costs about as much time as it saves.
_FEWEST_PAGES_TO_SHARE = 32


@dataclass
class Contents:
    """The lists of pages to warn about hold indices, from 0."""

    title: str
    outline: list[Bookmark]
    is_cut_short: bool
    labels: list[str]
    pages: list[list[Line]]
    image_pages: list[int]
    damaged_pages: list[int]


@dataclass
class _Sheet:
    runs: list[Run]
    is_picture: bool = False
    stamp: str | None = None
    is_damaged: bool = False


def load(path: Path) -> Contents:
    with open_pdf(path) as document:
        if len(document) > MAX_PAGES:
            raise too_many_pages()
        title, outline = _title(document), list(_bookmarks(document))
        labels = [_label(document, index) for index in range(len(document))]
    sheets = _all_sheets(path, len(labels))
    stamps = Counter(sheet.stamp for sheet in sheets if sheet.stamp)
    pictures = (sheet.is_picture or stamps[sheet.stamp or ""] > 1 for sheet in sheets)
    return Contents(
        title,
        outline,
        _is_cut_short(path),
        labels,
        # Only now is the pitch of every font known.
        pages=[gather_lines(sheet.runs) for sheet in sheets],
        image_pages=[index for index, is_picture in enumerate(pictures) if is_picture],
        damaged_pages=[index for index, sheet in enumerate(sheets) if sheet.is_damaged],
    )


def _all_sheets(path: Path, count: int) -> list[_Sheet]:
    """Alternate pages make halves that take about as long, and that each see the book's fonts.

    The halves are the same with one core, so that the book is too.
    """
    pages = range(count)
    if count < _FEWEST_PAGES_TO_SHARE:
        return _sheets(path, pages)
    halves = both(lambda: _sheets(path, pages[::2]), lambda: _sheets(path, pages[1::2]))
    return [halves[index % 2][index // 2] for index in pages]


def _sheets(path: Path, indices: range) -> list[_Sheet]:
    with open_pdf(path) as document:
        fonts = FontCache()
        return [_sheet(document, index, fonts) for index in indices]


def _sheet(document: pdfium.PdfDocument, index: int, fonts: FontCache) -> _Sheet:
    try:
        page = document[index]
        runs = read_runs(page, fonts)
    except pdfium.PdfiumError:
        return _Sheet([], is_damaged=True)
    is_picture = _is_picture(page, runs)
    stamp = None if is_picture else _possible_stamp(page, runs)
    fonts.release(page)
    return _Sheet(runs, is_picture, stamp)


def open_pdf(path: Path) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        raise InvalidError(_why_unreadable(path, error.err_code)) from error


def _why_unreadable(path: Path, code: int | None) -> str:
    if code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
        return "This PDF is encrypted. Save a copy without its password, and add that."
    with path.open("rb") as file:
        head = file.read(_MARKER_REACH)
    if b"%PDF-" not in head:
        is_web_page = b"<html" in head.lower() or b"<!doctype html" in head.lower()
        found = "it holds a web page" if is_web_page else "it has no PDF header"
        return f"This file is not a PDF, despite its name: {found}. Download or export it again."
    if _is_cut_short(path):
        return "This PDF is cut short: its end is missing. Download or copy it again."
    return "This PDF is damaged or has no pages. Download or export it again."


def _is_cut_short(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - _MARKER_REACH, 0))
        return b"%%EOF" not in file.read()


def images_on(page: pdfium.PdfPage) -> Iterator[pdfium.PdfImage]:
    yield from page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])


def _is_picture(page: pdfium.PdfPage, runs: list[Run]) -> bool:
    if sum(len(run.text) for run in runs) > _LONGEST_STAMP:
        return False
    if any(character.isalpha() for run in runs for character in run.text):
        return _is_covered(page, _SCAN_COVERAGE)
    return _is_covered(page, 0) or _has_outlined_text(page)


def _possible_stamp(page: pdfium.PdfPage, runs: list[Run]) -> str | None:
    """Give the words over a large picture. If another has the same, a library stamped them."""
    text = "".join(run.text for run in runs)
    if len(text) > _LONGEST_REPEATED_STAMP or not _is_covered(page, _SCAN_COVERAGE):
        return None
    return "".join(filter(str.isalpha, text))


def _is_covered(page: pdfium.PdfPage, share: float) -> bool:
    images = [each.get_bounds() for each in images_on(page)]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in images)
    return bool(covered > share * page.get_width() * page.get_height())


def _has_outlined_text(page: pdfium.PdfPage) -> bool:
    shapes = page.get_objects([raw.FPDF_PAGEOBJ_PATH])
    return sum(raw.FPDFPath_CountSegments(each) for each in shapes) > _OUTLINED_SEGMENTS


# A string that is not valid UTF-16 costs only itself, never the book.


def _title(document: pdfium.PdfDocument) -> str:
    try:
        return str(document.get_metadata_value("Title"))
    except UnicodeError:
        return ""


def _label(document: pdfium.PdfDocument, index: int) -> str:
    try:
        return one_line(document.get_page_label(index))
    except UnicodeError:
        return ""


def _bookmarks(document: pdfium.PdfDocument) -> Iterator[Bookmark]:
    for entry in document.get_toc():
        try:
            title = one_line(entry.get_title())
        except UnicodeError:
            continue
        destination = entry.get_dest()
        page = destination.get_index() if destination else None
        if page is not None and page < len(document):
            mode, view = destination.get_view()
            at = {raw.PDFDEST_VIEW_XYZ: 1, raw.PDFDEST_VIEW_FITH: 0}.get(mode, len(view))
            height = -view[at] if at < len(view) and view[at] else None
            yield Bookmark(title, entry.level + 1, page, height)
