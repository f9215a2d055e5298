"""Read a PDF as a book."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from buddy_ingest.parsing.hyphens import Spelling
from buddy_ingest.parsing.paragraphs import build_page
from buddy_ingest.parsing.pdf.contents_pages import mark_contents
from buddy_ingest.parsing.pdf.document import Contents, load
from buddy_ingest.parsing.pdf.flow import Typesetter
from buddy_ingest.parsing.pdf.furniture import remove_furniture
from buddy_ingest.parsing.pdf.labels import page_labels
from buddy_ingest.parsing.pdf.lines import BodyType
from buddy_ingest.parsing.pdf.sections import Start, find_starts, title_block
from buddy_ingest.parsing.titles import choose_title
from buddy_shared.contracts.books import Book, Page, Section
from buddy_shared.errors import InvalidError


def read_pdf(path: Path, filename: str) -> Book:
    contents = load(path)
    _require_text(contents)
    body = BodyType.of(contents.pages)
    lines, printed = remove_furniture(contents.pages, body)
    if not any(lines):
        lines = contents.pages

    typesetter = Typesetter(body, Spelling(line.text for page in lines for line in page))
    blocks = [typesetter.set_page(page) for page in lines]
    typesetter.mend_page_ends(blocks)
    mark_contents(blocks)
    title = title_block(blocks, body)
    starts = find_starts(blocks, contents.outline, title)

    labels = page_labels(contents.labels, printed)
    pages = [
        build_page(index + 1, labels[index], [block.paragraph() for block in page])
        for index, page in enumerate(blocks)
    ]
    return Book(
        title=choose_title(contents.title, title.text if title else "", filename=filename),
        kind="pdf",
        pages=pages,
        sections=[_section(start, pages[start.page]) for start in starts],
        warnings=list(_warnings(contents)),
    )


def _section(start: Start, page: Page) -> Section:
    offset = page.blocks[start.block].start if page.blocks else 0
    return Section(title=start.title, level=start.level, page=page.number, offset=offset)


def _require_text(contents: Contents) -> None:
    scans = set(contents.image_pages)
    if any(lines for index, lines in enumerate(contents.pages) if index not in scans):
        return
    if contents.is_cut_short:
        raise InvalidError("This PDF is cut short: its end is missing. Download or copy it again.")
    if contents.damaged_pages:
        raise InvalidError("This PDF is damaged: no page can be read. Download or export it again.")
    raise InvalidError(
        "This PDF has no text: its pages are images or blank. If it is a scan, OCR is needed: "
        "run it through a tool such as OCRmyPDF, and add the result."
    )


def _warnings(contents: Contents) -> Iterator[str]:
    if contents.is_cut_short:
        yield "The file seems to be cut short, so some of its text may be missing."
    if contents.image_pages:
        yield f"Only images, which need OCR to be read, are on {_named(contents.image_pages)}."
    if contents.damaged_pages:
        yield f"Damage to the file hides the text of {_named(contents.damaged_pages)}."


def _named(indices: Sequence[int]) -> str:
    """Name pages by their place in the file: "PDF pages 2, 5-7"."""
    ranges = []
    for _, group in groupby(enumerate(indices), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (index + 1 for _, index in group)
        ranges.append(f"{first}-{rest[-1]}" if rest else str(first))
    return f"PDF page{'s' * (len(indices) > 1)} {', '.join(ranges)}"
