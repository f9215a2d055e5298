"""The contract of `GraphStore`."""

from datetime import UTC, datetime
from itertools import permutations

from buddy_shared.contracts.concepts import ConceptMap
from buddy_shared.contracts.events import (
    AnnotationDeleted,
    AnnotationSaved,
    JournalReplayed,
    ReaderRecovered,
    ReaderStuck,
)
from tests.support.books import book_of, map_of, origin

NOW = datetime(2025, 1, 1, tzinfo=UTC)
OLD_BOOK, NEW_BOOK = book_of("Old.", "Older."), book_of("New.")
OLD_MAP = map_of({"atom": 1, "ion": 2}, [("ion", "atom")])
NEW_MAP = map_of({"cell": 1}, aliases={"cell": ["unit"]})


def signal(kind, name, source):
    fields = {"session_id": "s", "page": 1, "at": NOW, "concept_ids": ["doc:atom"]}
    return kind.following(source, id=name, seq=1, **fields)


def saved(seq, note, source):
    return AnnotationSaved.following(source, seq=seq, id="a", at=NOW, page=1, quote="", note=note)


async def notes(store):
    return [each.note for each in (await store.marks("me", "doc")).annotations]


async def test_what_is_put_can_be_read_in_its_own_space_alone(store):
    await store.put_concepts(origin(), OLD_MAP)
    await store.put_book(origin(), OLD_BOOK)
    assert await store.concept_map("me", "doc") == OLD_MAP
    assert await store.pages("me", "doc", 0, 5) == OLD_BOOK.pages
    assert await store.documents_naming("me", ["ion", "zinc"]) == ["doc"]
    assert await store.outline("other", "doc") is None
    assert await store.documents_naming("other", ["ion"]) == []


async def test_a_delete_and_a_second_add_end_the_same_in_any_order(store):
    for number, order in enumerate(permutations(range(5))):
        old, new = origin(1, space=f"s{number}"), origin(2, space=f"s{number}")
        steps = [
            (store.put_book, old, OLD_BOOK),
            (store.put_concepts, old, OLD_MAP),
            (store.remove, old),
            (store.put_book, new, NEW_BOOK),
            (store.put_concepts, new, NEW_MAP),
        ]
        for step, *arguments in (steps[n] for n in (*order, order[0])):
            await step(*arguments)
        assert await store.pages(old.space, "doc", 1, 9) == NEW_BOOK.pages
        assert await store.concept_map(old.space, "doc") == NEW_MAP
        assert await store.documents_naming(old.space, ["atom"]) == []
        assert await store.documents_naming(old.space, ["unit"]) == ["doc"]


async def test_nothing_late_brings_a_deleted_document_back(store):
    await store.put_reader_event(signal(ReaderStuck, "early", origin()))
    await store.remove(origin())
    await store.put_book(origin(), OLD_BOOK)
    await store.put_concepts(origin(), OLD_MAP)
    await store.put_reader_event(signal(ReaderStuck, "late", origin()))
    await store.put_reader_event(saved(1, "late", origin()))
    assert await store.outline("me", "doc") is None
    assert await store.concept_map("me", "doc") == ConceptMap()
    assert (await store.confusions("me", "doc"), await notes(store)) == ({}, [])


async def test_each_stuck_signal_counts_once_and_outlasts_re_extraction(store):
    for kind, name in [(ReaderStuck, "a"), (ReaderStuck, "a"), (ReaderStuck, "b")]:
        await store.put_reader_event(signal(kind, name, origin()))
    await store.put_reader_event(signal(ReaderRecovered, "c", origin()))
    await store.put_concepts(origin(2), OLD_MAP)
    assert await store.confusions("me", "doc") == {"doc:atom": 2}


async def test_the_latest_word_on_an_annotation_stands(store):
    await store.put_reader_event(saved(2, "second", origin()))
    await store.put_reader_event(saved(1, "first", origin()))
    assert await notes(store) == ["second"]
    await store.put_reader_event(AnnotationDeleted.following(origin(), seq=4, id="a", at=NOW))
    await store.put_reader_event(saved(3, "third", origin()))
    assert await notes(store) == []


async def test_a_replay_drops_what_came_before_it_even_if_that_comes_late(store):
    await store.put_reader_event(signal(ReaderStuck, "before", origin()))
    await store.put_reader_event(saved(6, "told again", origin()))
    await store.forget_reader(JournalReplayed(space="me", seq=5))
    await store.put_reader_event(signal(ReaderStuck, "late", origin()))
    assert (await store.confusions("me", "doc"), await notes(store)) == ({}, ["told again"])
