"""Turn the body of a Word document into paragraphs, with its tracked changes accepted."""

from collections.abc import Iterator
from dataclasses import replace

from buddy_ingest.parsing.markup.draft import PLAIN, Draft, is_grid, spanned, superscript
from buddy_ingest.parsing.markup.formulas import from_word
from buddy_ingest.parsing.markup.trees import Element, attribute, child, name_of
from buddy_ingest.parsing.numerals import whole_number
from buddy_ingest.parsing.paragraphs import Paragraph
from buddy_ingest.parsing.word.numbering import Numbering
from buddy_ingest.parsing.word.styles import Look, Styles, value_of
from buddy_ingest.parsing.word.symbols import as_drawn, symbol
from buddy_shared.contracts.books import BlockKind, Style

# Notes by their kind, such as "footnote", and their id.
Notes = dict[tuple[str, str | None], Element]

# A fallback repeats a text box for older programs, and `rt` spells out how a word is said.
_UNSHOWN = frozenset({"del", "moveFrom", "Fallback", "rt", "pPr", "rPr", "sdtPr", "sectPr"})
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


class Body:
    def __init__(self, styles: Styles, numbering: Numbering, notes: Notes) -> None:
        self._styles, self._numbering, self._notes = styles, numbering, notes
        self._draft = Draft()
        # The notes and text boxes of the paragraph in hand, which are set after it.
        self._asides: list[tuple[Element, BlockKind]] = []
        self.title = ""

    def read(self, parent: Element, usual: BlockKind = "prose") -> list[Paragraph]:
        for block in _find(parent, "p", "tbl"):
            if name_of(block) == "tbl":
                self._table(block, usual)
            else:
                self._paragraph(block, usual)
        self._draft.end(usual)
        return self._draft.paragraphs

    def _paragraph(self, element: Element, usual: BlockKind) -> None:
        properties = child(element, "pPr")
        look = self._styles.of_paragraph(properties)
        # The page numbers in a table of contents are Word's, and lead nowhere here.
        if look.role == "contents":
            return
        # A caption is set apart as a whole, which stresses none of its words.
        is_caption = look.role == "caption"
        self._inline(element, replace(look, bold=False, italic=False) if is_caption else look)
        # With its end deleted, a paragraph runs on into the next.
        if any(child(properties, "rPr", change) is not None for change in ("del", "moveFrom")):
            return
        draft = self._draft
        mark = self._numbering.next_mark(look.listing, look.depth)
        draft.mark = mark or ""
        count = len(draft.paragraphs)
        if look.heading or look.role == "title":
            draft.end("heading", 0 if look.role == "title" else look.heading)
        elif look.role == "code" or (mark is None and draft.is_all("code")):
            self._end_code()
        else:
            draft.end("caption" if is_caption else usual if mark is None else "item")
        if look.role == "title" and len(draft.paragraphs) > count:
            self.title = self.title or draft.paragraphs[-1].text
        draft.mark = ""
        self._set_asides()

    def _end_code(self) -> None:
        """Each line of a listing is a paragraph to Word."""
        paragraphs = self._draft.paragraphs
        count = len(paragraphs)
        self._draft.end("code")
        if 0 < count < len(paragraphs) and paragraphs[-2].kind == "code":
            last = paragraphs.pop()
            paragraphs[-1].text += f"\n{last.text}"

    def _inline(self, parent: Element, look: Look) -> None:
        for each in _find(parent, "r", "oMath", "oMathPara"):
            if name_of(each) == "oMathPara":
                self._draft.end("prose")
                self._draft.add_lines("other", map(from_word, _find(each, "oMath")))
            elif name_of(each) == "oMath":
                self._draft.write(from_word(each))
            elif not (own := self._styles.of_run(child(each, "rPr"), look)).hidden:
                self._run(each, own)

    def _run(self, run: Element, look: Look) -> None:
        is_code = (look.mono and not self._styles.is_typewritten) or look.role == "code"
        shown: dict[Style, bool] = {"bold": look.bold, "italic": look.italic, "code": is_code}
        styles = frozenset(style for style, is_on in shown.items() if is_on) or PLAIN
        for each in run:
            name = name_of(each)
            if name == "t":
                text = as_drawn(each.text or "", look.font)
                self._draft.write(superscript(text) if look.raised else text, styles)
            elif name in _SIGNS or name == "sym":
                self._draft.write(_SIGNS.get(name) or _symbol(each), styles)
            elif name in ("footnoteReference", "endnoteReference"):
                # Taken out, so that a note that cites itself is set once.
                note = self._notes.pop(
                    (name.removesuffix("Reference"), attribute(each, "id")), None
                )
                self._asides += [] if note is None else [(note, "caption")]
            elif name == "ruby":
                self._inline(each, look)
            elif name not in _UNSHOWN:
                self._asides += [(box, "prose") for box in _find(each, "txbxContent")]

    def _set_asides(self) -> None:
        asides, self._asides = self._asides, []
        for aside, kind in asides:
            # A note has no notes of its own.
            notes = {} if kind == "caption" else self._notes
            self._draft.paragraphs += Body(self._styles, self._numbering, notes).read(aside, kind)

    def _table(self, table: Element, usual: BlockKind) -> None:
        self._draft.end(usual)
        kept = (row for row in _find(table, "tr") if child(row, "trPr", "del") is None)
        rows = [[(cell, self._cell(cell, usual)) for cell in _find(row, "tc")] for row in kept]
        inside = [each for row in rows for _, paragraphs in row for each in paragraphs]
        if is_grid([[_words(paragraphs) for _, paragraphs in row] for row in rows]) and not any(
            each.kind == "heading" for each in inside
        ):
            self._draft.add_table(
                [text for cell in row for text in _spanned(*cell)] for row in rows
            )
        else:
            self._draft.paragraphs += inside

    def _cell(self, cell: Element, usual: BlockKind) -> list[Paragraph]:
        return Body(self._styles, self._numbering, self._notes).read(cell, usual)


def _find(parent: Element, *names: str) -> Iterator[Element]:
    """Look through whatever wraps them: links, fields, content controls, insertions."""
    for each in parent:
        if (name := name_of(each)) in names:
            yield each
        elif name not in _UNSHOWN:
            yield from _find(each, *names)


def _words(paragraphs: list[Paragraph]) -> str:
    return " ".join(each.text for each in paragraphs)


def _spanned(cell: Element, paragraphs: list[Paragraph]) -> list[str]:
    return spanned(_words(paragraphs), whole_number(value_of(cell, "tcPr", "gridSpan"), 1))


def _symbol(element: Element) -> str:
    return symbol(attribute(element, "char") or "", attribute(element, "font") or "")
