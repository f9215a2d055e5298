"""Read a file in this process. The service does so through `sandbox`."""

from pathlib import Path

from buddy_ingest.parsing.decoding import decode
from buddy_ingest.parsing.front_matter import split_front_matter
from buddy_ingest.parsing.markdown import read_markdown
from buddy_ingest.parsing.paging import paginate
from buddy_ingest.parsing.pdf.reader import read_pdf
from buddy_ingest.parsing.plain import read_plain
from buddy_ingest.parsing.transcript.reader import read_transcript
from buddy_shared.contracts.books import Book, Kind


def read(path: Path, filename: str, kind: Kind) -> Book:
    """Parse a file, or raise `InvalidError` with a reason for the user."""
    if kind == "pdf":
        return read_pdf(path, filename)
    text, warnings = decode(path.read_bytes())
    if kind == "transcript":
        return read_transcript(text, filename, warnings)
    title, body = split_front_matter(text)
    reader = read_markdown if kind == "markdown" else read_plain
    paragraphs = reader(body) if body.strip() else []
    return paginate(paragraphs, kind, title=title, filename=filename, warnings=warnings)
