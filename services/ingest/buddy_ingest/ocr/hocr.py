"""Read Tesseract's account of a page, which is in the format hOCR."""

from collections.abc import Iterator, Sequence
from statistics import fmean, median
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from buddy_ingest.parsing.characters import STRAY_SPACE, one_line
from buddy_ingest.parsing.pdf.scanned import Scan, Strip

# Below this, a line is the grain of a photograph or a stroke of a drawing.
_LEAST_CONFIDENCE = 45
# In ems. Justified type leaves less between its words than a table does between its cells.
_CELL_GAP = 1.8
# Tesseract gives the height from ascender to descender, which is about this share of an em.
_INKED = 0.9
# Only a line of some length shows the slope of the page, or the size of its paragraph's type.
_TELLING_WORDS = 4
# A full page of a newspaper has fewer. The result must fit in a message.
_MOST_STRIPS, _MOST_CHARACTERS = 2500, 80_000


class _Word(NamedTuple):
    text: str
    left: float
    right: float
    confidence: float


class _Line(NamedTuple):
    words: list[_Word]
    baseline: float
    slope: float
    size: float
    is_upright: bool


def read_hocr(hocr: bytes, scale: float, turns: int) -> Scan:
    """`scale` is the number of pixels to a point."""
    page = next(_of_class(fromstring(hocr), "ocr_page"))
    *_, width, height = _facts(page)["bbox"]
    paragraphs = [
        [line for each in paragraph if (line := _line(each, scale)).words]
        for paragraph in _of_class(page, "ocr_par")
    ]
    lines = [line for paragraph in paragraphs for line in _evenly_sized(paragraph)]
    sure = [line for line in lines if line.is_upright and _confidence(line) >= _LEAST_CONFIDENCE]
    # Text that runs up the page counts against it, so that the page is tried another way round.
    marks = [word.confidence * line.is_upright for line in lines for word in line.words]
    slopes = [line.slope for line in sure if len(line.words) >= _TELLING_WORDS]
    return Scan(
        width=round(width / scale, 2),
        height=round(height / scale, 2),
        turns=turns,
        slope=median(slopes or [0]),
        strips=list(_bounded(strip for line in sure for strip in _strips(line))),
        words=len(marks),
        confidence=round(fmean(marks or [0]), 1),
    )


def _of_class(parent: Element, name: str) -> Iterator[Element]:
    return (each for each in parent.iter() if each.get("class") == name)


def _facts(element: Element) -> dict[str, list[float]]:
    """Read a title such as "bbox 36 92 618 116; x_size 24"."""
    stated = (fact.split() for fact in element.get("title", "").split(";") if fact.strip())
    return {name: [float(each) for each in values] for name, *values in stated if name != "image"}


def _line(element: Element, scale: float) -> _Line:
    facts, words = _facts(element), []
    for each in _of_class(element, "ocrx_word"):
        if text := one_line("".join(each.itertext())):
            own = _facts(each)
            left, _, right, _ = own["bbox"]
            words.append(_Word(text, left / scale, right / scale, own["x_wconf"][0]))
    _, top, _, bottom = facts["bbox"]
    slope, drop = facts.get("baseline", [0, 0])
    size = facts.get("x_size", [bottom - top])[0] / _INKED / scale
    return _Line(words, (bottom + drop) / scale, slope, max(size, 1), "textangle" not in facts)


def _evenly_sized(lines: list[_Line]) -> list[_Line]:
    """A bracket or an index makes a line seem taller than its neighbours."""
    sizes = [line.size for line in lines if len(line.words) >= _TELLING_WORDS]
    if len(sizes) < 2:
        return lines
    usual = median(sizes)
    return [line._replace(size=usual) if line.size < 1.35 * usual else line for line in lines]


def _confidence(line: _Line) -> float:
    return fmean(word.confidence for word in line.words)


def _strips(line: _Line) -> Iterator[Strip]:
    words, start = line.words, 0
    for end in range(1, len(words) + 1):
        if end == len(words) or words[end].left - words[end - 1].right > _CELL_GAP * line.size:
            yield _strip(words[start:end], line)
            start = end


def _strip(words: Sequence[_Word], line: _Line) -> Strip:
    return Strip(
        text=STRAY_SPACE.sub("", " ".join(word.text for word in words)),
        left=round(words[0].left, 1),
        right=round(words[-1].right, 1),
        baseline=round(line.baseline + line.slope * (words[0].left - line.words[0].left), 1),
        size=round(line.size, 1),
    )


def _bounded(strips: Iterator[Strip]) -> Iterator[Strip]:
    characters = 0
    for _, strip in zip(range(_MOST_STRIPS), strips, strict=False):
        if (characters := characters + len(strip.text)) > _MOST_CHARACTERS:
            return
        yield strip
