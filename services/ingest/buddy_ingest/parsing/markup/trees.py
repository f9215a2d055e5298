"""Parse XML and HTML. No entity of the file's own is expanded, and nothing is fetched."""

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import TypeAlias

from lxml import etree

from buddy_ingest.parsing.limits import (
    MAX_HTML_NESTING,
    MAX_NESTING,
    MAX_PAGES,
    TagAllowance,
    too_deep,
    too_many_pages,
)

Element: TypeAlias = etree._Element

# Browsers read on past the first, and XHTML allows the other two. libxml2 does neither.
_END_OF_PAGE = re.compile(r"(?i)</(?:body|html)\s*>")
_DECLARATIONS = re.compile(r"(?is)<!doctype[^>\[]{0,500}\[.{0,100000}?\]\s*>")
_VERBATIM = re.compile(r"(?s)<!\[CDATA\[(.*?)(?:\]\]>|\Z)")
_HEADING = re.compile(rb"<[hH][1-6][\s>]")
# Each opens a page, but for the few that follow one another.
_NUMBERED = re.compile(rb"&#(?:x0*([0-9a-f]{4})|0*([0-9]{5}));", re.IGNORECASE)
_MOST_HEADINGS = 5 * MAX_PAGES


def parse_xml(data: bytes, tags: TagAllowance, *, leniently: bool = False) -> Element | None:
    """Give None for what is not XML."""
    tags.spend(data)
    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        recover=leniently,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    data = _NUMBERED.sub(_unless_a_surrogate, data) if leniently else data
    root = _parse(data.lstrip(), parser, MAX_NESTING)
    if root is not None and root.getroottree().docinfo.doctype:
        etree.strip_elements(root, etree.Entity, with_tail=False)
    return root


def _unless_a_surrogate(found: re.Match[bytes]) -> bytes:
    """In mending one, libxml2 writes bytes that are not UTF-8, and that cannot be read back."""
    number = int(found[1], 16) if found[1] else int(found[2])
    return b"" if 0xD800 <= number <= 0xDFFF else found[0]


def parse_html(text: str, tags: TagAllowance) -> Element:
    text = _END_OF_PAGE.sub("", _DECLARATIONS.sub("", text[:200_000], 1) + text[200_000:])
    data = _VERBATIM.sub(lambda found: html.escape(found[1], quote=False), text).encode()
    tags.spend(data)
    if next(islice(_HEADING.finditer(data), _MOST_HEADINGS, None), None):
        raise too_many_pages()
    # Without `huge_tree`, a long script or a page of unclosed tags would end the parse.
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, collect_ids=False
    )
    root = _parse(data, parser, MAX_HTML_NESTING)
    return etree.Element("html") if root is None else root


def name_of(element: Element) -> str:
    """Give a tag without its namespace or prefix, which differ from one maker to the next."""
    tag = element.tag
    return _local(tag) if isinstance(tag, str) else ""


def attribute(element: Element | None, name: str) -> str | None:
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if _local(key) == name), None)


def children(element: Element | None, name: str) -> Iterator[Element]:
    return (each for each in (() if element is None else element) if name_of(each) == name)


def child(element: Element | None, *path: str) -> Element | None:
    for name in path:
        element = next(children(element, name), None)
    return element


def descendants(element: Element | None, name: str) -> Iterator[Element]:
    inside = () if element is None else element.iter()
    return (each for each in inside if name_of(each) == name)


def text_of(element: Element | None) -> str:
    return "" if element is None else "".join(element.itertext())


@lru_cache(1024)
def _local(tag: str) -> str:
    return tag.rpartition("}")[2].rpartition(":")[2]


def _parse(data: bytes, parser: etree.XMLParser | etree.HTMLParser, depth: int) -> Element | None:
    try:
        root: Element | None = etree.fromstring(data, parser)
    except etree.XMLSyntaxError:
        root = None
    for error in parser.error_log:
        # A lenient parser would give the tree so far, as if it were all.
        if error.type == etree.ErrorTypes.ERR_NO_MEMORY:
            raise MemoryError
        if "Excessive depth" in error.message:
            raise too_deep(depth)
    return root
