"""The contract of `MemoryStore`, and the ranking of what it holds."""

from datetime import date

import numpy as np
import pytest

from buddy_retrieve.memory.corpus import Corpus
from buddy_retrieve.memory.query import read_query
from buddy_retrieve.memory.ranking import Evidence, fused
from buddy_retrieve.store.memory_port import Kept, Mark
from buddy_shared.contracts.events import MemoryAmended, SpaceForgotten
from buddy_shared.contracts.records import Study, as_memories
from tests.retrieve.writes import embedded, study


async def ranked(store, held, question, **options):
    await store.hold("me", "log", 1, held, imported=True)
    corpus = Corpus()
    corpus.take(await store.changes("me", "m", Mark()))
    query = read_query(question, corpus.speakers, date(2026, 1, 1), None)
    scores = fused(corpus, query, Evidence(None, {}, query.people), **options)
    return [held.memories[row].record.text for row in np.argsort(-scores)]


@pytest.mark.parametrize("fusion", ["score", "rank"])
async def test_the_named_speakers_reply_is_found_by_the_question_before_it(store, fusion):
    lines = (
        "Ana: Hello.",
        "Ben: Hello.",
        "Ana: What instrument is that?",
        "Ben: An oboe.",
        "Ana: Oh.",
    )
    held = study(*(("2024-01-01", each) for each in lines), session="1")
    assert (await ranked(store, held, "Which instrument has Ben?", fusion=fusion))[0] == lines[3]


async def test_a_month_with_no_year_is_found_in_any_year(store):
    held = study(
        ("2022-03-10", "Swam far."), ("2022-08-10", "Swam, swam."), ("2025-11-01", "Swam.")
    )
    assert (await ranked(store, held, "When I swam in March"))[0] == "Swam far."


async def test_only_what_is_new_is_embedded_and_a_follower_gets_only_the_changes(store):
    first, both = study(("2024-01-01", "one")), study(("2024-01-01", "one"), ("2024-01-02", "two"))
    await store.hold("me", "a", 1, first, imported=True)
    await store.put_vectors(embedded(await store.unembedded("me", "m", holder="a")))
    mark = (await store.changes("me", "m", Mark())).mark
    await store.hold("me", "b", 1, both, imported=True)
    assert list((await store.unembedded("me", "m", holder="b")).values()) == ["two"]
    assert len(await store.unembedded("me", "another", holder="b")) == 2
    changes = await store.changes("me", "m", mark)
    assert ([key.own for key in changes.keys], changes.vectors) == (["two"], [])


async def test_forgotten_words_leave_the_store_and_a_late_vector_of_them_is_refused(
    store, adapter, tmp_path
):
    held = study(("2024-01-01", "Zanzibar was hot. Then home."))
    await store.hold("me", "a", 1, held, imported=True)
    late = embedded(await store.unembedded("me", "m", holder="a"))
    await store.amend(MemoryAmended(space="me", target=f"{held.memories[0].id}-0-17", text=None))
    await store.hold("me", "a", 2, held, imported=True)
    await store.put_vectors(late)
    assert await store.unembedded("me", "m", holder="a") == {held.memories[0].id: "Then home."}
    assert "anzibar" not in repr(await store.get("me", [held.memories[0].id]))
    # Qdrant frees what was deleted in its own time.
    if adapter == "embedded":
        assert not any(b"anzibar" in file.read_bytes() for file in tmp_path.iterdir())


async def test_a_memory_stays_while_any_holds_it_and_a_late_version_is_ignored(store):
    held = study(("2024-01-01", 'a \0 "quoted" \'; -- 🐝 ' * 500))
    (memory,) = held.memories
    await store.hold("me", "import", 1, held, imported=True)
    await store.hold("me", "note", 1, held, imported=False)
    assert await store.get("me", [memory.id]) == {memory.id: Kept(memory, [], "import")}
    await store.hold("me", "import", 2, study(), imported=True)
    assert await store.get("me", [memory.id]) == {memory.id: Kept(memory, [], "")}
    await store.hold("me", "note", 2, study(), imported=False)
    await store.hold("me", "import", 1, held, imported=True)
    assert await store.get("me", [memory.id]) == {}


async def test_only_a_journal_that_lacks_a_models_vectors_is_behind(store):
    await store.hold("me", "note", 1, study(("2024-01-01", "one")), imported=False)
    await store.hold("you", "import", 1, study(("2024-01-01", "two")), imported=True)
    assert await store.unembedded_spaces("m") == ["me"]
    await store.put_vectors(embedded(await store.unembedded("me", "m")))
    assert [await store.unembedded_spaces(model) for model in "mn"] == [[], ["me"]]


@pytest.mark.parametrize("order", ["abcd", "cbad", "bdca", "dcab"])
async def test_a_forgotten_space_keeps_only_later_amendments(store, order):
    held = study(("2024-01-01", "Welcome again."), ("2024-01-02", "Forgotten again."))
    back, gone = (each.id for each in held.memories)
    steps = {
        "a": lambda: store.amend(MemoryAmended(space="me", seq=1, target=back, text=None)),
        "b": lambda: store.amend(MemoryAmended(space="me", seq=2, target=gone, text=None)),
        "c": lambda: store.drop_amendments(SpaceForgotten(space="me", seq=3)),
        "d": lambda: store.amend(MemoryAmended(space="me", seq=4, target=gone, text=None)),
    }
    for step in order:
        await steps[step]()
    await store.hold("me", "a", 1, held, imported=True)
    assert list(await store.get("me", [back, gone])) == [back]


@pytest.mark.parametrize("order", ["ab", "ba"])
async def test_what_only_a_deleted_export_said_of_a_shared_record_goes_with_it(store, order):
    (memory,) = study(("2024-01-01", "Lunch with Ana.")).memories

    async def tags():
        return (await store.get("me", [memory.id]))[memory.id].memory.record.tags

    for holder in order:
        tagged = as_memories([memory.record.model_copy(update={"tags": [holder]})])
        await store.hold("me", holder, 1, Study(memories=tagged, facts=[]), imported=True)
    assert await tags() == ["b"]
    await store.hold("me", "b", 2, study(), imported=True)
    assert await tags() == ["a"]
