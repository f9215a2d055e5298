"""Where sentences begin and end."""

from collections.abc import Iterator

from sentencex import get_sentence_boundaries

from buddy_shared.contracts.books import Page

Span = tuple[int, int]

IN_SENTENCES = frozenset({"prose", "item", "caption"})


def sentence_spans(text: str, offset: int = 0) -> Iterator[Span]:
    """Yield each sentence's start and end, without the space around it, moved by `offset`."""
    for boundary in get_sentence_boundaries("en", text):
        start, end = boundary["start_index"], boundary["end_index"]
        sentence = text[start:end]
        if stripped := sentence.strip():
            start += offset + len(sentence) - len(sentence.lstrip())
            yield start, start + len(stripped)


def page_sentences(page: Page) -> Iterator[Span]:
    """Yield the sentences of a page, leaving out its headings, code, formulas and tables."""
    for block in page.blocks:
        if block.kind in IN_SENTENCES:
            yield from sentence_spans(page.text[block.start : block.end], block.start)
