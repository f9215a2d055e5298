"""An EPUB's package file: its title, its chapters in order, and where its contents are."""

from dataclasses import dataclass
from typing import TypeGuard

from buddy_ingest.parsing.limits import MAX_PAGES, TagAllowance, too_many_pages
from buddy_ingest.parsing.markup.trees import Element, descendants, parse_xml, text_of
from buddy_ingest.parsing.packages import Package, resolve
from buddy_shared.errors import InvalidError

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
# The file that each scheme keeps its licence in.
_LOCKS = {
    "META-INF/license.lcpl": "Readium LCP",
    "META-INF/sinf.xml": "Apple FairPlay",
    "META-INF/rights.xml": "Adobe ADEPT",
}


@dataclass(frozen=True)
class Publication:
    """All but the title are names of parts. `nav` is EPUB 3's contents, and `ncx` EPUB 2's."""

    title: str
    chapters: list[str]
    nav: str | None
    ncx: str | None


def read_publication(package: Package, tags: TagAllowance) -> Publication:
    def parsed(name: str) -> Element | None:
        return parse_xml(package.read(name), tags, leniently=True) if name in package else None

    stated = descendants(parsed(_CONTAINER), "rootfile")
    names = [resolve("", each.get("full-path", "")) for each in stated]
    names += [name for name in package.names if name.endswith(".opf")]
    path = next((name for name in names if name in package), None)
    if path is None:
        raise InvalidError(
            "This file is not an EPUB, despite its name: it is a ZIP archive with no book in it."
        )
    root = parsed(path)
    items = {each.get("id"): each for each in descendants(root, "item")}

    def place(item: Element) -> str:
        return resolve(path, item.get("href", ""))

    def having(key: str, value: str) -> list[str]:
        found = (place(each) for each in items.values() if value in each.get(key, "").split())
        return [name for name in dict.fromkeys(found) if name in package]

    spine = (items.get(each.get("idref")) for each in descendants(root, "itemref"))
    chapters = list(dict.fromkeys(place(each) for each in spine if _is_text(each)))
    if len(chapters) > MAX_PAGES:
        raise too_many_pages()
    _refuse_drm(package, parsed(_ENCRYPTION), chapters)
    if not items:
        raise package.damaged()
    return Publication(
        title=text_of(next(descendants(root, "title"), None)),
        chapters=chapters,
        nav=next(iter(having("properties", "nav")), None),
        ncx=next(iter(having("media-type", "application/x-dtbncx+xml")), None),
    )


def _is_text(item: Element | None) -> TypeGuard[Element]:
    return item is not None and not item.get("media-type", "").startswith("image/")


def _refuse_drm(package: Package, encryption: Element | None, chapters: list[str]) -> None:
    """Books without DRM scramble their fonts by the same means, so only chapters count."""
    locked = {
        resolve("", each.get("URI", "")) for each in descendants(encryption, "CipherReference")
    }
    if locked.intersection(chapters):
        scheme = next((f" ({name})" for file, name in _LOCKS.items() if file in package), "")
        raise InvalidError(
            f"This EPUB is locked with DRM{scheme}, so only its seller's app can read it. "
            "Add a copy without DRM."
        )
