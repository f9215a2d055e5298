"""Where a page is in its book: "Where am I?"."""

from collections import defaultdict
from collections.abc import Sequence

from buddy_graph.book_graph import BookGraph
from buddy_shared.contracts.books import Section
from buddy_shared.contracts.concepts import Summary
from buddy_shared.contracts.graph import Place

SECTION_CONCEPTS = 8


def section_title(graph: BookGraph, page: int) -> str:
    index = _filling(graph, graph.outline.sections, page)
    return "" if index is None else graph.outline.sections[index].title


def summary_of(graph: BookGraph, page: int) -> Summary | None:
    index = _filling(graph, graph.summaries, page)
    return None if index is None else graph.summaries[index]


def place(graph: BookGraph, page: int) -> Place:
    ref, summary, sections = graph.ref(page), summary_of(graph, page), graph.outline.sections
    first, last = _pages_of(graph, sections or graph.summaries, page)
    # The page counts twice, and the rest of its section once, however long that is.
    weights: defaultdict[str, float] = defaultdict(float)
    for each in range(first, last + 1):
        for key, weight in graph.on_page(each, SECTION_CONCEPTS).items():
            weights[key] += weight * ((each == page) + 1 / (last - first + 1))
    leading = sorted(weights, key=lambda key: (-weights[key], key))[:SECTION_CONCEPTS]
    sources = [graph.cite(quote) for quote in summary.sentences] if summary else []
    return Place(
        ref=ref,
        section=section_title(graph, page),
        summary=" ".join(source.quote for source in sources),
        summary_sources=sources,
        concepts=[graph.concept(key) for key in leading],
        section_end=graph.ref(last),
    )


def _filling(graph: BookGraph, parts: Sequence[Section | Summary], page: int) -> int | None:
    """Give the index of the part that takes up the most of a page."""
    starts = [each.offset if each.page == page else 0 for each in parts if each.page <= page]
    ends = [*starts[1:], graph.outline.lengths[page - 1]]
    return max(range(len(starts)), key=lambda n: (ends[n] - starts[n], n), default=None)


def _pages_of(graph: BookGraph, parts: Sequence[Section | Summary], page: int) -> tuple[int, int]:
    if (index := _filling(graph, parts, page)) is None:
        return page, page
    if index + 1 == len(parts):
        return parts[index].page, len(graph.outline.labels)
    following = parts[index + 1]
    return parts[index].page, max(page, following.page - (following.offset == 0))
