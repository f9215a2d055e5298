"""The contract of `Journal`."""

import asyncio
import random

import pytest

from buddy_chat.records import AnnotationRecord, MessageRecord
from buddy_shared.contracts.events import AnnotationDeleted
from buddy_shared.errors import NotFoundError
from tests.chat.journals import RECEIPT, drained, named, note, notes, numbering
from tests.support.books import origin

ODD = 'a\x00b "q" \\n \' :*{x} 😀 熵\r\n\u2028'


@pytest.fixture
def store(replicas):
    return replicas[0]


async def test_records_come_by_time_then_in_the_order_first_saved(store):
    await store.commit([first := note("b", 2), note("c", 2), note("a", 1)])
    await store.commit([first.with_(note="B")])
    assert await notes(store) == ["a", "B", "c"]
    assert await notes(store, last=2) == ["B", "c"]


async def test_a_search_keeps_to_its_kind_space_document_and_session(store):
    await store.commit([a := note("a"), note("b", document_id="x"), note("c", session_id="s")])
    assert await notes(store, document_id="doc") == ["a", "c"]
    assert await notes(store, session_id="s") == ["c"]
    assert await notes(store, "other") == []
    assert await store.get(AnnotationRecord, "other", a.id) is None
    assert await store.find(MessageRecord, "me") == []


async def test_a_removal_and_its_event_are_saved_together(store):
    await store.commit([record := note("a")])
    event = AnnotationDeleted.following(origin(), id=record.id, at=record.at)
    await store.commit(remove=[record], events=[event])
    (letter,) = await store.outbox.next_letters()
    assert (await notes(store), letter.subject) == ([], "event.annotation.deleted.v1")


async def test_a_forgotten_generation_takes_no_more_records_and_the_next_does(store):
    await store.commit([note("old"), note("new", generation=2), note("kept", document_id="x")])
    await store.forget("me", "doc", 1)
    with pytest.raises(NotFoundError):
        await store.commit([note("with it", generation=2), note("late")], events=[named("a")])
    assert await notes(store) == ["new", "kept"]
    assert await store.commit(events=[named("b")]) == 1


async def test_a_sealed_generation_keeps_its_records_and_takes_no_new_one(store):
    await store.commit([old := note("old")])
    await store.seal("me", "doc", 1)
    await store.commit([old.with_(note="scrubbed")])
    with pytest.raises(NotFoundError):
        await store.commit([note("late")])
    assert await notes(store) == ["scrubbed"]


async def test_a_record_dated_in_the_future_counts_from_when_it_was_saved(store):
    await store.commit([early := note("wrong clock", year=2999)])
    await store.commit([note("later", year=2998)])
    await store.commit([early])
    assert await notes(store) == ["wrong clock", "later"]


async def test_a_space_is_listed_while_it_has_a_record(store):
    await store.commit([a := note("a"), a, note("b", space="other"), note("c", space="third")])
    await store.commit(remove=[a, a])
    await store.forget("third", "doc", 1)
    assert await store.spaces() == ["other"]


async def test_any_text_stays_data(store):
    record = note(ODD * 50_000, id=ODD, document_id=ODD, session_id=ODD)
    await store.commit([record], events=[named(ODD)])
    assert await store.get(AnnotationRecord, "me", ODD) == record
    assert await store.find(AnnotationRecord, "me", document_id=ODD, session_id=ODD) == [record]
    assert await numbering(store) == [("me", 1, ODD)]


async def test_racing_commits_number_each_space_without_gap_or_repeat(replicas):
    told = [named(str(n), "ab"[n % 3 == 0]) for n in range(60)]
    seqs = await asyncio.gather(*(replicas[n % 2].commit(events=[e]) for n, e in enumerate(told)))
    found = await numbering(replicas[0])
    assert set(found) == {(e.space, seq, *e.names) for e, seq in zip(told, seqs, strict=True)}
    assert [seq for space, seq, _ in found if space == "a"] == list(range(1, 41))


async def test_letters_that_both_replicas_sent_take_no_other_with_them(replicas):
    one, other = replicas
    await one.commit(events=[named("a")])
    letters = await other.outbox.next_letters()
    await one.commit(events=[named("b")])
    for each in replicas:
        await each.outbox.mark_sent(letters, RECEIPT)
    assert await one.outbox.receipt() == RECEIPT
    assert await numbering(one) == [("me", 2, "b")]


async def test_racing_revisions_lose_none(replicas):
    await replicas[0].commit([note("", id="tally")])

    async def add(store):
        async with store.revising("me"):
            record = await store.get(AnnotationRecord, "me", "tally")
            await store.commit([record.with_(note=record.note + "x")])

    await asyncio.gather(*map(add, replicas * 15))
    assert await notes(replicas[1]) == ["x" * 30]


async def test_a_revision_shuts_out_no_other_part_or_space_and_ends_with_a_fault(replicas):
    one, other = replicas
    with pytest.raises(ZeroDivisionError):
        async with one.revising("me", "part"), other.revising("me"), other.revising("you", "part"):
            raise ZeroDivisionError
    async with other.revising("me", "part"):
        assert await other.commit(events=[named("a")]) == 1


@pytest.mark.servers
async def test_the_same_shuffled_and_repeated_writes_give_the_same_answers(journal, on_redis):
    rng, pair = random.Random(0), [await on_redis(), await on_redis()]
    spaces, documents, sessions = ["me", "you"], ["", "a", "b"], ["", "s", "t"]

    def some():
        return [
            note(
                str(rng.random()),
                rng.randint(1, 4),
                id=str(rng.randrange(30)),
                space=rng.choice(spaces),
                document_id=rng.choice(documents),
                generation=rng.randint(1, 6),
                session_id=rng.choice(sessions),
            )
            for _ in range(rng.randrange(4))
        ]

    async def alike(method, *given, **options):
        async def outcome(store):
            try:
                return await getattr(store, method)(*given, **options)
            except NotFoundError as error:
                return str(error)

        assert await outcome(rng.choice(pair)) == await outcome(journal)

    for _ in range(150):
        space, save, remove = rng.choice(spaces), some(), some()[:1]
        for _ in range(rng.randint(1, 2)):
            await alike("commit", save, remove=remove, events=[each.event() for each in save])
        if rng.random() < 0.05:
            end = rng.choice(["seal", "forget"])
            await alike(end, space, rng.choice(documents), rng.randint(1, 4))
        await alike("get", AnnotationRecord, space, str(rng.randrange(30)))
        await alike(
            "find",
            AnnotationRecord,
            space,
            document_id=rng.choice([None, *documents]),
            session_id=rng.choice([None, None, *sessions]),
            last=rng.choice([None, None, 0, 1, 3, 99]),
        )
    assert sorted(await pair[0].spaces()) == sorted(await journal.spaces())
    assert await drained(pair[0]) == await drained(journal) != []
