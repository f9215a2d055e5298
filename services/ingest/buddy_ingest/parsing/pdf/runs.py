"""Ask PDFium for a page's text, as runs of one font on one baseline.

Calls into PDFium are the cost of a parse, so they are made for each text object and not for
each character.
"""

import ctypes
import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from buddy_ingest.parsing.characters import UNSPACED
from buddy_ingest.parsing.pdf.fonts import Font, describe
from buddy_ingest.parsing.pdf.glyphs import LOOSE_ACCENT, compose, repair

# A gap of this many ems parts the cells of a table, never the words of a sentence.
CELL_GAP = 1.5
# Prose takes under half an em a character. A looser run may hide a gap between cells.
_LOOSE_PITCH = 0.56
_SLANT = 0.15
_MOST_OPEN_PAGES = 48
_LONGEST_LINE = 200

_STRETCH = re.compile(r"[^ \r\n](?:[^\r\n\ufffe]*[^ \r\n])?")
_WORD = re.compile(r"[^ ]+")
_UNSURE = re.compile("[\ufffe\x02]")
_MEASURABLE = re.compile(r"[A-Za-z.,()]")


@dataclass(slots=True)
class Run:
    """Positions are in points along the run's own direction, and `baseline` grows downwards."""

    text: str
    font: Font
    size: float
    left: float
    right: float
    baseline: float
    quarter_turns: int
    bold: bool
    italic: bool
    follows_space: bool


class FontCache:
    """Fonts by PDFium's handle, which stays valid only while a page that uses the font is open.

    Holding those pages open also saves PDFium from loading each font again for each page.
    """

    def __init__(self) -> None:
        self._fonts: dict[int, Font] = {}
        self._pages: list[pdfium.PdfPage] = []
        self._has_new_font = False

    def font_of(self, text_object: object) -> Font:
        handle = raw.FPDFTextObj_GetFont(text_object)
        key = _address(handle)
        if key not in self._fonts:
            name = ctypes.create_string_buffer(256)
            raw.FPDFFont_GetBaseFontName(handle, name, len(name))
            flags, weight = max(raw.FPDFFont_GetFlags(handle), 0), raw.FPDFFont_GetWeight(handle)
            self._fonts[key] = describe(name.value.decode("latin-1"), flags, weight)
            self._has_new_font = True
        return self._fonts[key]

    def release(self, page: pdfium.PdfPage) -> None:
        if self._has_new_font:
            self._pages.append(page)
        else:
            page.close()
        self._has_new_font = False
        if len(self._pages) > _MOST_OPEN_PAGES:
            self._fonts.clear()
            while self._pages:
                self._pages.pop().close()


def read_runs(page: pdfium.PdfPage, fonts: FontCache) -> list[Run]:
    text_page = page.get_textpage()
    try:
        return list(_TextLayer(text_page.raw, fonts).runs())
    finally:
        text_page.close()


def _address(pointer: "ctypes._Pointer[ctypes.Structure]") -> int:
    return ctypes.addressof(pointer.contents) if pointer else 0


