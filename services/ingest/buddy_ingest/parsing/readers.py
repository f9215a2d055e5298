"""Read a file in this process. The service does so through `sandbox`."""

from pathlib import Path

from buddy_ingest.parsing.pdf.reader import read_pdf
from buddy_shared.contracts.books import Book, Kind


def read(path: Path, filename: str, kind: Kind) -> Book:
    """Parse a file, or raise `InvalidError` with a reason for the user."""
    return read_pdf(path, filename)
