"""Collects the text of a marked-up document as paragraphs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from buddy_ingest.parsing.characters import SENTENCE_END, SUPERSCRIPTS, UNSPACED, clean, word_count
from buddy_ingest.parsing.inline import InlineText
from buddy_ingest.parsing.limits import too_many_pages
from buddy_ingest.parsing.paging import MOST_CHARACTERS
from buddy_ingest.parsing.paragraphs import SECTION_NUMBER, Paragraph
from buddy_shared.contracts.books import BlockKind, Style

Styles = frozenset[Style]
PLAIN: Styles = frozenset()
CELL_BORDER = " | "
MONOSPACE = re.compile(r"(?i)mono(?!type)|courier|consol|menlo|monaco|typewriter|\bcode\b")

_LONGEST_HEADING_WORDS = 20
# What is marked as a heading and is longer than this was only meant to look large.
_LONGEST_HEADING = 300
# A cell with more than this is a column of the page, or a box of text.
_LONGEST_CELL = 1000
_WIDEST_SPAN = 20
# Other raised letters end an ordinal or a short form, or mark a note.
_EXPONENT = re.compile(r"[-+−]?(?:\d+[./]\d+|\d*[i-kmnpx-z](?:[-+−/]\w)?)")
_WRAPPED_IDEOGRAPHS = re.compile(rf"(?<={UNSPACED.pattern})[ \t]*\n\s*(?={UNSPACED.pattern})")


@dataclass
class Draft:
    """`mark` is a list's number, which waits for the first words of its item."""

    paragraphs: list[Paragraph] = field(default_factory=list)
    mark: str = ""
    _pieces: list[tuple[str, Styles]] = field(default_factory=list)
    _characters: int = 0

    @property
    def has_words(self) -> bool:
        return bool(self._pieces)

    @property
    def ends_sentence(self) -> bool:
        return bool(SENTENCE_END.search("".join(text for text, _ in self._pieces[-3:]).rstrip()))

    def is_all(self, style: Style) -> bool:
        return all(style in styles for text, styles in self._pieces if text.strip())

    def write(self, text: str, styles: Styles = PLAIN) -> None:
        self._characters += len(text)
        if self._characters > MOST_CHARACTERS:
            raise too_many_pages()
        if text and (self._pieces or not text.isspace() or "code" in styles):
            self._pieces.append((text, styles))

    def end(self, kind: BlockKind, level: int = 0) -> None:
        """Finish the paragraph that is being written, if it has any text."""
        pieces, self._pieces = self._pieces, []
        if kind == "code":
            self.add_lines(kind, "".join(text for text, _ in pieces).split("\n"))
        elif any(text.strip() for text, _ in pieces):
            paragraph = _set([(self.mark, PLAIN), *pieces], kind)
            if kind == "heading" and len(paragraph.text) > _LONGEST_HEADING:
                paragraph.kind = "prose"
            elif kind == "heading":
                paragraph = Paragraph(kind, paragraph.text, level=level)
            if paragraph.text:
                self.paragraphs.append(paragraph)
                self.mark = ""

    def add_lines(self, kind: BlockKind, lines: Iterable[str]) -> None:
        """Add code, a formula or a table. A blank line would end the block, so none is kept."""
        kept = filter(None, (clean(line.replace("\xa0", " ")).rstrip() for line in lines))
        if text := "\n".join(kept):
            self.paragraphs.append(Paragraph(kind, text))

    def add_table(self, rows: Iterable[Sequence[str]]) -> None:
        cells = ([" ".join(cell.split()) for cell in row] for row in rows)
        self.add_lines("other", (CELL_BORDER.join(row) for row in cells if any(row)))


def is_grid(rows: Sequence[Sequence[str]]) -> bool:
    """Tell a table of data from one that only lays out the page."""
    is_terse = all(len(cell) <= _LONGEST_CELL for row in rows for cell in row)
    return sum(len(row) > 1 for row in rows) > 1 and is_terse


def spanned(cell: str, columns: int) -> list[str]:
    """Fill out a merged cell, so that those after it stay under their headings."""
    return [cell, *[""] * (min(columns, _WIDEST_SPAN) - 1)]


def raised(text: str) -> str:
    """Keep an exponent apart from the digits on the line: 10⁶ is not 106."""
    return text.translate(SUPERSCRIPTS) if text.strip().lstrip("+-−").isdecimal() else text


def superscript(text: str) -> str:
    """Write what is raised in running text: 2^n is not 2n, but 2nd is 2nd."""
    if text in ("+", "-", "−"):
        return text.translate(SUPERSCRIPTS)
    if _EXPONENT.fullmatch(text):
        return f"^{text}" if text.isalnum() else f"^({text})"
    return raised(text)


def find_bold_headings(paragraphs: Sequence[Paragraph]) -> None:
    """In a document that marks no headings, take its short bold lines for them."""
    if sum(each.kind == "heading" for each in paragraphs) > 1:
        return
    for each in paragraphs:
        number = SECTION_NUMBER.match(each.text)
        bold = sum(span.end - span.start for span in each.emphasis if span.style == "bold")
        if (
            each.kind in ("prose", "item" if number else "prose")
            and bold >= len(each.text) - (number.end() if number else 0)
            and 0 < word_count(each.text) <= _LONGEST_HEADING_WORDS
            and not each.text.endswith((".", ",", ":", "!", "。", "，", "："))
        ):
            each.kind, each.emphasis = "heading", []
            each.level = 2 + (number[1].count(".") if number else 0)


def _set(pieces: Iterable[tuple[str, Styles]], kind: BlockKind) -> Paragraph:
    """Word processors cut a word into several runs. Those of one style make one span."""
    line, current = InlineText(), PLAIN
    for text, styles in pieces:
        if not text.isascii():
            text = _WRAPPED_IDEOGRAPHS.sub("", clean(text.replace("\r", "\n")))
        if styles != current and text.strip():
            for style in current - styles:
                line.end(style)
            line.write(" " * text[0].isspace())
            for style in styles - current:
                line.begin(style)
            current = styles
        line.write(text)
    for style in current:
        line.end(style)
    paragraph = line.paragraph(kind)
    paragraph.emphasis.sort(key=lambda span: (span.start, span.end, span.style))
    return paragraph
