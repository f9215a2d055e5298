"""Group the lines of a column into blocks, by their spacing, indents and type."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from buddy_ingest.parsing.characters import SENTENCE_END, word_count
from buddy_ingest.parsing.paragraphs import CONTENTS_LINE
from buddy_ingest.parsing.pdf.lines import BodyType, Line
from buddy_ingest.parsing.pdf.styled import BOLD, BOLD_ITALIC, CODE, MATHS

BULLET = re.compile(r"[•◦▪▫■□●○‣⁃∙·⋄◇◆♦►▶➢✓] ?|[-–*∗] ")
ENUMERATOR = re.compile(
    r"(?:\(?(?:[a-z]|[ivx]{1,4}|\d{1,3})\)|(?:[a-z]|[IVX]{1,4}|\d{1,3})\.|\[\d{1,3}\]) "
)
NOTE_MARK = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹]+")

# In ems. Tall inline symbols push lines apart by less than paragraph spacing does.
_PARAGRAPH_SPACE = 0.24
_INDENT = 0.7
_SAME_SIZE = 0.07


@dataclass(eq=False)
class Cluster:
    """Lines that belong together, and the margins of the column they stand in.

    A block with a neighbour has another beside it, as the cells of a table do.
    """

    lines: list[Line]
    left: float
    right: float
    has_neighbour: bool = False

    @property
    def size(self) -> float:
        return max(self.lines, key=lambda line: len(line.text)).size

    @property
    def top(self) -> float:
        return self.lines[0].baseline

    @property
    def bottom(self) -> float:
        return self.lines[-1].baseline


def cluster_lines(column: Sequence[Line], body: BodyType) -> list[Cluster]:
    """Give a column's blocks from top to bottom."""
    left, right = min(line.left for line in column), _right_margin(column)
    clusters: list[Cluster] = []
    for line in column:
        if clusters and _continues(clusters[-1], line, body):
            clusters[-1].lines.append(line)
        else:
            clusters.append(Cluster([line], left, right))
    clusters.sort(key=lambda cluster: cluster.top)
    deepest = clusters[0]
    for cluster in clusters[1:]:
        if cluster.top < deepest.bottom + 0.7 * cluster.size:
            deepest.has_neighbour = cluster.has_neighbour = True
        if cluster.bottom > deepest.bottom:
            deepest = cluster
    return clusters


def is_code(line: Line, body: BodyType) -> bool:
    if body.is_typewritten or CODE not in line.styled.looks:
        return False
    # A comment may need another font for its script.
    opens_as_code = line.styled.looks[0] == CODE and bool(re.search(r"(?:^| )(?:#|//)", line.text))
    return opens_as_code or line.styled.share(CODE) > 0.95


def is_bold(line: Line) -> bool:
    bold = line.styled.share(BOLD + BOLD_ITALIC)
    return bold > 0.3 and bold + line.styled.share(CODE + MATHS) > 0.95


def is_tabular(line: Line) -> bool:
    """Tell a row of cells from a line whose number or bullet stands apart from its text."""
    is_labelled = len(line.runs[0].text) <= 8 and word_count(line.runs[0].text) == 0
    return line.cells > 1 + is_labelled


def _right_margin(column: Sequence[Line]) -> float:
    """Find where full lines end, passing over the odd one that sticks out."""
    ends = sorted((line.right for line in column), reverse=True)
    return next((a for a, b in zip(ends, ends[2:], strict=False) if a - b < 2), ends[0])


def _continues(cluster: Cluster, line: Line, body: BodyType) -> bool:
    above = cluster.lines[-1]
    step = (line.baseline - above.baseline) / max(line.size, above.size)
    overlaps = line.left < above.right and above.left < line.right
    if is_code(line, body) and all(is_code(each, body) for each in cluster.lines[:2]):
        return 0 < step < 2.3 * body.leading
    if not overlaps or step < 0.5 or abs(line.size / above.size - 1) > _SAME_SIZE:
        return False
    is_large = line.size > 1.15 * body.size
    if step > max(body.leading, 1.25 if is_large else 0) + _PARAGRAPH_SPACE:
        return False
    if CONTENTS_LINE.search(above.text):
        return False
    if is_large:
        return is_bold(above) == is_bold(line) and not re.match(r"\d+\.\d", line.text)
    if is_tabular(above) and is_tabular(line):
        return True
    return _runs_on(cluster, line, body)


def _runs_on(cluster: Cluster, line: Line, body: BodyType) -> bool:
    """Decide for evenly spaced lines of one size, where only their shape can tell."""
    above = cluster.lines[-1]
    right = cluster.right
    if len(cluster.lines) > 1:
        right = max(line.right, *(each.right for each in cluster.lines[-3:]))
    first_word = len(line.text.partition(" ")[0]) if line.text[0].isascii() else 2
    needed = (line.right - line.left) * (first_word + 1) / len(line.text)
    stops_short = right - above.right > needed + 2 * line.size
    is_finished = bool(SENTENCE_END.search(above.text))

    if _opens_entry(cluster, line, after_pause=stops_short or is_finished):
        return False
    if is_code(above, body) != is_code(line, body):
        is_inline = len(cluster.lines) > 1 and not is_code(cluster.lines[-2], body)
        return not (stops_short or is_finished) and (is_inline or is_code(line, body))
    if (stops_short or is_finished or is_tabular(above)) and is_bold(above) != is_bold(line):
        return False
    if line.text[0].islower() and not is_finished:
        return True
    if stops_short:
        # One narrow line over another is text beside a figure, or a narrow quotation.
        return not is_finished and abs(above.right - line.right) < 0.5 < word_count(line.text) / 4
    is_indented = line.left - above.left > _INDENT * line.size
    if len(cluster.lines) > 1:
        return not (is_finished and abs(line.left - above.left) > _INDENT * line.size)
    hangs = BULLET.match(above.text) or ENUMERATOR.match(above.text) or right - above.right < 0.5
    return not (is_finished and is_indented and not hangs)


def _opens_entry(cluster: Cluster, line: Line, *, after_pause: bool) -> bool:
    """Tell whether a line starts a list item or a footnote."""
    if NOTE_MARK.match(line.text) or (BULLET.match(line.text) and line.text[0] not in "-–*∗·"):
        return True
    for marker in (BULLET, ENUMERATOR):
        if marker.match(line.text):
            first = cluster.lines[0]
            is_sibling = bool(marker.match(first.text)) and abs(first.left - line.left) < line.size
            return after_pause or is_sibling
    return False
