"""Gone means gone: a deleted document takes its records with it, and its words from all others."""

from buddy_chat.answers.composing import quoted
from buddy_chat.records import KINDS, MEMORABLE, MessageRecord, PrimerRecord, Record, WrittenRecord
from buddy_chat.scribe import in_parts, unnoted
from buddy_chat.store.port import Journal
from buddy_shared.contracts.events import (
    DocumentDeleted,
    JournalReplayed,
    OwnerNamed,
    SpaceForgotten,
)
from buddy_shared.contracts.ingest import ListDocuments
from buddy_shared.contracts.refs import Citation
from buddy_shared.contracts.spaces import ClearJournal, Count
from buddy_shared.peers import Peers

QUOTES_REMOVED = "This answer quoted a document that has since been deleted."
MEMORY_REMOVED = "This answer quoted something that has since been forgotten."


async def forget(journal: Journal, peers: Peers, event: DocumentDeleted) -> None:
    async with journal.revising(event.space):
        await remove_records(journal, event.space, event.document_id, event.generation)
        # Quotes have no generation, and those of a document that is back may be new or imported.
        library = await peers.ask(ListDocuments(space=event.space))
        if all(each.id != event.document_id for each in library.documents):
            await remove_quotes(journal, event.space, event.document_id)


async def clear(journal: Journal, request: ClearJournal) -> Count:
    """Each record goes with the event that takes it back, so this can be cut short and repeated."""
    space, count = request.space, 0
    async with journal.revising(space):
        for kind in KINDS:
            for records in in_parts(await journal.find(kind, space)):
                await journal.commit(remove=records, events=unnoted(records))
                count += len(records)
        afresh = [OwnerNamed(space=space, names=[]), JournalReplayed(space=space)]
        await journal.commit(events=[*afresh, SpaceForgotten(space=space)])
    return Count(count=count)


async def remove_records(journal: Journal, space: str, document_id: str, generation: int) -> None:
    """Call this while revising the space."""
    # Sealed first, or a note that came meanwhile would be removed and stay in the memory.
    await journal.seal(space, document_id, generation)
    remembered = [
        record
        for kind in MEMORABLE
        for record in await journal.find(kind, space, document_id=document_id)
        if record.generation <= generation
    ]
    await journal.commit(events=unnoted(remembered))
    await journal.forget(space, document_id, generation)


async def remove_quotes(journal: Journal, space: str, document_id: str) -> None:
    """Call this while revising the space."""
    scrubbed = []
    for record in await journal.find(MessageRecord, space):
        citations = record.message.citations
        if any(each.ref.document_id == document_id for each in citations):
            pages = [each for each in citations if isinstance(each, Citation)]
            kept = [each for each in pages if each.ref.document_id != document_id]
            changes = {"text": quoted(kept) or QUOTES_REMOVED, "citations": kept}
            scrubbed.append(record.with_(message=record.message.model_copy(update=changes)))
    lessons: list[tuple[Record, list[Citation]]] = [
        *((each, each.primer.citations) for each in await journal.find(PrimerRecord, space)),
        *((each, each.citations) for each in await journal.find(WrittenRecord, space)),
    ]
    borrowing = [
        record
        for record, citations in lessons
        if any(each.ref.document_id == document_id for each in citations)
    ]
    await journal.commit(scrubbed, remove=borrowing)


async def remove_answers(journal: Journal, space: str, memory_id: str) -> None:
    """Call this while revising the space."""
    blank = {"text": MEMORY_REMOVED, "citations": []}
    scrubbed = [
        record.with_(message=record.message.model_copy(update=blank))
        for record in await journal.find(MessageRecord, space)
        if any(
            c.ref.type == "record" and c.ref.memory_id == memory_id
            for c in record.message.citations
        )
    ]
    await journal.commit(scrubbed)
