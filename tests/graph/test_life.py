from itertools import permutations

import pytest

from buddy_graph.life.queries import LifeQueries
from buddy_graph.store.life_port import Statement
from buddy_graph.store.life_sqlite import SqliteLife
from buddy_shared.contracts.events import MemoryAmended
from buddy_shared.contracts.memory import Associate, GetLifeGraph, ListFacts, RecordRef
from buddy_shared.contracts.records import Fact, Tie


def said(month, text, **more):
    at, name = f"2024-{month:02}-01T00:00:00Z", f"m{month}"
    fields = {"speaker": "", "category": "identity"} | more
    fact = Fact(memory_id=name, start=0, end=9, quote=text, text=text, said_at=at, **fields)
    ref = RecordRef(record_id=name, memory_id=name, document_id="", ts=at, source="")
    return Statement(fact=fact, ref=ref, position=0)


def does(name):
    return [Tie(relation="DOES", kind="Activity", name=name)]


@pytest.fixture
def store(tmp_path):
    yield (opened := SqliteLife(tmp_path / "life.sqlite"))
    opened.close()


async def standing(store, *statements, space="me"):
    if statements:
        await store.hold(space, "log", 1, list(statements))
    return {fact.text for fact in (await LifeQueries(store).facts(ListFacts(space=space))).facts}


async def test_a_value_is_closed_by_another_value_of_the_same_speaker_alone(store):
    assert await standing(
        store,
        said(1, "York", attribute="home", value="York"),
        said(2, "Leeds", attribute="home", value="Leeds"),
        said(3, "still Leeds", attribute="home", value="leeds"),
        said(4, "Porto", attribute="home", value="Porto", speaker="Ana"),
    ) == {"Leeds", "still Leeds"}


async def test_an_ending_closes_only_what_it_names_and_no_past_event(store):
    assert await standing(
        store,
        said(1, "I run", ties=does("running")),
        said(2, "I ran a race", ties=does("running"), category="event"),
        said(3, "I swim", ties=does("swimming")),
        said(4, "I quit running", ties=does("running"), ends=True),
        said(5, "a Volvo", attribute="car", value="Volvo"),
        said(6, "sold the Fiat", attribute="car", value="Fiat", ends=True),
    ) == {"I ran a race", "I swim", "I quit running", "a Volvo", "sold the Fiat"}


async def test_events_in_any_order_and_twice_leave_the_same_facts(store):
    steps = [
        lambda space: store.hold(space, "a", 2, [said(1, "old"), said(2, "forgotten")]),
        lambda space: store.hold(space, "b", 2, [said(3, "deleted"), said(1, "old")]),
        lambda space: store.hold(space, "b", 3, []),
        lambda space: store.amend(MemoryAmended(space=space, seq=1, target="m1-0-9", text="new")),
        lambda space: store.amend(MemoryAmended(space=space, seq=2, target="m2-2-7", text=None)),
    ]
    for number, order in enumerate(list(permutations(steps))[::7]):
        for step in (*order, *order[::-1]):
            await step(f"s{number}")
        assert await standing(store, space=f"s{number}") == {"new"}


async def test_the_graph_leads_from_a_kind_of_thing_to_its_speakers_memories(store):
    place = Tie(relation="BEEN_TO", kind="Location", name="Wales")
    await standing(
        store,
        said(1, "a", ties=[*does("kayaking"), place]),
        said(2, "b", ties=does("golf"), speaker="Ana"),
    )
    queries = LifeQueries(store)
    found = await queries.associate(Associate(query="What are my hobbies?", people=[""]))
    assert list(found.memories) == ["m1"]
    edges = {(e.source, e.type, e.target) for e in (await queries.graph(GetLifeGraph())).edges}
    assert ("Activity:kayaking", "CO_OCCURS_WITH", "Location:wales") in edges
