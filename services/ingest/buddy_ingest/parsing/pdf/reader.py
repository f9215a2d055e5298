"""Read a PDF as a book."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from buddy_ingest.parsing.hyphens import Spelling
from buddy_ingest.parsing.paragraphs import build_page
from buddy_ingest.parsing.pdf.contents_pages import mark_contents
from buddy_ingest.parsing.pdf.document import Contents, load
from buddy_ingest.parsing.pdf.flow import Typesetter
from buddy_ingest.parsing.pdf.furniture import remove_furniture
from buddy_ingest.parsing.pdf.labels import named_pages, page_labels
from buddy_ingest.parsing.pdf.lines import BodyType
from buddy_ingest.parsing.pdf.scanned import Scan
from buddy_ingest.parsing.pdf.scans import adds_to, placed, with_scans
from buddy_ingest.parsing.pdf.sections import Start, find_starts, title_block
from buddy_ingest.parsing.titles import choose_title
from buddy_shared.contracts.books import Book, Page, Section
from buddy_shared.errors import InvalidError


def read_pdf(path: Path, filename: str, scans: Mapping[int, Scan]) -> Book:
    """`scans` is what OCR has read so far. A book of scans has empty pages until it has."""
    contents = load(path)
    pictures = [index + 1 for index in contents.image_pages]
    unread = {number - 1 for number in pictures if not scans.get(number, Scan()).strips}
    scans = {
        n: scans[n] for n in pictures if n in scans and adds_to(contents.pages[n - 1], scans[n])
    }
    contents.pages = with_scans(contents.pages, scans)
    if not any(lines for index, lines in enumerate(contents.pages) if index not in unread):
        return _without_text(contents, filename, pictures)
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
    for number, scan in scans.items():
        pages[number - 1] = pages[number - 1].model_copy(update={"scanned": placed(scan)})
    return Book(
        title=choose_title(contents.title, title.text if title else "", filename=filename),
        kind="pdf",
        pages=pages,
        sections=[_section(start, pages[start.page]) for start in starts],
        warnings=list(_warnings(contents)),
        scans=pictures,
    )


def _section(start: Start, page: Page) -> Section:
    offset = page.blocks[start.block].start if page.blocks else 0
    return Section(title=start.title, level=start.level, page=page.number, offset=offset)


def _without_text(contents: Contents, filename: str, pictures: list[int]) -> Book:
    if pictures:
        labels = page_labels(contents.labels, {})
        return Book(
            title=choose_title(contents.title, filename=filename),
            kind="pdf",
            pages=[build_page(index + 1, label, []) for index, label in enumerate(labels)],
            sections=[],
            warnings=list(_warnings(contents)),
            scans=pictures,
        )
    if contents.is_cut_short:
        raise InvalidError("This PDF is cut short: its end is missing. Download or copy it again.")
    if contents.damaged_pages:
        raise InvalidError("This PDF is damaged: no page can be read. Download or export it again.")
    raise InvalidError("This PDF has no text: its pages are blank, or hold only drawings.")


def _warnings(contents: Contents) -> Iterator[str]:
    if contents.is_cut_short:
        yield "The file seems to be cut short, so some of its text may be missing."
    if contents.damaged_pages:
        damaged = named_pages(index + 1 for index in contents.damaged_pages)
        yield f"Damage to the file hides the text of {damaged}."
