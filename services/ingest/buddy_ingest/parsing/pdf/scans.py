"""Join what OCR read to the pages that have text of their own."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import median

from buddy_ingest.parsing.pdf.fonts import Font
from buddy_ingest.parsing.pdf.lines import Line, gather_lines
from buddy_ingest.parsing.pdf.runs import Run
from buddy_ingest.parsing.pdf.scanned import Scan, Strip
from buddy_shared.contracts.books import ScannedLine

# OCR measures type to within this share, and a margin to within this many ems. The layout rules
# expect a typesetter's precision.
_SAME_SIZE = 0.14
_SAME_MARGIN = 0.35
_ABOVE_BASELINE = 0.78
_MORE_THAN_OWN = 1.5
_APART = 1.6
_NUMBERED_HEADING = re.compile(r"(?:[1-9]\d?|[1-9]\d?(?:\.\d\d?)+\.?) [A-Z][\w ’'-]{3,45}")
_FONT = Font("scanned")


def adds_to(lines: Sequence[Line], scan: Scan) -> bool:
    """A title over a photograph is better taken from the file than from its picture."""
    own = sum(len(line.text) for line in lines)
    return sum(len(strip.text) for strip in scan.strips) > _MORE_THAN_OWN * own


def with_scans(pages: Sequence[list[Line]], scans: Mapping[int, Scan]) -> list[list[Line]]:
    """Give each scanned page, which is named by its number, the lines that were read on it."""
    if not scans:
        return list(pages)
    sizes: Counter[float] = Counter()
    for number, lines in enumerate(pages, start=1):
        for each in scans[number].strips if number in scans else lines:
            sizes[round(each.size, 1)] += len(each.text)
    size_of = _snapping(sizes, lambda size: _SAME_SIZE * size)
    return [
        gather_lines(_runs(scans[number], size_of)) if number in scans else lines
        for number, lines in enumerate(pages, start=1)
    ]


def placed(scan: Scan) -> list[ScannedLine]:
    """Say where each line lies on the page as it is shown."""
    lines = []
    for strip in scan.strips:
        x = strip.left / scan.width
        y = (strip.baseline - _ABOVE_BASELINE * strip.size) / scan.height
        for _ in range(scan.turns):
            x, y = y, 1 - x
        shown_width = scan.height if scan.turns % 2 else scan.width
        lines.append(
            ScannedLine(
                text=strip.text,
                left=round(x, 4),
                top=round(y, 4),
                length=round((strip.right - strip.left) / shown_width, 4),
                size=round(strip.size / shown_width, 4),
                angle=round(math.degrees(math.atan(scan.slope)) - 90 * scan.turns, 2),
            )
        )
    return lines


def _runs(scan: Scan, size_of: Mapping[float, float]) -> list[Run]:
    """Straighten a page that lay askew on the glass, and line up its margins."""
    strips, slope = scan.strips, scan.slope
    reach = _SAME_MARGIN * median(each.size for each in strips)

    def lined_up(places: Iterable[float]) -> list[float]:
        found = [round(place, 0) for place in places]
        margin_of = _snapping(Counter(found), lambda _: reach)
        return [margin_of[place] for place in found]

    lefts = lined_up(each.left + slope * each.baseline for each in strips)
    rights = lined_up(each.right + slope * each.baseline for each in strips)
    return [
        Run(
            *(each.text, _FONT, size_of[round(each.size, 1)]),
            *(left, max(right, left + 1), each.baseline - slope * each.left),
            quarter_turns=0,
            bold=_is_numbered_heading(each, before),
            italic=False,
            follows_space=True,
        )
        for each, before, left, right in zip(strips, [None, *strips], lefts, rights, strict=False)
    ]


def _is_numbered_heading(strip: Strip, before: Strip | None) -> bool:
    """Tesseract does not tell bold type, which is all that sets a paper's headings apart."""
    stands_apart = before is None or abs(strip.baseline - before.baseline) > _APART * strip.size
    return stands_apart and bool(_NUMBERED_HEADING.fullmatch(strip.text))


def _snapping(counts: Counter[float], reach: Callable[[float], float]) -> dict[float, float]:
    """Map each measure to the commonest one near it."""
    snapped: dict[float, float] = {}
    for common, _ in counts.most_common():
        if common not in snapped:
            near = (each for each in counts if abs(each - common) <= reach(common))
            snapped = dict.fromkeys(near, common) | snapped
    return snapped
