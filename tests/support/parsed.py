"""Read bytes as an upload would be read, and look at the result."""

import tempfile
from pathlib import Path

from buddy_ingest.parsing.formats import detect
from buddy_ingest.parsing.readers import read


def parse(data, filename="book.pdf"):
    data = data.encode() if isinstance(data, str) else data
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "upload"
        path.write_bytes(data)
        book = read(path, filename, detect(filename, data[:4096]))
    for page in book.pages:
        assert page.text == "\n\n".join(text for _, text in blocks(page))
        assert all(kind in ("code", "other") for kind, text in blocks(page) if "\n" in text)
    return book


def blocks(page):
    return [(block.kind, page.text[block.start : block.end]) for block in page.blocks]


def emphasis(page):
    return [(span.style, page.text[span.start : span.end]) for span in page.emphasis]


def outline(book):
    return [(section.level, section.title, section.page) for section in book.sections]
