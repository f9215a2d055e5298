"""Build a paragraph from pieces of text and the marks that open and close emphasis."""

import re

from buddy_ingest.parsing.characters import clean
from buddy_ingest.parsing.paragraphs import Paragraph
from buddy_shared.contracts.books import BlockKind, Emphasis, Style

_SPACE = re.compile(r"\s+")


class InlineText:
    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._open: dict[Style, int] = {}
        self._emphasis: list[Emphasis] = []

    @property
    def ending(self) -> str:
        return self._pieces[-1] if self._pieces else " "

    def write(self, text: str) -> None:
        """Add text, with white space closed up as a browser would."""
        text = clean(_SPACE.sub(" ", text))
        if text := text.lstrip() if self.ending.endswith(" ") else text:
            self._pieces.append(text)
            self._length += len(text)

    def begin(self, style: Style) -> None:
        self._open.setdefault(style, self._length)

    def end(self, style: Style) -> None:
        start = self._open.pop(style, self._length)
        end = self._length - self.ending.endswith(" ")
        if start < end:
            self._emphasis.append(Emphasis(style=style, start=start, end=end))

    def write_styled(self, text: str, style: Style) -> None:
        self.begin(style)
        self.write(text)
        self.end(style)

    def paragraph(self, kind: BlockKind, level: int = 0) -> Paragraph:
        emphasis = sorted(self._emphasis, key=lambda span: (span.start, span.end))
        return Paragraph(kind, "".join(self._pieces).rstrip(), emphasis, level)
