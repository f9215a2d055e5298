from contextlib import closing

import pytest

from buddy_mindmap.store.sqlite import SqliteMaps
from buddy_shared.contracts.mindmap import MindMap, Node
from tests.support.books import origin


@pytest.fixture
def store(tmp_path):
    with closing(SqliteMaps(tmp_path / "maps.sqlite")) as opened:
        yield opened


def titled(title, method="rules"):
    root = Node(id="n0", label=title, depth=0, source_refs=[])
    return MindMap(method=method, language="en", nodes=[root], edges=[])


async def titles(store, space="me"):
    maps = (await store.get(space, "doc")).maps
    return {method: found.nodes[0].label for method, found in maps.items()}


async def test_a_late_map_does_not_replace_a_newer_one(store):
    await store.put(origin(2), titled("second", "llm"), 2)
    await store.put(origin(2), titled("first", "llm"), 1)
    await store.put(origin(2), titled("new"))
    await store.put(origin(1), titled("old"))
    assert await titles(store) == {"llm": "second", "rules": "new"}
    assert await titles(store, "other") == {}


async def test_a_delete_ends_its_generation_but_not_the_next(store):
    await store.put(origin(1), titled("old"))
    await store.remove(origin(1))
    await store.put(origin(1), titled("late"))
    assert await titles(store) == {}
    await store.put(origin(2), titled("again"))
    await store.remove(origin(1))
    assert await titles(store) == {"rules": "again"}


async def test_a_deleted_maps_words_leave_the_files(store, tmp_path):
    def on_disk():
        return any(b"zanzibar" in file.read_bytes() for file in tmp_path.iterdir())

    await store.put(origin(), titled("zanzibar"))
    assert on_disk()
    await store.remove(origin())
    assert not on_disk()


async def test_remarks_end_with_their_generation(store):
    await store.remark(origin(1), ["The model was down."])
    await store.put(origin(1), titled("map"))
    assert (await store.get("me", "doc")).remarks == ["The model was down."]
    await store.put(origin(2), titled("map"))
    assert (await store.get("me", "doc")).remarks is None
