"""The earlier pages to read before a page or a concept."""

from collections.abc import Collection
from itertools import groupby

from buddy_graph.book_graph import BookGraph
from buddy_graph.places import section_title
from buddy_graph.prerequisites import chain, leading, used_on
from buddy_graph.rereading import Rereading
from buddy_shared.contracts.graph import Prerequisite, ReadingPath, Step

# Every chain leads back to the first chapter in the end. The path keeps the concepts with this
# much merit: those a good link or two away, or at the end of a longer run of sure ones.
NEEDED = 0.12


def path_to_concept(graph: BookGraph, key: str, understood: Collection[str]) -> ReadingPath:
    page = graph.terms[key].page
    below = chain(graph, {key: 1.0}, page, Rereading({}), known=_known(graph, understood))
    # The reader may have added a prerequisite that the book only comes to later.
    elsewhere = [each for each in below if each.page != page]
    return _path(graph, [each for each in elsewhere if each.depth == 1 or each.merit >= NEEDED])


def path_to_page(graph: BookGraph, page: int, understood: Collection[str]) -> ReadingPath:
    known = _known(graph, understood)
    starts = {key: weight for key, weight in leading(graph, page).items() if key not in known}
    used = [each for each in used_on(graph, page) if graph.key_of(each.id) not in known]
    found = [*chain(graph, starts, page, Rereading({}), known=known), *used]
    needed = {each.id: each for each in found if each.page < page and each.merit >= NEEDED}
    return _path(graph, list(needed.values()))


def _known(graph: BookGraph, understood: Collection[str]) -> set[str]:
    ids = set(understood)
    return {key for key in graph.terms if ids and not ids.isdisjoint(graph.concept(key).ids)}


def _path(graph: BookGraph, concepts: list[Prerequisite]) -> ReadingPath:
    # A page that only uses a term does not teach it.
    taught = [each for each in concepts if each.definition_ref]
    taught.sort(key=lambda each: _lesson(graph, each))
    steps = []
    for _, group in groupby(taught, key=lambda each: _lesson(graph, each)):
        here = list(group)
        ref = here[0].lesson
        own = ref.document_id == graph.document_id
        title = section_title(graph, ref.page) if own else ""
        steps.append(Step(page=ref.page, ref=ref, section=title, concepts=here))
    return ReadingPath(steps=steps)


def _lesson(graph: BookGraph, concept: Prerequisite) -> tuple[bool, str, int]:
    """What this book takes for granted, and another teaches, comes first."""
    ref = concept.lesson
    return ref.document_id == graph.document_id, ref.document_id, ref.page
