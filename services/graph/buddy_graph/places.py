"""Where a page is in its book: "Where am I?"."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter

from buddy_graph.book_graph import BookGraph
from buddy_shared.contracts.books import Section
from buddy_shared.contracts.concepts import Quote, Summary
from buddy_shared.contracts.graph import Place

SECTION_CONCEPTS = 8
MAX_GISTS = 2


def section_title(graph: BookGraph, page: int) -> str:
    index = filling(graph, graph.outline.sections, page)
    return "" if index is None else graph.outline.sections[index].title


def summary_of(graph: BookGraph, page: int) -> tuple[str, list[Quote]]:
    """Give a model's summary of the page's section, if there is one, and the book's own words."""
    parts, index = graph.summaries, filling(graph, graph.summaries, page)
    if index is None:
        return "", []
    start, *end = [(each.page, each.offset) for each in parts[index : index + 2]]
    inside = [
        gist
        for gist in graph.marked.gists
        if start <= (gist.page, gist.offset) and all((gist.page, gist.offset) < e for e in end)
    ]
    nearest = sorted(inside, key=lambda gist: abs(gist.page - page))[:MAX_GISTS]
    return " ".join(gist.text for gist in inside if gist in nearest), parts[index].sentences


def place(graph: BookGraph, page: int) -> Place:
    ref, sections = graph.ref(page), graph.outline.sections
    written, sentences = summary_of(graph, page)
    first, last = pages_of(graph, sections or graph.summaries, page)
    # The page counts twice, and the rest of its section once, however long that is.
    weights: defaultdict[str, float] = defaultdict(float)
    for each in range(first, last + 1):
        for key, weight in graph.on_page(each, SECTION_CONCEPTS).items():
            weights[key] += weight * ((each == page) + 1 / (last - first + 1))
    leading = sorted(weights, key=lambda key: (-weights[key], key))[:SECTION_CONCEPTS]
    return Place(
        ref=ref,
        section=section_title(graph, page),
        summary=written or " ".join(quote.text for quote in sentences),
        summary_method="llm" if written else "extractive",
        summary_sources=[graph.cite(quote) for quote in sentences],
        concepts=[graph.concept(key) for key in leading],
        section_end=graph.ref(last),
    )


def filling(graph: BookGraph, parts: Sequence[Section | Summary], page: int) -> int | None:
    """Give the index of the part that takes up the most of a page."""
    before, through = (bisect_left(parts, at, key=attrgetter("page")) for at in (page, page + 1))
    on_it = range(max(0, before - 1), through)
    starts = [parts[n].offset if parts[n].page == page else 0 for n in on_it]
    ends = [*starts[1:], graph.outline.lengths[page - 1]]
    sizes = [(end - start, n) for n, start, end in zip(on_it, starts, ends, strict=False)]
    return max(sizes)[1] if sizes else None


def pages_of(graph: BookGraph, parts: Sequence[Section | Summary], page: int) -> tuple[int, int]:
    if (index := filling(graph, parts, page)) is None:
        return page, page
    if index + 1 == len(parts):
        return parts[index].page, len(graph.outline.labels)
    following = parts[index + 1]
    return parts[index].page, max(page, following.page - (following.offset == 0))
