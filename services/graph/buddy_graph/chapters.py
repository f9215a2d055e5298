"""The chapter that holds a page, and what it needs from before it."""

from collections import defaultdict

from buddy_graph.book_graph import BookGraph
from buddy_graph.places import filling, pages_of
from buddy_shared.contracts.graph import Chapter, Prerequisite
from buddy_shared.text.chapters import chapters_among

MAX_NEEDS = 20


def chapter(graph: BookGraph, page: int) -> Chapter:
    """Where there are no headings, or none before the page, it stands for itself."""
    place, chapters = graph.ref(page).place, chapters_among(graph.outline.sections)
    index = filling(graph, chapters, page)
    first, last = pages_of(graph, chapters, page)
    return Chapter(
        title=place if index is None else chapters[index].title,
        ref=graph.ref(first),
        needs=_needs(graph, first, last),
    )


def _needs(graph: BookGraph, first: int, last: int) -> list[Prerequisite]:
    """A concept counts for each page that leans on it, and for each new one that rests on it."""
    support: defaultdict[str, float] = defaultdict(float)
    for page in range(first, last + 1):
        for key, reliance in graph.reliance(page).items():
            support[key] += reliance
            if graph.terms[key].page == page:
                for tie in graph.needs(key):
                    support[tie.target] += reliance * tie.strength
    earlier = {key: each for key, each in support.items() if _is_taught_before(graph, key, first)}
    most = max(earlier.values(), default=0) or 1
    needs = [
        Prerequisite(
            **dict(graph.concept(key)),
            depth=0,
            needed_by=None,
            strength=round(each / most, 4),
            novelty=graph.novelty(key, first),
        )
        for key, each in earlier.items()
    ]
    return sorted(needs, key=lambda each: (-each.merit, each.id))[:MAX_NEEDS]


def _is_taught_before(graph: BookGraph, key: str, page: int) -> bool:
    concept = graph.concept(key)
    borrowed = concept.lesson.document_id != graph.document_id
    return bool(concept.definition) and (borrowed or concept.page < page)
