"""Say what a block of lines is: a heading, prose, an item, a caption, code or something else."""

import re

from buddy_ingest.parsing.characters import SENTENCE_END, is_in_capitals, word_count
from buddy_ingest.parsing.paragraphs import CONTENTS_LINE, DIVISION, SECTION_NUMBER
from buddy_ingest.parsing.pdf.blocks import (
    BULLET,
    ENUMERATOR,
    Cluster,
    is_bold,
    is_code,
    is_tabular,
)
from buddy_ingest.parsing.pdf.lines import BodyType
from buddy_ingest.parsing.pdf.styled import MATHS
from buddy_shared.contracts.books import BlockKind

_CAPTION = re.compile(
    r"(?:Fig(?:ure|\.)?|FIG(?:URE|\.)?|Table|TABLE|Listing|Exhibit|图|表) ?[A-Z]?\d+(?:[.-]\d+)*"
    r"(?:[:：]|\.? [^a-z]|\.?$)"
)
_RELATION = re.compile(r"[=<>≤≥⩽⩾≡≈∼≠∈→⇒⇔∑∫√]")
_LARGE_OPERATOR = re.compile("[∑∏∫√]")
_LONG_WORD = re.compile(r"(?<![\w(])[A-Za-z][a-z]+(?![\w(])|[^\x00-\u2e7f]")
_LONGEST_HEADING = 20
# Multiples of the body's size. Bold type needs to be only a little larger to stand out.
_LARGE, _LARGE_IF_BOLD, _SMALL, _TINY = 1.15, 1.05, 0.88, 0.72
_SHORTEST_PARAGRAPH = 8
_LONGEST_CELL = 15


def classify(cluster: Cluster, body: BodyType) -> BlockKind:
    lines = cluster.lines
    text = " ".join(line.text for line in lines)
    if lines[0].sideways or CONTENTS_LINE.search(text):
        return "other"
    if all(is_code(line, body) for line in lines):
        return "code"
    if _CAPTION.match(text):
        return "caption"
    if _is_heading(cluster, text, body):
        return "heading"
    if 2 * sum(map(is_tabular, lines)) > len(lines) or _is_formula(cluster, text):
        return "other"
    if BULLET.match(text) or ENUMERATOR.match(text):
        return "item"
    return "other" if _is_label(cluster, text, body) else "prose"


def _is_heading(cluster: Cluster, text: str, body: BodyType) -> bool:
    lines, scale = cluster.lines, cluster.size / body.size
    is_numbered = bool(SECTION_NUMBER.match(text) or DIVISION.match(text))
    if len(lines) > 4 or not 0 < word_count(text) <= _LONGEST_HEADING or BULLET.match(text):
        return False
    if is_tabular(lines[-1]) or text.endswith(",") or "@" in text or "=" in text:
        return False
    # A large sign for a sum or an integral makes a formula look like large type.
    if _LARGE_OPERATOR.search(text) and not is_numbered:
        return False
    is_all_bold = all(map(is_bold, lines))
    if scale >= _LARGE or (is_all_bold and scale >= _LARGE_IF_BOLD):
        return is_numbered or is_all_bold or not text.endswith((".", "。"))
    if (
        scale < _SMALL
        or len(lines) > 2
        or text.endswith((".", ":", "。", "："))
        or text[0].islower()
    ):
        return False
    is_set_apart = is_all_bold or (is_numbered and is_in_capitals(text))
    return is_set_apart and (is_numbered or _is_aligned(cluster))


def _is_aligned(cluster: Cluster) -> bool:
    """Tell whether a block starts at its column's margin or is centred in it."""
    line = cluster.lines[0]
    before, after = line.left - cluster.left, cluster.right - line.right
    return before < line.size or abs(before - after) < 2 * line.size


def _is_formula(cluster: Cluster, text: str) -> bool:
    has_maths = _RELATION.search(text) or any(MATHS in line.styled.looks for line in cluster.lines)
    if not has_maths:
        return False
    words = [
        word[0]
        for line in cluster.lines
        for word in _LONG_WORD.finditer(line.text)
        if line.styled.looks[word.start()] != MATHS
    ]
    is_displayed = cluster.lines[0].left - cluster.left > 3 * cluster.size
    share = sum(map(len, words)) / len(text.replace(" ", ""))
    if is_displayed and len(cluster.lines) == 1 and not ENUMERATOR.match(text):
        return share < 0.5 or (len(words) < 4 and bool(_RELATION.search(text)))
    return share < 0.3 and len(words) < 3


def _is_label(cluster: Cluster, text: str, body: BodyType) -> bool:
    """Recognise the stray words of figures and tables."""
    words = word_count(text)
    if words == 0 or sum(map(str.isdigit, text[:200])) > 0.5 * len(text[:200]):
        return True
    if SENTENCE_END.search(text):
        return False
    if cluster.size < _TINY * body.size or words < 2 * len(cluster.lines):
        return True
    if cluster.has_neighbour and words <= _LONGEST_CELL and not text[0].islower():
        return True
    is_at_margin = cluster.lines[0].left - cluster.left < 2.5 * body.size
    return words < _SHORTEST_PARAGRAPH and not (is_at_margin and cluster.size > 0.95 * body.size)
