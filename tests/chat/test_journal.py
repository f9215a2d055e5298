"""The contract of `Journal`."""

from datetime import UTC, datetime

import pytest

from buddy_chat.records import AnnotationRecord, MessageRecord
from buddy_shared.contracts.events import AnnotationDeleted
from buddy_shared.errors import NotFoundError
from tests.support.books import origin


def note(text, day=1, **place):
    at = datetime(2025, 1, day, tzinfo=UTC)
    place = {"space": "me", "document_id": "doc", "generation": 1} | place
    return AnnotationRecord(at=at, updated_at=at, page=1, quote="", note=text, **place)


async def notes(journal, space="me", **filters):
    return [each.note for each in await journal.find(AnnotationRecord, space, **filters)]


async def test_records_come_by_time_then_in_the_order_first_saved(journal):
    await journal.commit([first := note("b", 2), note("c", 2), note("a", 1)])
    await journal.commit([first.with_(note="B")])
    assert await notes(journal) == ["a", "B", "c"]
    assert await notes(journal, last=2) == ["B", "c"]


async def test_a_search_keeps_to_its_kind_space_document_and_session(journal):
    await journal.commit([a := note("a"), note("b", document_id="x"), note("c", session_id="s")])
    assert await notes(journal, document_id="doc") == ["a", "c"]
    assert await notes(journal, session_id="s") == ["c"]
    assert await notes(journal, "other") == []
    assert await journal.get(AnnotationRecord, "other", a.id) is None
    assert await journal.find(MessageRecord, "me") == []


async def test_a_removal_and_its_event_are_saved_together(journal):
    await journal.commit([record := note("a")])
    event = AnnotationDeleted.following(origin(), id=record.id, at=record.at)
    await journal.commit(remove=[record], events=[event])
    (letter,) = await journal.outbox.next_letters()
    assert (await notes(journal), letter.subject) == ([], "event.annotation.deleted.v1")


async def test_a_forgotten_generation_takes_no_more_records_and_the_next_does(journal):
    await journal.commit([note("old"), note("new", generation=2), note("kept", document_id="x")])
    await journal.forget("me", "doc", 1)
    with pytest.raises(NotFoundError):
        await journal.commit([note("with it", generation=2), note("late")])
    assert await notes(journal) == ["new", "kept"]
