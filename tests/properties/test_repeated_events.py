"""Any order and repetition of the same events leaves a store as one delivery in order does."""

import asyncio
from contextlib import closing
from datetime import date
from operator import methodcaller
from random import Random
from uuid import uuid4

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from buddy_graph.life.handlers import statements
from buddy_graph.life.timeline import in_order
from buddy_graph.store.life_sqlite import SqliteLife
from buddy_graph.store.sqlite import SqliteGraph
from buddy_profile.store.sqlite import SqliteProfiles
from buddy_retrieve.store.memory_port import Mark
from buddy_retrieve.store.memory_sqlite import SqliteMemories
from buddy_shared.contracts import events
from buddy_shared.contracts.records import Study, as_memories
from tests.graph.happenings import NOW, signal
from tests.graph.test_same_answers import DOCUMENTS, NAMES, graph_writes
from tests.properties.seeded import SEEDED
from tests.retrieve.writes import POOL, with_first_words_as_facts
from tests.support.books import origin

HOLDERS = ("a", "b", "c")
FACTS = with_first_words_as_facts(Study(memories=POOL[:3], facts=[])).facts


def holdings(chance):
    for version in range(1, 7):
        records = [each.record for each in chance.sample(POOL[:5], chance.randrange(5))]
        tagged = [each.model_copy(update={"tags": [str(version)]}) for each in records]
        held = Study(memories=as_memories(tagged), facts=[])
        yield chance.choice(HOLDERS), version, with_first_words_as_facts(held)


def amendments(chance, space):
    for seq, fact in enumerate(chance.choices(FACTS, k=3), 1):
        target, text = chance.choice(
            [(fact.memory_id, None), (fact.id, None), *[(fact.id, f"Mended {seq}")] * 3]
        )
        yield "amend", events.MemoryAmended(space=space, seq=seq, target=target, text=text)


def namings(space):
    for seq in (1, 2):
        yield "name_owner", events.OwnerNamed(space=space, seq=seq, names=[f"Ana {seq}"])


def calls(writes):
    return [methodcaller(*each) for each in writes]


def graph_events(chance, space):
    earlier_replay = ("forget_reader", events.JournalReplayed(space=space, seq=2))
    return calls([earlier_replay, *graph_writes(chance, space)])


async def graph_state(store, space):
    found = [await store.asked_since(space, NOW), await store.terms_named(space, NAMES, "none")]
    for document in DOCUMENTS:
        asked = ("outline", "concept_map", "marks", "confusions", "readings")
        found += [await getattr(store, each)(space, document) for each in asked]
        found.append(await store.pages(space, document, 0, 13))
    return found


def fact_events(chance, space):
    held = [("hold", space, h, v, statements(study, h)) for h, v, study in holdings(chance)]
    return calls([*held, *amendments(chance, space), *namings(space)])


async def fact_state(store, space):
    said = await store.said(space)
    return in_order(said), said.owner


def memory_events(chance, space):
    held = [methodcaller("hold", space, *each, imported=True) for each in holdings(chance)]
    return held + calls(amendments(chance, space))


async def memory_state(store, space):
    keys = (await store.changes(space, "m", Mark())).keys
    return await store.get(space, [each.id for each in POOL]), {key.id: key for key in keys}


def profile_events(chance, space):
    held = [
        methodcaller("hold", space, holder, version, study.memories, imported=True)
        for holder, version, study in holdings(chance)
    ]
    reading = []
    for seq in range(1, 7):
        source = origin(1 + seq // 4, "doc", space)
        kind = chance.choice([events.PageRead, events.ReaderStuck])
        reading.append(("put_reading", signal(kind, chance.choice("xyz"), source, seq)))
    ends = [
        ("forget_reader", events.JournalReplayed(space=space, seq=chance.randrange(4))),
        ("remove", events.DocumentDeleted.following(origin(1, "doc", space))),
    ]
    return held + calls([*reading, *ends, *amendments(chance, space), *namings(space)])


async def profile_state(store, space):
    tally = await store.tally(space)
    rows = [row for each in tally for _, row in await store.rows(space, each, date.min, date.max)]
    kept = {each.memory.id: (each.memory, each.document_id) for each in await store.get(rows, "")}
    return tally, kept, await store.owner(space), await store.reading(space)


STORES = {
    "graph": (SqliteGraph, graph_events, graph_state),
    "facts": (SqliteLife, fact_events, fact_state),
    "memories": (SqliteMemories, memory_events, memory_state),
    "profile": (SqliteProfiles, profile_events, profile_state),
}


@pytest.fixture(scope="module", params=STORES)
def subject(request, tmp_path_factory):
    kind, writes, state = STORES[request.param]
    with closing(kind(tmp_path_factory.mktemp("store") / "store.sqlite")) as store:
        yield store, writes, state


# Shrinking a failure would take minutes of writes.
@settings(SEEDED, max_examples=12, phases=[Phase.generate])
@given(story=st.integers(0, 999), data=st.data())
def test_events_may_come_in_any_order_and_any_number_of_times(subject, story, data):
    store, writes, state = subject

    async def after(order):
        made = writes(Random(story), space := uuid4().hex)
        for number in order:
            await made[number](store)
        return plain(await state(store, space), space)

    numbers = range(len(writes(Random(story), "me")))
    repeats = data.draw(st.lists(st.sampled_from(numbers), max_size=10))
    order = data.draw(st.permutations([*numbers, *repeats]))
    assert asyncio.run(after(order)) == asyncio.run(after(numbers))


def plain(value, space):
    """Leave out the space's name, which is all that two runs may differ in."""
    if isinstance(value, dict):
        return {key: plain(each, space) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each, space) for each in value]
    return repr(value).replace(space, "")
