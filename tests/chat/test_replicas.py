"""Chat's own read-modify-writes, raced from two replicas."""

import asyncio
from datetime import UTC, datetime

from buddy_chat.forgetting import QUOTES_REMOVED, forget
from buddy_chat.records import MessageRecord, Record
from buddy_chat.writing.ahead import Ahead
from buddy_shared.contracts.chat import Message
from buddy_shared.contracts.events import DocumentDeleted
from buddy_shared.contracts.refs import Citation, Ref
from buddy_shared.llm.server import Reply
from tests.chat.journals import Library
from tests.support.books import origin
from tests.support.waiting import eventually

AT = datetime(2025, 1, 1, tzinfo=UTC)


async def test_two_documents_deleted_at_once_both_leave_the_answer_that_quoted_them(replicas):
    citations = [
        Citation(ref=Ref.to(name, "pdf", name, 1, "1"), quote=f"From {name}.") for name in "ab"
    ]
    message = Message(role="assistant", text="From a. From b.", at=AT, citations=citations)
    await replicas[0].commit([MessageRecord(space="me", at=AT, message=message)])
    deleted = [DocumentDeleted.following(origin(document_id=name)) for name in "ab"]
    await asyncio.gather(*map(forget, replicas, [Library()] * 2, deleted))
    (left,) = await replicas[0].find(MessageRecord, "me")
    assert (left.message.text, left.message.citations) == (QUOTES_REMOVED, [])


async def test_a_summary_that_both_replicas_want_is_written_once(replicas):
    facts, calls = "You read five pages about entropy.", []

    class Model:
        async def complete(self, prompt, _):
            calls.append(prompt)
            await asyncio.sleep(0.1)
            return Reply(text=facts, cut_short=False)

    session, aheads = Record(space="me", at=AT), [Ahead(each, Model()) for each in replicas]
    await asyncio.gather(*(each.summary(session, facts, wait=True) for each in aheads))
    assert await eventually(lambda: aheads[1].summary(session, facts, wait=False)) == facts
    assert len(calls) == 1
