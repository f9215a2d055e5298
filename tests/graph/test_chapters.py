import pytest

from buddy_graph.queries import Queries
from buddy_shared.contracts.books import Section
from buddy_shared.contracts.graph import GetChapter
from tests.support.books import book_of, map_of, origin

MAP = map_of(
    {"atom": 1, "heat": 1, "charge": 2, "bond": 3, "molecule": 4, "plastic": 5},
    [("bond", "charge"), ("molecule", "bond")],
    on_pages={3: ["bond", "atom"], 4: ["molecule", "atom", "bond"]},
)
CHAPTERS = [("Matter", 1), ("Bonds", 3), ("Plastics", 5)]


async def chapter_at(store, page, headings):
    sections = [Section(title=title, level=level, page=at) for level, title, at in headings]
    book = book_of(*["Text."] * 5).model_copy(update={"sections": sections})
    await store.put_book(origin(), book)
    await store.put_concepts(origin(), MAP)
    return await Queries(store).chapter(GetChapter(document_id="doc", page=page))


@pytest.mark.parametrize(
    "headings",
    [
        [(1, "Matter", 1), (1, "Bonds", 3), (2, "Molecules", 4), (1, "Plastics", 5)],
        [(1, "Chemistry", 1), *((2, *each) for each in CHAPTERS)],
        [(1, "Part I", 1), (2, "Matter", 1), (2, "Bonds", 3), (1, "Part II", 5), (2, "Uses", 5)],
    ],
    ids=["at the top", "under a lone title", "under parts"],
)
async def test_a_chapter_needs_what_it_uses_or_rests_on_from_before_it(store, headings):
    found = await chapter_at(store, 4, headings)
    assert (found.title, found.ref.page) == ("Bonds", 3)
    assert [each.name for each in found.needs] == ["atom", "charge"]


@pytest.mark.parametrize("headings", [[], [(1, "Chemistry", 1)]])
async def test_without_chapters_the_page_stands_for_itself(store, headings):
    found = await chapter_at(store, 4, headings)
    assert (found.title, found.ref.page) == ("p. 4", 4)
    assert {each.name for each in found.needs} == {"atom", "bond"}
