"""Find the words that an author set apart from the text around them."""

import re
from collections.abc import Iterator

from buddy_ingest.parsing.characters import UNSPACED, word_count
from buddy_ingest.parsing.pdf.styled import BOLD, BOLD_ITALIC, CODE, GAP, ITALIC, PLAIN, Styled
from buddy_shared.contracts.books import Emphasis, Style

# A longer stretch is a statement or a quotation, not a term.
_LONGEST_TERM = 8
_TRIMMED = re.compile(r"[^\W_].*[^\W_]|[^\W_]")
_WORD = re.compile(r"[^\W\d_]{3,}")
# Mathematics sets these upright, whatever the text around them.
_OPERATOR = re.compile(
    r"(?:arc)?(?:sin|cos|tan|cot)h?|log|exp|lim|max|min|sup|inf|det|dim|mod|gcd|[ivx]+|[A-Z]+"
)


def find_emphasis(styled: Styled) -> list[Emphasis]:
    found = [
        Emphasis(style="code", start=start, end=end)
        for start, end in _stretches(styled, CODE)
        if styled.share(CODE) < 1
    ]
    found += _terms(styled, BOLD + BOLD_ITALIC, "bold")
    if _is_set_in_italics(styled):
        # Inside italics, emphasis turns upright.
        found += (
            span
            for span in _terms(styled, PLAIN, "italic")
            if ITALIC in styled.looks[: span.start]
            and not all(map(_OPERATOR.fullmatch, _WORD.findall(styled.text, span.start, span.end)))
        )
    else:
        found += _terms(styled, ITALIC + BOLD_ITALIC, "italic")
    return sorted(found, key=lambda span: (span.start, span.end))


def _is_set_in_italics(styled: Styled) -> bool:
    if ITALIC not in styled.looks:
        return False
    italic, upright = (
        sum(word_count(styled.text[start:end]) for start, end in _stretches(styled, look))
        for look in (ITALIC, PLAIN)
    )
    return not upright or italic > max(1.5 * upright, 4)


def _stretches(styled: Styled, looks: str) -> Iterator[tuple[int, int]]:
    for stretch in re.finditer(f"[{looks}]+(?:{GAP}+[{looks}]+)*", styled.looks):
        yield stretch.span()


def _terms(styled: Styled, looks: str, style: Style) -> Iterator[Emphasis]:
    for start, end in _stretches(styled, looks):
        core = _TRIMMED.search(styled.text, start, end)
        if not core or word_count(core[0]) > _LONGEST_TERM:
            continue
        # Many maths fonts borrow the text italic, so a letter or two is a variable.
        is_acronym = style == "bold" and len(core[0]) > 1 and word_count(core[0]) > 0
        if is_acronym or _WORD.search(core[0]) or UNSPACED.search(core[0]):
            closes = (
                core[0].count("(") > core[0].count(")") and styled.text[core.end() : end][:1] == ")"
            )
            yield Emphasis(style=style, start=core.start(), end=core.end() + closes)
