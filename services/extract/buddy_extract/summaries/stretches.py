"""The stretches of a book that each get a summary."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil

from buddy_extract.concepts.prose import Sentence
from buddy_shared.contracts.books import Book

# Three sentences cannot speak for more pages than this.
MAX_PAGES = 4


@dataclass(slots=True)
class Stretch:
    """A section, or a few pages of a long one. `title` is empty outside any section."""

    page: int
    offset: int
    title: str
    sentences: list[Sentence] = field(default_factory=list)


def stretches(book: Book, sentences: list[Sentence]) -> list[Stretch]:
    """Divide the whole book, in reading order."""
    if not book.pages:
        return []
    found = list(_empty_stretches(book))
    starts = [(each.page, each.offset) for each in found]
    for sentence in sentences:
        if not sentence.is_heading:
            index = bisect_right(starts, (sentence.page, sentence.offset)) - 1
            found[index].sentences.append(sentence)
    return found


def _empty_stretches(book: Book) -> Iterator[Stretch]:
    titles = {(book.pages[0].number, 0): ""}
    titles |= {(section.page, section.offset): section.title for section in book.sections}
    for start, end in pairwise([*sorted(titles), (book.pages[-1].number + 1, 0)]):
        yield Stretch(*start, titles[start])
        pages = end[0] - start[0]
        count = ceil(pages / MAX_PAGES)
        for index in range(1, count):
            yield Stretch(start[0] + pages * index // count, 0, titles[start])
