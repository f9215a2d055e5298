"""What graph answers: pages, concepts, and what each concept rests on."""

from typing import Self

from buddy_shared.contracts.base import Model, Request
from buddy_shared.contracts.books import Book, Kind, Section
from buddy_shared.contracts.concepts import LinkType
from buddy_shared.contracts.refs import Ref

# How many of a page's concepts say what it is about.
LEADING_CONCEPTS = 5


def concept_id(document_id: str, key: str) -> str:
    """Name a concept by its document and normalised name, which outlast re-extraction."""
    return f"{document_id}:{key.replace(' ', '-')}"


class Concept(Model):
    """`page` and `ref` are where it is introduced. `definition` is empty if the text has none."""

    id: str
    name: str
    definition: str
    confidence: float
    page: int
    ref: Ref
    definition_ref: Ref | None


class PageConcept(Concept):
    """`weight` is how much the concept matters on one page."""

    weight: float


class Prerequisite(Concept):
    """A concept `depth` links below a page's own, reached through the concept `needed_by`.

    `strength`, from 0 to 1, is how surely the page rests on it.
    """

    depth: int
    needed_by: str
    strength: float


class GraphConcept(Concept):
    """A concept, with the number of `confused_at` and `annotated` edges that point at it."""

    confusions: int
    annotations: int


class Edge(Model):
    """`source` depends on `target`, or helps to explain it. `evidence` stands on `page`."""

    source: str
    target: str
    type: LinkType
    confidence: float
    evidence: str
    page: int


class Graph(Model):
    concepts: list[GraphConcept]
    edges: list[Edge]


class Outline(Model):
    """A book without the text of its pages. `labels` holds the printed label of each page."""

    title: str
    kind: Kind
    labels: list[str]
    sections: list[Section]

    @classmethod
    def of(cls, book: Book) -> Self:
        labels = [page.label for page in book.pages]
        return cls(title=book.title, kind=book.kind, labels=labels, sections=book.sections)


class PageText(Model):
    page: int
    label: str
    text: str


class PageView(PageText):
    ref: Ref
    section: str
    summary: str
    concepts: list[PageConcept]


class Surroundings(Model):
    """All that the book says around one page."""

    page: PageView
    window: list[PageText]
    prerequisites: list[Prerequisite]
    named: Concept | None


class NamedConcept(Concept):
    """`as_named` is the key of the words that named it, which may be an alias."""

    as_named: str


class Concepts(Model):
    concepts: list[NamedConcept]


class GetPage(Request[PageView]):
    topic = "graph.page"

    document_id: str
    page: int


class GetOutline(Request[Outline]):
    topic = "graph.outline"

    document_id: str


class GetGraph(Request[Graph]):
    topic = "graph.graph"

    document_id: str


class GetSurroundings(Request[Surroundings]):
    """With `concept_id`, the prerequisites are that concept's, not the page's."""

    topic = "graph.surroundings"
    # A reader is waiting, and is better served by an answer without the graph.
    timeout = 3.0

    document_id: str
    page: int
    concept_id: str | None = None


class FindConcepts(Request[Concepts]):
    """The concepts that `text` names, in one document or in all."""

    topic = "graph.find"
    timeout = 3.0

    text: str
    document_id: str | None = None
