"""Open a PDF and take out everything that the layout rules need, or say why that cannot be."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from buddy_ingest.parsing.characters import one_line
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


@dataclass
class Contents:
    """The lists of pages to warn about hold indices, from 0."""

    title: str
    outline: list[Bookmark]
    is_cut_short: bool
    labels: list[str] = field(default_factory=list)
    pages: list[list[Line]] = field(default_factory=list)
    image_pages: list[int] = field(default_factory=list)
    damaged_pages: list[int] = field(default_factory=list)


def load(path: Path) -> Contents:
    with open_pdf(path) as document:
        if len(document) > MAX_PAGES:
            raise too_many_pages()
        contents = Contents(_title(document), list(_bookmarks(document)), _is_cut_short(path))
        fonts = FontCache()
        pages: list[list[Run]] = []
        stamped: defaultdict[str, list[int]] = defaultdict(list)
        for index in range(len(document)):
            contents.labels.append(_label(document, index))
            try:
                page = document[index]
                runs = read_runs(page, fonts)
            except pdfium.PdfiumError:
                contents.damaged_pages.append(index)
                pages.append([])
                continue
            if _is_picture(page, runs):
                contents.image_pages.append(index)
            elif stamp := _possible_stamp(page, runs):
                stamped[stamp].append(index)
            fonts.release(page)
            pages.append(runs)
    alike = (index for same in stamped.values() if len(same) > 1 for index in same)
    contents.image_pages = sorted([*contents.image_pages, *alike])
    # Only now is the pitch of every font known.
    contents.pages = [gather_lines(runs) for runs in pages]
    return contents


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