class _TextLayer:
    def __init__(self, handle: object, fonts: FontCache) -> None:
        self._handle = handle
        self._fonts = fonts
        self._text = self._read_text()
        self._matrix, self._box = raw.FS_MATRIX(), raw.FS_RECTF()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        for accent in LOOSE_ACCENT.finditer(self._text):
            self._seat(accent.start())

    def runs(self) -> Iterator[Run]:
        for stretch in _STRETCH.finditer(self._text):
            start, stop = stretch.span()
            while start < stop:
                end = self._end_of_object(start, stop)
                yield from self._runs_between(start, end)
                start = stop - len(self._text[end:stop].lstrip(" "))

    def _read_text(self) -> str:
        """Give one character for each of PDFium's, so that the indices are the same."""
        count = max(raw.FPDFText_CountChars(self._handle), 0)
        units = (ctypes.c_ushort * (2 * count + 1))()
        written = raw.FPDFText_GetText(self._handle, 0, count, units) - 1
        text = bytes(units)[: 2 * written].decode("utf-16-le", "surrogatepass")
        if not written == len(text) == count:
            codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(count))
            text = "".join(chr(code) if code <= 0x10FFFF else "\0" for code in codes)
        # PDFium uses the same two codes for a hyphen at a line end and for an unmapped glyph.
        return _UNSURE.sub(
            lambda at: "\ufffe" if raw.FPDFText_IsHyphen(self._handle, at.start()) == 1 else "\0",
            text,
        )

    def _seat(self, index: int) -> None:
        """Put an accent on the letter under it. TeX draws the two apart, and not always in turn."""
        text, (left, baseline) = self._text, self._origin(index, 0)
        right = self._right(index, 0)
        start = max(text.rfind("\n", 0, index), index - _LONGEST_LINE, 0)
        for at in [*range(index + 1, min(index + 3, len(text))), *range(index - 1, start - 1, -1)]:
            if not text[at].isalpha() or len(letter := compose(text[index], text[at])) > 1:
                continue
            x, y = self._origin(at, 0)
            if x < (left + right) / 2 < self._right(at, 0) and abs(y - baseline) < 1.5 * (
                right - left
            ):
                characters = list(text)
                characters[at], characters[index] = letter, "\0"
                if at == index + 2 and text[index + 1] == " ":
                    characters[index + 1] = "\0"
                # PDFium takes the step up to an accent for a space between words.
                is_spaced = at > index > 1 and text[index - 1] == " "
                if is_spaced and x - self._right(index - 2, 0) < (right - left) / 4:
                    characters[index - 1] = "\0"
                self._text = "".join(characters)
                return

    def _object_at(self, index: int) -> int:
        while self._text[index] == " ":
            index -= 1
        return _address(raw.FPDFText_GetTextObject(self._handle, index))

    def _end_of_object(self, start: int, stop: int) -> int:
        first = self._object_at(start)
        if self._object_at(stop - 1) == first:
            return stop
        end = bisect_left(range(stop), True, start, key=lambda at: self._object_at(at) != first)
        return start + len(self._text[start:end].rstrip(" "))

    def _runs_between(self, start: int, end: int) -> Iterator[Run]:
        text_object = raw.FPDFText_GetTextObject(self._handle, start)
        if not text_object:
            return
        font, matrix = self._fonts.font_of(text_object), self._matrix
        raw.FPDFText_GetMatrix(self._handle, start, matrix)
        a, b, c, d = matrix.a, matrix.b, matrix.c, matrix.d
        turns = round(math.atan2(b, a) / (math.pi / 2)) % 4
        area = abs(a * d - b * c)
        if not area:
            return
        size = max(abs(raw.FPDFText_GetFontSize(self._handle, start)) * area / math.hypot(a, b), 1)
        # Word processors fake a missing face by stroking or shearing the regular one.
        mode = raw.FPDFTextObj_GetTextRenderMode(text_object)
        bold = font.bold or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
        italic = font.italic or (a * c + b * d) / area > _SLANT
        if not font.has_ideographs and UNSPACED.search(self._text, start, end):
            font.note_ideographs()
        if font.needs_measuring:
            self._measure(font, start, end, turns, size)
        for first, last, left, right, baseline in self._cells(start, end, turns, size, font):
            text = self._text[first:last].replace("\ufffe", "-")
            text = repair(text[:-1] + "-" if text.endswith("\xad") else text, font)
            spaced = self._text[first - 1 : first] == " "
            if text := text.strip():
                yield Run(text, font, size, left, right, baseline, turns, bold, italic, spaced)

    def _cells(
        self, start: int, end: int, turns: int, size: float, font: Font
    ) -> Iterator[tuple[int, int, float, float, float]]:
        """Split a text object at its wide gaps, giving each part's indices and position."""
        (left, baseline), right = self._origin(start, turns), self._right(end - 1, turns)
        if not font.mono and right - left > _LOOSE_PITCH * size * (end - start):
            last = start
            for word in _WORD.finditer(self._text, start, end):
                if last > start:
                    edge, resumes = self._right(last - 1, turns), self._origin(word.start(), turns)
                    if resumes[0] - edge > CELL_GAP * size:
                        yield start, last, left, edge, baseline
                        start, left = word.start(), resumes[0]
                last = word.end()
        yield start, end, left, right, baseline

    def _measure(self, font: Font, start: int, end: int, turns: int, size: float) -> None:
        for found in _MEASURABLE.finditer(self._text, start, end - 1):
            index = found.start()
            if found[0] not in font.widths and self._text[index + 1] != " ":
                step = self._origin(index + 1, turns)[0] - self._origin(index, turns)[0]
                if step > 0:
                    font.measure(found[0], step / size)

    def _origin(self, index: int, turns: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        x, y = self._x.value, self._y.value
        return ((x, -y), (y, x), (-x, y), (-y, -x))[turns]

    def _right(self, index: int, turns: int) -> float:
        box = self._box
        raw.FPDFText_GetLooseCharBox(self._handle, index, box)
        return float((box.right, box.top, -box.left, -box.bottom)[turns])
