"""Read a Word document as a book."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from buddy_ingest.parsing.limits import TagAllowance
from buddy_ingest.parsing.markup.draft import find_bold_headings
from buddy_ingest.parsing.markup.trees import (
    Element,
    attribute,
    child,
    children,
    name_of,
    parse_xml,
    text_of,
)
from buddy_ingest.parsing.packages import Package, resolve
from buddy_ingest.parsing.paging import paginate
from buddy_ingest.parsing.titles import choose_title
from buddy_ingest.parsing.word.body import Body
from buddy_ingest.parsing.word.numbering import Numbering
from buddy_ingest.parsing.word.styles import Styles
from buddy_shared.contracts.books import Book
from buddy_shared.errors import InvalidError

_TRACKED = "This document has tracked changes, and was read as if all were accepted."
_REMARKS = {
    **dict.fromkeys(["ins", "del", "moveFrom", "moveTo"], _TRACKED),
    "commentReference": "This document's comments were left out.",
    "altChunk": "Part of this document is an embedded file, which was left out. "
    "Save it again in Word to have that read.",
}


def read_docx(path: Path, filename: str) -> Book:
    with closing(Package(path, "Word document")) as package:
        parts = _Parts(package)
        outer = parts.related("")
        main = outer.get("officeDocument", "word/document.xml")
        if (text := child(parts.parsed(main), "body")) is None:
            raise InvalidError(
                "This file is not a Word document, despite its name. Save it as DOCX or PDF."
            )
        inner = parts.related(main)
        notes = {
            (kind, attribute(note, "id")): note
            for kind in ("footnote", "endnote")
            for note in children(parts.parsed(inner.get(f"{kind}s")), kind)
        }
        styles = Styles(parts.parsed(inner.get("styles")), text)
        body = Body(styles, Numbering(parts.parsed(inner.get("numbering"))), notes)
        stated = text_of(child(parts.parsed(outer.get("core-properties")), "title"))
    warnings = list(dict.fromkeys(_remarks(text)))
    if not (paragraphs := body.read(text)):
        advice = "If it holds scans, save it as a PDF, and OCR will read them."
        raise InvalidError(" ".join(["This Word document has no text.", *(warnings or [advice])]))
    find_bold_headings(paragraphs)
    # The stated title is often that of the template, or of the document that this was a copy of.
    title = choose_title(body.title, stated, filename=filename) if body.title else stated
    return paginate(paragraphs, "docx", title=title, filename=filename, warnings=warnings)


def _remarks(text: Element) -> Iterator[str]:
    return (_REMARKS[name_of(each)] for each in text.iter(*(f"{{*}}{tag}" for tag in _REMARKS)))


class _Parts:
    def __init__(self, package: Package) -> None:
        self._package, self._tags = package, TagAllowance()

    def parsed(self, name: str | None) -> Element | None:
        if name is None or name not in self._package:
            return None
        if (root := parse_xml(self._package.read(name), self._tags)) is None:
            raise self._package.damaged()
        return root

    def related(self, name: str) -> dict[str, str]:
        """Give the parts that a part draws on, by the last word of what each is to it."""
        folder, _, file = name.rpartition("/")
        links = children(self.parsed(f"{folder}/_rels/{file}.rels"), "Relationship")
        return {
            link.get("Type", "").rpartition("/")[2]: resolve(name, link.get("Target", ""))
            for link in links
        }
