"""What graph answers: pages, concepts, and what each concept rests on."""

from datetime import datetime
from typing import Literal, Self

from buddy_shared.contracts.base import Done, Model, Request
from buddy_shared.contracts.books import Book, Kind, Page, Section
from buddy_shared.contracts.concepts import LinkType
from buddy_shared.contracts.corrections import Correcting
from buddy_shared.contracts.refs import Citation, Ref

# How many of a page's concepts say what it is about.
LEADING_CONCEPTS = 5


def concept_id(document_id: str, key: str) -> str:
    """Name a concept by its document and normalised name, which outlast re-extraction."""
    return f"{document_id}:{key.replace(' ', '-')}"


def split_concept_id(identifier: str) -> tuple[str, str]:
    """Give the document and the key that an id was made of."""
    document_id, _, name = identifier.partition(":")
    return document_id, name.replace("-", " ")


class Concept(Model):
    """`page` and `ref` are where it is introduced. `definition` is empty if no text has one.

    `plain` is a model's definition, in its own words, if one has been made.

    `needs` has the ids of its prerequisites, the surest first. `same_as` has its other ids: in
    other documents of the space, and those that the reader merged into it.
    """

    id: str
    name: str
    definition: str
    plain: str
    confidence: float
    page: int
    ref: Ref
    definition_ref: Ref | None
    example: Citation | None
    needs: list[str]
    same_as: list[str]

    @property
    def ids(self) -> list[str]:
        return [self.id, *self.same_as]

    @property
    def lesson(self) -> Ref:
        """Where to learn it: its introduction, or the other document that defines it."""
        borrowed = self.definition_ref and self.definition_ref.document_id != self.ref.document_id
        return self.definition_ref if self.definition_ref and borrowed else self.ref

    @property
    def defined(self) -> Citation | None:
        return Citation(ref=ref, quote=self.definition) if (ref := self.definition_ref) else None


class PageConcept(Concept):
    """`weight` is how much the concept matters on one page."""

    weight: float


class Prerequisite(Concept):
    """A concept `depth` links below a page's own, reached through the concept `needed_by`.

    `strength`, from 0 to 1, is how surely the page rests on it. `novelty` is 1 for a concept on no
    earlier page, and near 0 for one such as "point", which is on most.
    """

    depth: int
    needed_by: str | None
    strength: float
    novelty: float

    @property
    def merit(self) -> float:
        """How much going back to it is likely to help."""
        return self.strength * self.novelty


class GraphConcept(Concept):
    """`weight` is its greatest on any page, plus 0.1 for each highlight. The rest are counts.

    `aliases` are the keys of its other names, such as an acronym.
    """

    aliases: list[str]
    weight: float
    confusions: int
    annotations: int
    questions: int


class Edge(Model):
    """`source` depends on `target`, or helps to explain it. `evidence` stands on `page`.

    `weight` is the confidence, raised each time that page is read again.
    """

    source: str
    target: str
    type: LinkType
    confidence: float
    weight: float
    evidence: str
    page: int


class Neighbour(Concept):
    link: Edge


class ConceptLinks(GraphConcept):
    """A concept with its links both ways, the surest first, and the pages that mention it."""

    depends_on: list[Neighbour]
    needed_by: list[Neighbour]
    explains: list[Neighbour]
    explained_by: list[Neighbour]
    pages: list[int]


class Step(Model):
    """A page to read, and the concepts to read it for."""

    page: int
    ref: Ref
    section: str
    concepts: list[Prerequisite]


class ReadingPath(Model):
    steps: list[Step]


class Graph(Model):
    concepts: list[GraphConcept]
    edges: list[Edge]


class Outline(Model):
    """A book without the text of its pages, of which it keeps labels, lengths and times."""

    title: str
    kind: Kind
    labels: list[str]
    lengths: list[int]
    spoken: list[tuple[float, float] | None]
    sections: list[Section]

    @classmethod
    def of(cls, book: Book) -> Self:
        return cls(
            title=book.title,
            kind=book.kind,
            labels=[page.label for page in book.pages],
            lengths=[len(page.text) for page in book.pages],
            spoken=[page.spoken() for page in book.pages],
            sections=book.sections,
        )

    def ref(self, document_id: str, page: int) -> Ref:
        label, spoken = self.labels[page - 1], self.spoken[page - 1]
        return Ref.to(document_id, self.kind, self.title, page, label, spoken)


class PageText(Model):
    page: int
    label: str
    text: str


class PageView(PageText):
    ref: Ref
    section: str
    summary: str
    concepts: list[PageConcept]


class Place(Model):
    """Where a page is: its section, that section's gist and concepts, and its last page."""

    ref: Ref
    section: str
    summary: str
    summary_method: Literal["extractive", "llm"]
    summary_sources: list[Citation]
    concepts: list[Concept]
    section_end: Ref


class Chapter(Model):
    """`ref` is its first page. `needs` has what it takes from before it, the most merit first."""

    title: str
    ref: Ref
    needs: list[Prerequisite]


class Surroundings(Model):
    """All that the book says around one page. `used` has the page's own concepts, at depth 0."""

    page: PageView
    place: Place
    window: list[PageText]
    used: list[Prerequisite]
    prerequisites: list[Prerequisite]
    named: Concept | None

    @property
    def concepts(self) -> dict[str, Concept]:
        own, named = [*self.used, *self.page.concepts], [self.named] if self.named else []
        return {each.id: each for each in (*self.prerequisites, *own, *named)}


class NamedConcept(Concept):
    """`as_named` is the key of the words that named it, which may be an alias."""

    as_named: str


class Concepts(Model):
    concepts: list[NamedConcept]


class GetPage(Request[PageView]):
    topic = "graph.page"

    document_id: str
    page: int


class Pages(Model):
    pages: list[Page]


class GetPages(Request[Pages]):
    """Pages as they were parsed, with all that is needed to typeset them."""

    topic = "graph.pages"

    document_id: str
    first: int
    count: int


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


class GetPlace(Request[Place]):
    topic = "graph.place"

    document_id: str
    page: int


class GetChapter(Request[Chapter]):
    """The one that holds a page."""

    topic = "graph.chapter"

    document_id: str
    page: int


class GetConcept(Request[ConceptLinks]):
    topic = "graph.concept"

    concept_id: str


class GetPath(Request[ReadingPath]):
    """What to read before a concept, or else a page, less the concepts `understood`."""

    topic = "graph.path"

    document_id: str
    page: int | None = None
    concept_id: str | None = None
    understood: list[str] = []


class Interests(Model):
    names: list[str]


class GetInterests(Request[Interests]):
    """The keys of the concepts that the reader has asked about `since`."""

    topic = "graph.interests"
    # A search is better unlifted than late.
    timeout = 0.5

    since: datetime


class CheckCorrection(Request[Concepts]):
    """Refuses a correction that cannot be made, and otherwise gives the concepts it names."""

    topic = "graph.check"

    correction: Correcting


class CatchUp(Request[Done]):
    """Waits a moment for the reader's event `seq`, so that the next read shows it."""

    topic = "graph.catch-up"
    timeout = 2.0

    document_id: str
    seq: int
