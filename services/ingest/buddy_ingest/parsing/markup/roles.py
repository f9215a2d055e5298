"""What an HTML element is for, by its tag and by the names that common tools give it."""

import re

from buddy_ingest.parsing.markup.draft import is_grid
from buddy_ingest.parsing.markup.styles import Declarations
from buddy_ingest.parsing.markup.trees import Element, descendants, text_of
from buddy_shared.contracts.books import BlockKind

BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption "  # noqa: SIM905
    "figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main nav ol p pre section "
    "summary table tbody td tfoot th thead tr ul".split()
)
_UNSHOWN = frozenset(
    "audio button canvas datalist del dialog iframe map noembed noframes noscript rp rt script "  # noqa: SIM905
    "select style svg template textarea title video".split()
)
# Marks for the eye or the mouse: page and line numbers, links to a heading or back from a note.
_MARKS = frozenset(
    "anchorjs-link backlink doc-backlink doc-noteref footnote-back footnote-backref "  # noqa: SIM905
    "footnote-ref footnote-reference hash-link headerlink lineno linenos mw-cite-backlink "
    "mw-editsection noteref pageno pagenum screen-reader-text sdendnotesym sdfootnotesym "
    "sr-only visually-hidden".split()
)
_PAGE_BREAKS = frozenset({"pagebreak", "doc-pagebreak"})
_NOTES = frozenset({"footnote", "doc-footnote", "footnotes", "endnote", "rearnote", "doc-endnote"})
_CAPTIONS = frozenset({"caption", "figcaption", "wp-caption-text", "thumbcaption"})
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# A heading inside one of these is its label, and opens no section.
_BOXES = frozenset({"admonition", "author", "caution", "important", "note", "tip", "warning"})
_LINK_SIGN = re.compile(r"[¶§#🔗↩↑^\ufe0e\ufe0f\s]+")
_NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,4}|[a-z*†‡]|note \d+)[\])]?")
_NO_DESCRIPTION = re.compile(
    r"(?i)(?:image|img|picture|photo|figure|cover|logo|icon|graphic)?[\W\d]*|\S*\.(?:png|jpe?g|gif|svg)"
)


def names_of(element: Element) -> set[str]:
    get = element.get
    return set(f"{get('class', '')} {get('role', '')} {get('epub:type', '')}".lower().split())


def is_unshown(element: Element, names: set[str], declared: Declarations) -> bool:
    if element.tag in _UNSHOWN:
        return not _is_heading_that_unfolds(element)
    if names & _PAGE_BREAKS:
        return element.tag not in BLOCKS and len(text_of(element)) < 10
    if names & _MARKS or _is_mark(element):
        return True
    is_hidden = (
        declared.get("display") == "none"
        or element.get("hidden", "until-found") != "until-found"
        or element.get("aria-hidden") == "true"
    )
    # A site hides MathML behind a picture of it, and a page until its script has run.
    is_needed = element.tag in ("html", "body") or bool(names & _NOTES)
    return is_hidden and not is_needed and next(descendants(element, "math"), None) is None


def kind_of(element: Element, names: set[str], inherited: BlockKind) -> BlockKind:
    """Of a block. Whatever is inside code or a heading is part of it."""
    if inherited in ("code", "heading"):
        return inherited
    if element.tag == "pre":
        return "code"
    if heading_level(element):
        return "heading"
    if "math" in names or "equation" in names:
        return "other"
    if element.tag in _CAPTIONS or names & _CAPTIONS or names & _NOTES:
        return "caption"
    return "item" if element.tag == "li" and inherited == "prose" else inherited


def heading_level(element: Element) -> int:
    if element.get("role") == "heading":
        stated = element.get("aria-level", "")
        return int(stated) if stated in tuple("123456") else 2
    parent = element.getparent()
    if element.tag not in _HEADINGS or (_is_box(parent) and element.tag != "h1"):
        return 0
    return int(str(element.tag)[1])


def description(image: Element) -> str:
    """Give a picture's words, unless they say nothing or its figure has a caption."""
    figure = next(image.iterancestors("figure"), None)
    words = image.get("alt", "").strip()
    has_caption = figure is not None and figure.find("figcaption") is not None
    return "" if has_caption or _NO_DESCRIPTION.fullmatch(words) else words


def rows_of(table: Element) -> list[list[Element]]:
    """Give the cells of a table of data, and none of one that only lays out the page."""
    if table.get("role") == "presentation":
        return []
    if next(table.iterdescendants("table", "pre", "h1", "h2", "h3", "h4"), None) is not None:
        return []
    rows = [[cell for cell in row if cell.tag in ("td", "th")] for row in table.iter("tr")]
    return rows if is_grid([[text_of(cell).strip() for cell in row] for row in rows]) else []


def _is_heading_that_unfolds(element: Element) -> bool:
    """In a list of questions, each heading's words are those of its button."""
    parent = element.getparent()
    if element.tag != "button" or parent is None or parent.tag not in (*_HEADINGS, "dt"):
        return False
    return text_of(parent).strip() == text_of(element).strip()


def _is_box(element: Element | None) -> bool:
    return element is not None and element.tag != "body" and bool(names_of(element) & _BOXES)


def _is_mark(element: Element) -> bool:
    if element.tag != "a" or "#" not in element.get("href", ""):
        return False
    text, parent = text_of(element).strip(), element.getparent()
    is_raised = element.find("sup") is not None or (parent is not None and parent.tag == "sup")
    return bool(_LINK_SIGN.fullmatch(text) or (is_raised and _NOTE_MARK.fullmatch(text)))
