from contextlib import closing

import numpy as np

from buddy_retrieve.store.edge import EdgeIndex
from buddy_retrieve.store.port import Embedded
from buddy_shared.contracts.events import DocumentEvent
from buddy_shared.text.passages import passages
from tests.support.books import book_of


async def test_a_shard_does_not_grow_as_a_book_is_rebuilt_and_the_others_stay_as_they_were(
    tmp_path,
):
    async def add(name, generation, pages):
        found = passages(name, book_of(*(f"The {name} has page {n}." for n in range(pages))))
        vectors = np.random.default_rng(1).random((len(found), 384), dtype="f4")
        origin = DocumentEvent(space="me", document_id=name, generation=generation)
        await index.add(origin, found, Embedded("model", vectors))

    async def results():
        by_meaning = await index.by_vector("me", np.ones(384, dtype="f4"), 5, "leaflet", "model")
        by_keyword = await index.by_keyword("me", "leaflet", 10, None)
        return sorted((each.id, each.score) for each in by_keyword), by_meaning

    sizes, found = [], []
    with closing(EdgeIndex(tmp_path)) as index:
        await add("leaflet", 1, 5)
        for generation in range(1, 5):
            await add("tome", generation, 1000)
            sizes.append(sum(f.stat().st_blocks for f in tmp_path.glob("shards/me/segments/**/*")))
            found.append(await results())
    assert sizes[3] < 1.1 * sizes[1]
    assert all(found[0])
    assert found == [found[0]] * 4
