"""Read a web page as a book."""

import re

from buddy_ingest.parsing.characters import one_line
from buddy_ingest.parsing.limits import TagAllowance
from buddy_ingest.parsing.markup.chrome import content_of
from buddy_ingest.parsing.markup.draft import find_bold_headings
from buddy_ingest.parsing.markup.encodings import decode_page
from buddy_ingest.parsing.markup.flow import flow
from buddy_ingest.parsing.markup.styles import StyleSheet
from buddy_ingest.parsing.markup.trees import Element, parse_html, text_of
from buddy_ingest.parsing.paging import paginate
from buddy_ingest.parsing.paragraphs import Paragraph
from buddy_ingest.parsing.plain import read_plain
from buddy_shared.contracts.books import Book
from buddy_shared.errors import InvalidError

# A page that was saved as one file is mostly its pictures and fonts.
_EMBEDDED = re.compile(rb"(?<=;base64,)[A-Za-z0-9+/=]{1000,}")
_BEFORE_THE_SITE = re.compile(r" [-–—|·»:]+ ")


def read_html(data: bytes, filename: str) -> Book:
    text, warnings = decode_page(_EMBEDDED.sub(b"", data))
    root = parse_html(text, TagAllowance())
    sheet = StyleSheet()
    for style in root.iter("style"):
        if style.get("media") != "print":
            sheet.read(text_of(style))
    content, chrome = content_of(root)
    paragraphs = flow(content, sheet, chrome).paragraphs or flow(root, sheet).paragraphs
    if not paragraphs:
        raise InvalidError(
            "This web page has no text. If a script fills it in, open it in a browser, "
            "and save it as a complete page or print it to PDF."
        )
    if _is_plain_text(root, paragraphs):
        paragraphs = read_plain("\n\n".join(map(text_of, root.iter("pre")))) or paragraphs
    find_bold_headings(paragraphs)
    title = _title(root, paragraphs)
    return paginate(paragraphs, "html", title=title, filename=filename, warnings=warnings)


def _is_plain_text(root: Element, paragraphs: list[Paragraph]) -> bool:
    """Standards and mailing lists are published as one stretch of preformatted text."""
    return all(each.kind == "code" for each in paragraphs) and root.find(".//pre//code") is None


def _title(root: Element, paragraphs: list[Paragraph]) -> str:
    """A page's title often ends in the name of its site, which its first heading lacks."""
    stated = one_line(text_of(root.find("head/title")))
    heading = next((each.text for each in paragraphs if each.kind == "heading"), "")
    if heading and stated.startswith(heading) and _BEFORE_THE_SITE.match(stated, len(heading)):
        return heading
    return stated
