"""What extract finds in a book, and graph keeps."""

from typing import Literal

from buddy_shared.contracts.base import Model

LinkType = Literal["depends_on", "explains"]

MODEL_CONFIDENCE = 0.8
# The start of the key under which ingest keeps an `Enrichment`.
ENRICHMENT_KEY = "concepts/"


class Quote(Model):
    """Words copied exactly from the text of a page."""

    text: str
    page: int


class Term(Model):
    """A concept of one book.

    `key` is the normalised name (`text.terms.term_key`), which the reader's history refers to,
    and `aliases` are the keys of its other names, such as an acronym. `page` introduces it.
    `example` shows it in use. `context` weighs the stems that go with it in this book, which
    tells one sense of a name from another. `plain` is a model's definition, in its own words.
    """

    key: str
    name: str
    aliases: list[str] = []
    page: int
    definition: Quote | None = None
    example: Quote | None = None
    plain: str = ""
    context: dict[str, float] = {}
    confidence: float


class Mention(Model):
    """A concept's presence on a page. `weight`, from 0 to 1, ranks the page's concepts.

    `uses` counts how often the page's text has it, other than in a caption.
    """

    key: str
    page: int
    weight: float
    uses: int = 1


class Link(Model):
    """`source` depends on `target`, or `source` helps to explain `target`. The ends are keys."""

    source: str
    target: str
    type: LinkType
    confidence: float
    evidence: Quote


class Summary(Model):
    """The gist of the text from `offset` on `page` up to where the next summary begins.

    That is a section, or a few pages of a document that has no sections.
    """

    page: int
    offset: int
    sentences: list[Quote]


class ConceptMap(Model):
    """All the concepts of a book. Its `depends_on` links form no cycle."""

    terms: list[Term] = []
    mentions: list[Mention] = []
    links: list[Link] = []
    summaries: list[Summary] = []


class Gist(Model):
    """A model's summary of the text that starts at `offset` on `page`."""

    page: int
    offset: int
    text: str


class Enrichment(Model):
    """What a model made of one excerpt, as far as the text supports it. This is a stored format."""

    terms: list[Term] = []
    mentions: list[Mention] = []
    links: list[Link] = []
    gist: Gist | None = None

    @property
    def last_page(self) -> int:
        quotes = [q for term in self.terms for q in (term.definition, term.example) if q]
        quotes += [link.evidence for link in self.links]
        pages = [each.page for each in self.terms] + [each.page for each in self.mentions]
        return max([*pages, *(each.page for each in quotes)], default=0)
