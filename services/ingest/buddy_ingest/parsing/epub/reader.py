"""Read an EPUB as a book."""

from contextlib import closing
from pathlib import Path

from buddy_ingest.parsing.epub.contents import Entry, from_nav, from_ncx, with_headings
from buddy_ingest.parsing.epub.publication import Publication, read_publication
from buddy_ingest.parsing.limits import TagAllowance
from buddy_ingest.parsing.markup.draft import find_bold_headings
from buddy_ingest.parsing.markup.encodings import decode_page
from buddy_ingest.parsing.markup.flow import Flowed, flow
from buddy_ingest.parsing.markup.styles import StyleSheet
from buddy_ingest.parsing.markup.trees import Element, parse_html, parse_xml, text_of
from buddy_ingest.parsing.packages import Package, resolve
from buddy_ingest.parsing.paging import paginate
from buddy_shared.contracts.books import Book
from buddy_shared.errors import InvalidError, TooLargeError


def read_epub(path: Path, filename: str) -> Book:
    with closing(Package(path, "EPUB")) as package:
        tags = TagAllowance()
        publication = read_publication(package, tags)
        package.check_size(*publication.chapters)
        parts = _Parts(package, tags)
        # The contents are the book's outline, and need not be pages of it too.
        names = [name for name in publication.chapters if name != publication.nav]
        read = {name: parts.chapter(name) for name in names}
        chapters = {name: chapter for name, chapter in read.items() if chapter}
        paragraphs = with_headings(chapters, parts.contents(publication))
        lost = len(names) - len(chapters)
        if lost and not paragraphs:
            raise InvalidError(
                "No chapter of this EPUB can be read: it is damaged, or locked with DRM. "
                "Download it again, or add a copy without DRM."
            )
    if not paragraphs:
        raise InvalidError("This EPUB has only pictures. Convert it to PDF, and OCR will read it.")
    find_bold_headings(paragraphs)
    warnings = list(parts.doubts)[:1]
    if lost:
        warnings.append(f"Of this EPUB's {len(names)} files of text, {lost} cannot be read.")
    return paginate(
        paragraphs, "epub", title=publication.title, filename=filename, warnings=warnings
    )


class _Parts:
    """A part that is missing or damaged costs only itself."""

    def __init__(self, package: Package, tags: TagAllowance) -> None:
        self._package, self._tags = package, tags
        self._sheets: dict[str, StyleSheet] = {}
        self.doubts: list[str] = []

    def chapter(self, name: str) -> Flowed | None:
        if (root := self._page(name)) is None:
            return None
        sheet = StyleSheet()
        for each in root.iter("link", "style"):
            if each.tag == "style":
                sheet.read(text_of(each))
            elif "stylesheet" in each.get("rel", "").lower().split():
                sheet.include(self._sheet(resolve(name, each.get("href", ""))))
        return flow(root, sheet)

    def contents(self, publication: Publication) -> list[Entry]:
        nav, ncx = publication.nav, publication.ncx
        if nav and (root := self._page(nav)) is not None and (found := list(from_nav(root, nav))):
            return found
        if not ncx:
            return []
        return list(from_ncx(parse_xml(self._bytes(ncx), self._tags, leniently=True), ncx))

    def _sheet(self, name: str) -> StyleSheet:
        if name not in self._sheets:
            self._sheets[name] = StyleSheet()
            self._sheets[name].read(self._bytes(name).decode("utf-8-sig", "replace"))
        return self._sheets[name]

    def _page(self, name: str) -> Element | None:
        data = self._bytes(name)
        try:
            text, doubts = decode_page(data)
        except InvalidError:
            return None
        self.doubts += doubts
        return parse_html(text, self._tags)

    def _bytes(self, name: str) -> bytes:
        try:
            return self._package.read(name)
        except TooLargeError:
            raise
        except InvalidError:
            return b""
