import pytest

from buddy_graph.queries import Queries
from buddy_shared.contracts.graph import FindConcepts, GetPage, GetSurroundings
from buddy_shared.errors import NotFoundError
from tests.support.books import book_of, map_of, origin

BOOK = book_of(
    "# Matter\n\nAtoms.",
    "Still more to say about atoms and their parts.\n\n# Bonds\n\nBonds.",
    "Molecules.",
    "Polymers.",
    "The end.\n\n# Plastics\n\nPlastics take up the most of this page.",
)
MAP = map_of(
    {"atom": 1, "bond": 2, "covalent bond": 2, "molecule": 3, "polymer": 4, "plastic": 5},
    [("bond", "atom"), ("molecule", "bond"), ("polymer", "molecule"), ("plastic", "polymer")],
    aliases={"polymer": ["macromolecule"]},
)


@pytest.fixture
async def queries(store):
    await store.put_book(origin(), BOOK)
    await store.put_concepts(origin(), MAP)
    return Queries(store)


async def test_the_chain_goes_down_the_nearest_first(queries):
    around = await queries.surroundings(GetSurroundings(document_id="doc", page=5))
    assert [(each.name, each.depth, each.needed_by) for each in around.prerequisites] == [
        ("polymer", 1, "doc:plastic"),
        ("molecule", 2, "doc:polymer"),
        ("bond", 3, "doc:molecule"),
        ("atom", 4, "doc:bond"),
    ]
    assert [each.page for each in around.window] == [4, 5]


@pytest.mark.parametrize(("page", "section"), [(2, "Matter"), (3, "Bonds"), (5, "Plastics")])
async def test_a_page_belongs_to_the_section_that_fills_the_most_of_it(queries, page, section):
    assert (await queries.page(GetPage(document_id="doc", page=page))).section == section


async def test_concepts_are_found_by_their_longest_name_or_an_alias(queries):
    found = await queries.find(FindConcepts(text="Do Covalent Bonds hold macromolecules together?"))
    assert [each.name for each in found.concepts] == ["covalent bond", "polymer"]


@pytest.mark.parametrize("page", [6, 0, -1])
async def test_a_page_outside_the_book_is_told_the_range(queries, page):
    with pytest.raises(NotFoundError, match=f"pages 1 to 5, and no page {page}"):
        await queries.page(GetPage(document_id="doc", page=page))


async def test_new_concepts_and_deletes_are_seen_at_once(queries, store):
    request = GetPage(document_id="doc", page=1)
    await queries.page(request)
    await store.put_concepts(origin(2), map_of({"quark": 1}))
    assert [each.name for each in (await queries.page(request)).concepts] == ["quark"]
    await store.remove(origin(2))
    with pytest.raises(NotFoundError):
        await queries.page(request)
