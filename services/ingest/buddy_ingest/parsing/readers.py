"""Read a file in this process. The service does so through `sandbox`."""

from collections.abc import Mapping
from pathlib import Path

from buddy_ingest.parsing.decoding import decode
from buddy_ingest.parsing.epub.reader import read_epub
from buddy_ingest.parsing.front_matter import split_front_matter
from buddy_ingest.parsing.limits import MAX_TEXT_BYTES, too_many_pages, too_much_text
from buddy_ingest.parsing.markdown import read_markdown
from buddy_ingest.parsing.markup.reader import read_html
from buddy_ingest.parsing.paging import MOST_CHARACTERS, paginate
from buddy_ingest.parsing.pdf.reader import read_pdf
from buddy_ingest.parsing.pdf.scanned import Scan
from buddy_ingest.parsing.plain import read_plain
from buddy_ingest.parsing.transcript.reader import read_transcript
from buddy_ingest.parsing.word.reader import read_docx
from buddy_shared.contracts.books import Book, Kind


def read(path: Path, filename: str, kind: Kind, scans: Mapping[int, Scan] | None = None) -> Book:
    """Parse a file, or raise `InvalidError` with a reason for the user."""
    if kind == "pdf":
        return read_pdf(path, filename, scans or {})
    if kind == "epub":
        return read_epub(path, filename)
    if kind == "docx":
        return read_docx(path, filename)
    if path.stat().st_size > MAX_TEXT_BYTES:
        raise too_much_text()
    if kind == "html":
        return read_html(path.read_bytes(), filename)
    text, warnings = decode(path.read_bytes())
    if kind == "transcript":
        return read_transcript(text, filename, warnings)
    if len(text) > MOST_CHARACTERS:
        raise too_many_pages()
    title, body = split_front_matter(text)
    reader = read_markdown if kind == "markdown" else read_plain
    paragraphs = reader(body) if body.strip() else []
    return paginate(paragraphs, kind, title=title, filename=filename, warnings=warnings)
