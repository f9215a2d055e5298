"""OCR's accuracy: pages of real books are turned into pictures, and read by a running Buddy.

The truth is what Buddy reads from the same pages while they still have their text.
"""

import io
import re
import time
from difflib import SequenceMatcher

import pypdfium2 as pdfium

from benchmarks.harness import INDEXED_BOOKS, arguments, running
from tests.support.scans import scanned

PAGES = 6
SCANNERS = {
    "clean, 300 dpi": {"dpi": 300},
    "150 dpi, 1° askew, blurred": {"dpi": 150, "tilt": 1, "blur": 0.6, "quality": 50},
}


def excerpt(path):
    """Take a run of pages from a third of the way in."""
    book, part = pdfium.PdfDocument(path), pdfium.PdfDocument.new()
    first = len(book) // 3 if len(book) > 3 * PAGES else 0
    part.import_pages(book, list(range(first, first + PAGES)))
    part.save(file := io.BytesIO())
    return file.getvalue()


def read(buddy, name, content):
    began = time.monotonic()
    document = buddy.settled(buddy.upload(name, content).json()["id"], seconds=900)
    if document["error"]:
        raise SystemExit(f"{name}: {document['error']}")
    seconds = time.monotonic() - began
    return buddy.get(f"/api/documents/{document['id']}/pages", count=PAGES)["pages"], seconds


def words(page):
    return re.findall(r"[^\W\d_]{2,}", page["text"].lower())


def headings(pages):
    blocks = ((page["text"], block) for page in pages for block in page["blocks"])
    found = (
        text[each["start"] : each["end"]] for text, each in blocks if each["kind"] == "heading"
    )
    return {re.sub(r"[\W\d]", "", each).lower() for each in found}


def main():
    options = arguments(__doc__)
    print("book | scan | words | found in order | right | headings found | false | s a page")
    with running(options, BUDDY_EMBEDDING_MODEL="none") as buddy:
        for name in (*INDEXED_BOOKS, "two-column-paper"):
            original = excerpt(options.data / f"{name}.pdf")
            truth, _ = read(buddy, f"{name}.pdf", original)
            for scanner, faults in SCANNERS.items():
                pages, seconds = read(buddy, f"{name}.pdf", scanned(original, **faults))
                pairs = [(words(a), words(b)) for a, b in zip(truth, pages, strict=True)]
                matches = (SequenceMatcher(None, *pair, autojunk=False) for pair in pairs)
                same = sum(run.size for each in matches for run in each.get_matching_blocks())
                wanted, given = (sum(map(len, side)) for side in zip(*pairs, strict=True))
                real, seen = headings(truth), headings(pages)
                print(
                    f"{name} | {scanner} | {wanted} | {same / wanted:.1%} | {same / given:.1%} | "
                    f"{len(real & seen)} of {len(real)} | {len(seen - real)} | "
                    f"{seconds / PAGES:.1f}",
                    flush=True,
                )
                if options.verbose:
                    print(*(page["text"] for page in pages), sep="\n\n----\n\n")


if __name__ == "__main__":
    main()
