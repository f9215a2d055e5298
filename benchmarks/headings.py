"""How many of a book's bookmarks are found again, from its type alone, once they are stripped.

A bookmark counts as found if a section starts on its page with the same title, leaving aside case,
punctuation, spacing and the number in front. Each section can stand for one bookmark.
"""

import re
import unicodedata
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2

from benchmarks.harness import arguments, gold
from buddy_ingest.parsing.readers import read

BOOKS = ("think-python", "euclidean-plane", "debian-reference.zh")
NUMBER = re.compile(
    r"(?:(?:chapter|appendix|part) \w+|第 ?\w+ ?章|附录 ?[a-z]|(?:\d+|[a-z])(?:\.\d+)+|\d+)[.:]?\s+"
)


def without_bookmarks(path):
    """Parse a copy that has the pages and nothing else."""
    with TemporaryDirectory() as scratch:
        copy = pypdfium2.PdfDocument.new()
        copy.import_pages(pypdfium2.PdfDocument(path))
        if any(copy.get_toc()):
            raise SystemExit(f"{path.name} still has bookmarks.")
        copy.save(bare := Path(scratch) / path.name)
        return read(bare, path.name, "pdf")


def key(title, page):
    title = unicodedata.normalize("NFKC", title).casefold()
    numbered = NUMBER.match(title)
    return re.sub(r"[\W_]", "", title[numbered.end() :] if numbered else title), page


def main():
    options = arguments(__doc__)
    print("| Book | Bookmarks | Found on their page | Sections that match a bookmark |")
    print("|---|---|---|---|")
    for name in BOOKS:
        outline = gold(options.data, name)["outline"]
        sections = without_bookmarks(options.data / f"{name}.pdf").sections
        wanted = Counter(key(title, page) for _, title, page in outline)
        found = Counter(key(section.title, section.page) for section in sections)
        hits = (wanted & found).total()
        print(
            f"| {name} | {len(outline)} | {hits} ({hits / len(outline):.1%}) "
            f"| {hits} of {len(sections)} |"
        )
        if options.verbose:
            for level, title, page in outline:
                if key(title, page) in wanted - found:
                    print(f"  missed  {page:4} {level} {title}")
            for section in sections:
                if key(section.title, section.page) in found - wanted:
                    print(f"  extra   {section.page:4} {section.level} {section.title}")


if __name__ == "__main__":
    main()
