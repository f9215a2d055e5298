"""The contract of `LifeStore`."""

from itertools import permutations

import pytest

from buddy_graph.life.timeline import in_order
from buddy_graph.store.life_port import Said
from buddy_shared.contracts.events import MemoryAmended, OwnerNamed, SpaceForgotten
from buddy_shared.contracts.memory import OWNER_HOLDER
from tests.graph.happenings import AWKWARD, does, said


@pytest.fixture
def store(stores):
    return stores[1]


def amended(space, seq, target, text):
    return MemoryAmended(space=space, seq=seq, target=target, text=text)


async def test_events_in_any_order_and_twice_leave_the_same_facts(store, space):
    steps = [
        lambda space: store.hold(space, "a", 2, [said(1, "old"), said(2, "forgotten")]),
        lambda space: store.hold(space, "b", 2, [said(3, "deleted"), said(1, "old")]),
        lambda space: store.hold(space, "b", 3, []),
        lambda space: store.amend(amended(space, 1, "m1-0-9", "new")),
        lambda space: store.amend(amended(space, 2, "m2-2-7", None)),
    ]
    for number, order in enumerate(list(permutations(steps))[::29]):
        for step in (*order, *order[::-1]):
            await step(f"{space}-{number}")
        assert [fact.text for fact in in_order(await store.said(f"{space}-{number}"))] == ["new"]


async def test_a_holder_has_its_version_and_its_facts_in_its_own_space_alone(store, space):
    statement, before = said(1, AWKWARD, ties=does(AWKWARD * 999)), await store.revision(space)
    await store.hold(space, "a", 4, [statement])
    await store.hold(space, "a", 3, [said(2, "late")])
    assert (await store.version(space, "a"), await store.held_by(space, "a")) == (4, ["m1-0-9"])
    assert await store.said(space) == Said([statement], {}, [])
    assert await store.revision(space) != before
    assert await store.said(f"{space}-other") == Said([], {}, [])
    assert await store.version(f"{space}-other", "a") == 0


async def test_a_forgotten_memory_takes_its_corrections_with_it_for_good(store, space):
    await store.hold(space, "a", 1, [said(1, "secret")])
    for event in [(1, "m1-0-9", "corrected"), (2, "m1", None), (3, "m1-0-9", "late")]:
        await store.amend(amended(space, *event))
    await store.hold(space, "a", 2, [said(1, "secret")])
    assert await store.said(space) == Said([], {"m1": None}, [])
    assert await store.version(space, "m1-0-9") == 3


async def test_the_owners_latest_names_stand(store, space):
    await store.name_owner(OwnerNamed(space=space, seq=2, names=["Ana", AWKWARD]))
    await store.name_owner(OwnerNamed(space=space, seq=1, names=["Bo"]))
    assert (await store.said(space)).owner == ["Ana", AWKWARD]
    await store.name_owner(OwnerNamed(space=space, seq=3, names=[]))
    assert ((await store.said(space)).owner, await store.version(space, OWNER_HOLDER)) == ([], 3)


async def test_a_forgotten_space_keeps_only_later_amendments_in_any_order(store, space):
    steps = [
        lambda space: store.amend(amended(space, 1, "m1-0-9", "old words")),
        lambda space: store.amend(amended(space, 2, "m2", None)),
        lambda space: store.drop_amendments(SpaceForgotten(space=space, seq=3)),
        lambda space: store.amend(amended(space, 4, "m2", None)),
    ]
    for number, order in enumerate(list(permutations(steps))[::3]):
        for step in order:
            await step(f"{space}-{number}")
        assert (await store.said(f"{space}-{number}")).amendments == {"m2": None}
