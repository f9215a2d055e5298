"""Choosing and writing the assist, from what a real graph says around a page."""

from contextlib import closing
from datetime import UTC, datetime

import pytest

from buddy_chat.assist.choosing import Reader, choose
from buddy_chat.assist.writing import write
from buddy_chat.history import History
from buddy_chat.records import SignalRecord
from buddy_graph.queries import Queries
from buddy_graph.store.sqlite import SqliteGraph
from buddy_shared.contracts.graph import GetSurroundings
from buddy_shared.contracts.timeline import ConceptName
from tests.support.books import book_of, map_of, origin

PAGES = 60
MAP = map_of(
    {"matter": 1, "atom": 10, "bond": 20, "molecule": 30, "polymer": 40, "tide": 35},
    [("atom", "matter"), ("bond", "atom"), ("molecule", "bond"), ("polymer", "molecule")],
    on_pages={page: ["matter"] for page in range(1, PAGES) if page % 5}
    | {40: ["polymer", "matter"]},
)


@pytest.fixture
async def assist(tmp_path):
    async def at(page, *signals, **known):
        around = await Queries(store).surroundings(GetSurroundings(document_id="doc", page=page))
        reader = Reader(History(signals), **known)
        return (choice := choose(around, reader)) and write(choice, around, reader)

    with closing(SqliteGraph(tmp_path / "graph.sqlite")) as store:
        await store.put_book(origin(), book_of(*["Text."] * PAGES))
        await store.put_concepts(origin(), MAP)
        yield at


def signal(name, page, kind="stuck", **more):
    return SignalRecord(
        space="me",
        document_id="doc",
        at=datetime(2025, 3, 4, 12, tzinfo=UTC),
        signal=kind,
        title="A Book",
        page=page,
        label=str(page),
        concepts=[ConceptName(id=f"doc:{name}", name=name)],
        **more,
    )


async def test_the_nearest_specific_prerequisite_beats_one_that_is_on_every_page(assist):
    offered = await assist(40)
    assert (offered.concept.name, offered.ref.page, offered.evidence) == ("molecule", 30, [])


async def test_a_prerequisite_that_was_read_gives_way_to_one_that_was_not(assist):
    assert (await assist(40, pages_read=frozenset([30]))).concept.name == "bond"


async def test_an_unresolved_trouble_comes_first_with_its_date(assist):
    offered = await assist(40, signal("atom", 10))
    assert (offered.concept.name, offered.simpler) == ("atom", [])
    assert "you were stuck on p. 10 on 4 March 2025" in offered.message


async def test_of_two_troubles_the_one_beneath_comes_first(assist):
    assert (await assist(40, signal("bond", 20), signal("molecule", 30))).concept.name == "bond"


@pytest.mark.parametrize(
    "signals",
    [
        [signal("tide", 35)],
        [signal("bond", 20), signal("bond", 20, "understood")],
        [signal("bond", 20, detected=True, withdrawn=True)],
        [signal("polymer", 40)],
    ],
    ids=["unrelated", "resolved", "disowned", "on this very page"],
)
async def test_no_history_is_claimed_that_does_not_hold(assist, signals):
    offered = await assist(40, *signals)
    assert (offered.concept.name, offered.evidence) == ("molecule", [])


async def test_trouble_that_buddy_only_guessed_is_worded_as_a_guess(assist):
    assert "you seemed stuck" in (await assist(40, signal("bond", 20, detected=True))).message


async def test_each_repeat_goes_further_down_unless_the_reader_is_tired(assist):
    thrice = [signal("molecule", page) for page in (30, 31, 32)]
    offered = await assist(40, *thrice)
    assert [each.name for each in offered.simpler] == ["bond", "atom"]
    assert offered.refresher.startswith("This defines atom.")
    assert (await assist(40, *thrice, tired=True)).simpler == []


async def test_with_nothing_earlier_the_pages_own_definition_is_offered_until_understood(assist):
    assert "This page introduces “tide”" in (await assist(35)).message
    assert await assist(35, signal("tide", 35, "understood")) is None
