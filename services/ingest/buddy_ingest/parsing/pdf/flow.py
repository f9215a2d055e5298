"""Set a page's blocks as text, and rejoin what columns, notes and page ends cut in two."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from buddy_ingest.parsing.characters import SENTENCE_END, STRAY_SPACE, line_joint
from buddy_ingest.parsing.hyphens import Spelling
from buddy_ingest.parsing.paragraphs import DIVISION, Paragraph
from buddy_ingest.parsing.pdf.blocks import BULLET, NOTE_MARK, Cluster, cluster_lines
from buddy_ingest.parsing.pdf.columns import split_columns
from buddy_ingest.parsing.pdf.emphasis import find_emphasis
from buddy_ingest.parsing.pdf.kinds import classify
from buddy_ingest.parsing.pdf.lines import BodyType, Line
from buddy_ingest.parsing.pdf.styled import CODE, Styled
from buddy_shared.contracts.books import BlockKind
from buddy_shared.text.sentences import IN_SENTENCES

_BROKEN_WORD = re.compile(r"[^\W\d_]-$")
_OPEN_ADDRESS = re.compile(r"(?:https?:|www\.)\S*$")
# The width of a typewriter character, in ems.
_PITCH = 0.55


@dataclass(eq=False)
class SetBlock:
    kind: BlockKind
    styled: Styled
    cluster: Cluster

    @property
    def text(self) -> str:
        return self.styled.text

    def paragraph(self) -> Paragraph:
        emphasis = find_emphasis(self.styled) if self.kind in IN_SENTENCES else []
        return Paragraph(self.kind, self.text, emphasis)


class Typesetter:
    def __init__(self, body: BodyType, spelling: Spelling) -> None:
        self._body = body
        self._spelling = spelling

    def set_page(self, lines: Sequence[Line]) -> list[SetBlock]:
        blocks: list[SetBlock] = []
        for column in split_columns(lines):
            fresh = [self._set(cluster) for cluster in cluster_lines(column, self._body)]
            if halves := self._cut_paragraph(blocks, fresh):
                first, second = halves
                first.styled = self._run_on(first.styled, second.styled)
                fresh.remove(second)
            blocks += fresh
        _drop_note_marks(blocks)
        return _merge_neighbours(blocks)

    def mend_page_ends(self, pages: Sequence[list[SetBlock]]) -> None:
        """Finish a word that a page end broke on the page where it began."""
        for page, following in pairwise(pages):
            halves = self._cut_paragraph(page, following)
            if halves and _BROKEN_WORD.search(halves[0].text):
                first, second = halves
                end = len(second.text.partition(" ")[0])
                first.styled = self._run_on(first.styled, second.styled[:end])
                second.styled = second.styled[end + 1 :]
                if not second.text:
                    following.remove(second)

    def _set(self, cluster: Cluster) -> SetBlock:
        kind = classify(cluster, self._body)
        styled = Styled()
        margin = min(line.left for line in cluster.lines)
        for line in cluster.lines:
            if kind == "code":
                indent = " " * min(round((line.left - margin) / (_PITCH * line.size)), 80)
                styled = styled.join("\n" * bool(styled.text) + indent, line.styled)
            elif not styled.text:
                styled = line.styled
            elif kind == "other":
                styled = styled.join("\n", line.styled)
            else:
                styled = self._run_on(styled, line.styled)
        if kind == "item" and (bullet := BULLET.match(styled.text)):
            styled = styled[bullet.end() :]
        if kind in ("prose", "item") and not styled.text.isascii():
            styled = styled.without(STRAY_SPACE)
        return SetBlock(kind, styled, cluster)

    def _run_on(self, before: Styled, after: Styled) -> Styled:
        is_code = before.looks[-1] == after.looks[0] == CODE and not self._body.is_typewritten
        if (is_code or before.text[-1] in "/-_") and _OPEN_ADDRESS.search(before.text[-200:]):
            return before.join("" if is_code or "/" in after.text.split()[0] else " ", after)
        if before.text.endswith("-"):
            hyphen = self._spelling.mend(before.text, after.text)
            return (before if hyphen else before[:-1]).join(hyphen[1:], after)
        return before.join(line_joint(before.text, after.text), after)

    def _cut_paragraph(
        self, before: Sequence[SetBlock], after: Sequence[SetBlock]
    ) -> tuple[SetBlock, SetBlock] | None:
        """Find the halves of a sentence that runs from one column or page into the next."""
        first = next(filter(self._is_running_text, reversed(before)), None)
        second = next(filter(self._is_running_text, after), None)
        if not first or not second or first.kind not in IN_SENTENCES or second.kind != "prose":
            return None
        last_line = first.cluster.lines[-1]
        is_full = first.cluster.right - last_line.right < last_line.size
        goes_on = second.text[0].islower() or is_full
        return (first, second) if goes_on and not SENTENCE_END.search(first.text) else None

    def _is_running_text(self, block: SetBlock) -> bool:
        """Pass over figures and footnotes, which a paragraph flows around."""
        return block.kind not in ("caption", "other") and (
            block.cluster.size > 0.95 * self._body.size and bool(block.text)
        )


def _drop_note_marks(blocks: Sequence[SetBlock]) -> None:
    """Take a footnote's mark off the word it follows, and off the note."""
    for note in blocks:
        mark = NOTE_MARK.match(note.text)
        if note.kind != "prose" or not mark:
            continue
        reference = re.compile(rf"(?:(?<=[^\W\d]{{3}})|(?<=[.,;:?!”’)。，])){mark[0]}(?!\w)")
        for block in blocks:
            if block.kind != "other" and (found := reference.search(block.text)):
                block.styled = block.styled[: found.start()].join("", block.styled[found.end() :])
                break
        note.styled = note.styled[len(note.text) - len(note.text[mark.end() :].lstrip()) :]


def _merge_neighbours(blocks: Sequence[SetBlock]) -> list[SetBlock]:
    """Make one block of a figure's labels, and one heading of "Chapter 9" and its title."""
    merged: list[SetBlock] = []
    for block in blocks:
        if not block.text:
            continue
        last = merged[-1] if merged else None
        if last and block.kind == last.kind == "other":
            last.styled = last.styled.join("\n", block.styled)
        elif last and block.kind == "heading" and _announces(last, block):
            block.styled = last.styled.join(" ", block.styled)
            merged[-1] = block
        else:
            merged.append(block)
    return merged


def _announces(label: SetBlock, heading: SetBlock) -> bool:
    is_big_number = label.text.isdecimal() and label.cluster.size >= heading.cluster.size
    is_division = DIVISION.fullmatch(label.text.rstrip(".:")) and not DIVISION.match(heading.text)
    return is_big_number or bool(is_division and heading.cluster.size >= 0.9 * label.cluster.size)
