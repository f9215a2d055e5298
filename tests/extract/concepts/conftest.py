import re

import pytest

from buddy_extract.concepts.mapping import map_concepts
from buddy_shared.contracts.books import Block, Book, Emphasis, Page, Section

KINDS = {"- ": "item", "= ": "other", "@ ": "other"}
MARKUP = re.compile(r"\*\*(?P<bold>.+?)\*\*|\*(?P<italic>.+?)\*|`(?P<code>.+?)`")


def typeset(*pages, labels=(), fonts=True):
    """Make a book of pages with one block a line, marked up with #, -, =, **, * and backticks.

    A line after @ is the label of a figure.
    """
    made, sections = [], []
    for number, source in enumerate(pages, 1):
        text, blocks, emphasis = "", [], []
        for line in filter(None, map(str.strip, source.splitlines())):
            text += "\n\n" if text else ""
            start, kind = len(text), KINDS.get(line[:2], "prose")
            line = line.removeprefix("@ ")
            if line.startswith("#"):
                hashes, line = line.split(" ", 1)
                kind = "heading"
                sections.append(Section(title=line, level=len(hashes), page=number, offset=start))
            done = 0
            for run in MARKUP.finditer(line):
                text += line[done : run.start()]
                end = len(text) + len(run[run.lastgroup])
                emphasis.append(Emphasis(style=run.lastgroup, start=len(text), end=end))
                text += run[run.lastgroup]
                done = run.end()
            text += line[done:]
            blocks.append(Block(kind=kind, start=start, end=len(text)))
        label = labels[number - 1] if labels else str(number)
        emphasis = emphasis if fonts else []
        made.append(Page(number=number, label=label, text=text, blocks=blocks, emphasis=emphasis))
    return Book(title="Test", kind="pdf", pages=made, sections=sections)


class Mapped:
    """A book and its concept map, looked up by name."""

    def __init__(self, *pages, **options):
        self.book = typeset(*pages, **options)
        self.map = map_concepts(self.book)
        self.terms = {term.name: term for term in self.map.terms}
        self.names = {term.key: term.name for term in self.map.terms}

    def definition(self, name):
        quote = self.terms[name].definition
        return quote and quote.text

    def ranked(self, page):
        here = [mention for mention in self.map.mentions if mention.page == page]
        return [self.names[each.key] for each in sorted(here, key=lambda each: -each.weight)]

    def linked(self, name, kind="depends_on"):
        key = self.terms[name].key
        links = [link for link in self.map.links if link.source == key and link.type == kind]
        return [self.names[each.target] for each in sorted(links, key=lambda e: -e.confidence)]


@pytest.fixture
def mapped():
    return Mapped
