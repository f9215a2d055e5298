"""Gone means gone: a deleted document takes its records with it, and its words from all others."""

from collections.abc import Collection

from buddy_chat.answers.composing import quoted
from buddy_chat.records import (
    KINDS,
    MEMORABLE,
    AmendmentRecord,
    LoggedRecord,
    MessageRecord,
    PrimerRecord,
    Record,
    WrittenRecord,
)
from buddy_chat.scribe import in_parts, unnoted
from buddy_chat.store.port import Journal
from buddy_shared.amendments import memory_id_of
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


class Unsaying:
    """What forgetting some facts and memories, by their ids, takes from the journal.

    The answers that quoted them go, and with a whole memory, its facts' corrections and the
    message or record that it was. A note stays in its book.
    """

    def __init__(self, targets: Collection[str]) -> None:
        self._touched = {memory_id_of(each) for each in targets}
        self._whole = self._touched.intersection(targets)

    async def apply(self, journal: Journal, space: str) -> None:
        """Call this while revising the space."""
        kinds = (MessageRecord, LoggedRecord, AmendmentRecord) if self._touched else ()
        fates = [(r, self.left_of(r)) for kind in kinds for r in await journal.find(kind, space)]
        await journal.commit(
            [left for record, left in fates if left and left is not record],
            remove=[record for record, left in fates if not left],
        )

    def left_of(self, record: Record) -> Record | None:
        if self._whole and self._source_of(record) in self._whole:
            return None
        if isinstance(record, MessageRecord) and any(
            each.ref.type == "record" and each.ref.memory_id in self._touched
            for each in record.message.citations
        ):
            blank = {"text": MEMORY_REMOVED, "citations": []}
            return record.with_(message=record.message.model_copy(update=blank))
        return record

    @staticmethod
    def _source_of(record: Record) -> str | None:
        """Give the id of the memory whose words a record has."""
        if isinstance(record, AmendmentRecord):
            return memory_id_of(record.id) if record.text else None
        memory = record.memory() if isinstance(record, MessageRecord | LoggedRecord) else None
        return memory.id if memory else None
