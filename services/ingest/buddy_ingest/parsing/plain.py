"""Read plain text as paragraphs, whether its lines were wrapped by hand or not."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from buddy_ingest.parsing.characters import SENTENCE_END, UNSPACED, line_joint, word_count
from buddy_ingest.parsing.hyphens import Spelling
from buddy_ingest.parsing.inline import InlineText
from buddy_ingest.parsing.paragraphs import CONTENTS_LINE, DIVISION, Paragraph
from buddy_ingest.parsing.plain_headings import RULE, is_title, opening_heading, weigh_in_context
from buddy_shared.contracts.books import Style

_BULLET = re.compile(r"\s*[-*+•·] +")
_ITEM = re.compile(r"\s*(?:[-*+•·]|\d{1,3}[.)]|\(?[a-z]\)) +\S")
_TABLE_ROW = re.compile(r"[^\s.?!:] {3,}\S|\|.*\||^\s*\+[-=+]+$")
_CODE = re.compile(r"[={}\[\]<>\\]|\w\(|^\s*[$#]")
_MARKED = re.compile(r"(?<![\w*/])(\*\*|[*_`])(?=[^\W_])([^*_`]{1,80}?)(?<=\S)\1(?![\w*/])")
_STYLES: dict[str, Style] = {"**": "bold", "*": "italic", "_": "italic", "`": "code"}
# Editors wrap within these columns. A file with longer lines has one for each paragraph.
_NARROWEST_WRAP, _WIDEST_WRAP = 40, 135
_FULL_LINE = 0.85


def read_plain(text: str) -> list[Paragraph]:
    lines = [line.rstrip().expandtabs(4) for line in text.split("\n")]
    reader = _Reader(lines)
    paragraphs: list[Paragraph] = []
    for stretch in re.split(r"\n{2,}", textwrap.dedent("\n".join(lines)).strip("\n")):
        rows = stretch.split("\n")
        if (
            paragraphs
            and _awaits_title(paragraphs[-1])
            and len(rows) == 1
            and is_title(stretch.strip())
        ):
            paragraphs[-1].text += " " + " ".join(stretch.split())
        else:
            paragraphs += reader.paragraphs(rows, is_first=not paragraphs)
    paragraphs = [paragraph for paragraph in paragraphs if paragraph.text.strip()]
    weigh_in_context(paragraphs)
    return paragraphs


def _awaits_title(paragraph: Paragraph) -> bool:
    return paragraph.kind == "heading" and bool(DIVISION.fullmatch(paragraph.text.rstrip(".:")))


def _width(line: str) -> int:
    return len(line) if line.isascii() else len(line) + len(UNSPACED.findall(line))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


class _Reader:
    def __init__(self, lines: Sequence[str]) -> None:
        widths = sorted(_width(line) for line in lines if line)
        self._wrap = max(widths[len(widths) * 9 // 10], _NARROWEST_WRAP)
        self._spelling = Spelling(lines)

    def paragraphs(self, lines: Sequence[str], *, is_first: bool) -> Iterator[Paragraph]:
        """Read a stretch of lines that has no blank one."""
        if verbatim := _verbatim(lines):
            yield verbatim
            return
        start = 0
        while start < len(lines):
            in_list = start > 0 and _ITEM.match(lines[start - 1]) and _ITEM.match(lines[start])
            ahead = lines[start : start + 4]
            if not in_list and (heading := opening_heading(ahead, is_first=is_first and not start)):
                yield Paragraph("heading", heading.text, level=heading.level)
                start += heading.line_count
            elif RULE.fullmatch(lines[start]):
                start += 1
            else:
                end = start + 1
                while end < len(lines) and self._runs_on(lines, start, end):
                    end += 1
                yield self._joined(lines[start:end])
                start = end

    def _runs_on(self, lines: Sequence[str], start: int, index: int) -> bool:
        above, line = lines[index - 1], lines[index]
        is_finished = bool(SENTENCE_END.search(above[-8:]))
        next_word = 1 if UNSPACED.match(line.lstrip()) else len(line.split()[0])
        reach = _width(above) + 1 + next_word
        is_full = reach > _FULL_LINE * self._wrap and self._wrap <= _WIDEST_WRAP
        in_item = bool(_ITEM.match(lines[start]))
        # A wrapped sentence may happen to put "7." at the start of a line.
        is_sibling = in_item and line.lstrip()[0].isdigit() == lines[start].lstrip()[0].isdigit()
        opens_item = _ITEM.match(line) and (is_sibling or is_finished or not is_full)
        if opens_item or RULE.fullmatch(line):
            return False
        if is_finished:
            is_indented = _indent(line) > _indent(above) and not in_item
            is_short = _width(line) < self._wrap / 2
            is_heading = is_short and opening_heading(lines[index : index + 4], is_first=False)
            return is_full and not is_indented and not is_heading
        return is_full or line.lstrip()[0].islower() or above.endswith((",", "，"))

    def _joined(self, lines: Sequence[str]) -> Paragraph:
        bullet = _BULLET.match(lines[0])
        pieces = [lines[0][bullet.end() if bullet else 0 :]]
        for line in map(str.strip, lines[1:]):
            if pieces[-1].endswith("-") and not pieces[-1].endswith("--"):
                pieces[-1] = pieces[-1][:-1] + self._spelling.mend(pieces[-1], line)
            else:
                pieces[-1] += line_joint(pieces[-1], line)
            pieces.append(line)
        source, text, position = "".join(pieces), InlineText(), 0
        for marked in _MARKED.finditer(source):
            text.write(source[position : marked.start()])
            text.write_styled(marked[2], _STYLES[marked[1]])
            position = marked.end()
        text.write(source[position:])
        return text.paragraph("item" if _ITEM.match(lines[0]) else "prose")


def _verbatim(lines: Sequence[str]) -> Paragraph | None:
    """Keep the lines of code, of a table and of a table of contents as they are."""
    text = textwrap.dedent("\n".join(lines))
    if all(line.startswith("    ") for line in lines) or text.startswith((">>> ", "$ ")):
        is_wordy = 7 * word_count(text) > len(text) and SENTENCE_END.search(text)
        if not is_wordy and 2 * sum(bool(_CODE.search(line)) for line in lines) >= len(lines):
            return Paragraph("code", text)
    rows = sum(
        bool(
            CONTENTS_LINE.search(line[-80:]) or (_TABLE_ROW.search(line) and not _ITEM.match(line))
        )
        for line in lines
    )
    return Paragraph("other", text) if rows > max(len(lines) / 2, 1) else None
