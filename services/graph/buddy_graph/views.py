"""A book's graph in the shapes that clients read."""

from collections.abc import Mapping

from buddy_graph.book_graph import BookGraph
from buddy_graph.editing import Tie
from buddy_graph.places import section_title, summary_of
from buddy_graph.rereading import Rereading
from buddy_shared.contracts.books import Page
from buddy_shared.contracts.concepts import LinkType
from buddy_shared.contracts.graph import (
    ConceptLinks,
    Edge,
    Graph,
    GraphConcept,
    Neighbour,
    PageConcept,
    PageView,
)

CONCEPTS_ON_A_PAGE = 10


def page_view(graph: BookGraph, page: Page, rereading: Rereading) -> PageView:
    written, sentences = summary_of(graph, page.number)
    return PageView(
        page=page.number,
        label=page.label,
        text=page.text,
        ref=graph.ref(page.number),
        section=section_title(graph, page.number),
        summary=written or " ".join(quote.text for quote in sentences),
        concepts=[
            PageConcept(
                **vars(graph.concept(key)),
                weight=round(weight + rereading.lift(page.number), 4),
            )
            for key, weight in graph.on_page(page.number, CONCEPTS_ON_A_PAGE).items()
        ],
    )


def whole_graph(graph: BookGraph, rereading: Rereading, confusions: Mapping[str, int]) -> Graph:
    keys = sorted(graph.terms, key=lambda key: (graph.terms[key].page, key))
    return Graph(
        concepts=[_counted(graph, key, confusions) for key in keys],
        edges=[_edge(graph, tie, rereading) for tie in graph.ties],
    )


def concept_links(
    graph: BookGraph, key: str, rereading: Rereading, confusions: Mapping[str, int]
) -> ConceptLinks:
    def neighbours(kind: LinkType, *, outward: bool) -> list[Neighbour]:
        return [
            Neighbour(
                **dict(graph.concept(tie.target if outward else tie.source)),
                link=_edge(graph, tie, rereading),
            )
            for tie in graph.ties
            if tie.type == kind and key == (tie.source if outward else tie.target)
        ]

    return ConceptLinks(
        **dict(_counted(graph, key, confusions)),
        depends_on=neighbours("depends_on", outward=True),
        needed_by=neighbours("depends_on", outward=False),
        explains=neighbours("explains", outward=True),
        explained_by=neighbours("explains", outward=False),
        pages=graph.pages_with(key),
    )


def _counted(graph: BookGraph, key: str, confusions: Mapping[str, int]) -> GraphConcept:
    concept = graph.concept(key)
    return GraphConcept(
        **dict(concept),
        aliases=graph.terms[key].aliases,
        weight=round(graph.marked.weights[key], 4),
        confusions=sum(confusions.get(each, 0) for each in concept.ids),
        annotations=graph.marked.annotations[key],
        questions=graph.marked.questions[key],
    )


def _edge(graph: BookGraph, tie: Tie, rereading: Rereading) -> Edge:
    confidence = tie.strength * graph.marked.draft.mean_confidence(tie.source, tie.target)
    return Edge(
        source=graph.id_of(tie.source),
        target=graph.id_of(tie.target),
        type=tie.type,
        confidence=round(confidence, 4),
        weight=round(confidence + rereading.lift(tie.evidence.page), 4),
        evidence=tie.evidence.text,
        page=tie.evidence.page,
    )
