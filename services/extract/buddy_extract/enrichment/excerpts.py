"""Cuts a book into excerpts, each small enough for one call to a small model."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from buddy_shared.contracts.books import Book
from buddy_shared.contracts.concepts import ENRICHMENT_KEY, Quote
from buddy_shared.llm.tokens import tokens_in
from buddy_shared.text.sentences import page_sentences

MAX_TOKENS = 1400
# With less, a section is a heading and a line or two.
MIN_TOKENS = 30


@dataclass(frozen=True)
class Excerpt:
    """Sentences of one section, from `offset` on `page`."""

    section: str
    page: int
    offset: int
    sentences: list[Quote]

    @property
    def key(self) -> str:
        return f"{ENRICHMENT_KEY}{self.page}:{self.offset}"

    @property
    def text(self) -> str:
        return " ".join(each.text for each in self.sentences)

    def distance_from(self, page: int) -> int:
        """The reader will come to what lies ahead, and has less use for what lies behind."""
        return max(0, self.page - page) + 3 * max(0, page - self.sentences[-1].page)


def excerpts(book: Book) -> list[Excerpt]:
    return [
        each
        for section, group in groupby(_sentences(book), key=lambda found: found[0])
        for each in _cut(book.sections[section - 1].title if section else "", [*group])
        if tokens_in(each.text) >= MIN_TOKENS
    ]


def _sentences(book: Book) -> Iterator[tuple[int, int, Quote]]:
    """Yield each sentence after the number of its section, from 1, and its offset."""
    starts, section = [(each.page, each.offset) for each in book.sections], 0
    for page in book.pages:
        for start, end in page_sentences(page):
            while section < len(starts) and starts[section] <= (page.number, start):
                section += 1
            yield section, start, Quote(text=page.text[start:end], page=page.number)


def _cut(title: str, sentences: list[tuple[int, int, Quote]]) -> Iterator[Excerpt]:
    """Cut a section evenly, so that its last excerpt is no scrap."""
    sizes = [tokens_in(quote.text) for _, _, quote in sentences]
    share = sum(sizes) / (1 + sum(sizes) // MAX_TOKENS)
    first = size = 0
    for last, tokens in enumerate(sizes, 1):
        if (size := size + tokens) >= share or last == len(sizes):
            _, offset, opening = sentences[first]
            yield Excerpt(title, opening.page, offset, [each[2] for each in sentences[first:last]])
            first, size = last, 0
