"""What ingest consumes and answers."""

from collections.abc import Awaitable, Callable

from buddy_ingest.attachments import Attachments
from buddy_ingest.enrichment import Enrichment
from buddy_ingest.library import Library
from buddy_ingest.parser import Parser
from buddy_ingest.spaces.letters import discard_letters
from buddy_ingest.upkeep.holdups import Holdups
from buddy_shared.bus.client import Bus
from buddy_shared.contracts.events import DocumentAdded, DocumentDeleted, StageFailed, StageFinished
from buddy_shared.contracts.ingest import (
    Accept,
    AddDocument,
    DeleteDocument,
    Document,
    Documents,
    Enrich,
    GetAccepted,
    GetDocument,
    ListDocuments,
    ListSpaces,
    Rebuild,
    ReopenStage,
    RetryDocument,
)
from buddy_shared.contracts.media import AttachFile, AttachLink, Detach, Locate

# With two at once, a file that hangs the parser does not hold up the next.
PARSES_AT_ONCE = 2


def register(
    bus: Bus,
    library: Library,
    parser: Parser,
    enrichment: Enrichment,
    attachments: Attachments,
    holdups: Holdups,
    sweep: Callable[[], Awaitable[None]],
) -> None:
    async def list_documents(request: ListDocuments) -> Documents:
        return Documents(
            documents=[holdups.told(each) for each in library.documents(request.space)]
        )

    async def get_document(request: GetDocument) -> Document:
        return holdups.told(library.document(request.space, request.document_id))

    # A stage that ends after its document did may have left a blob behind.
    async def stage_finished(event: StageFinished) -> None:
        if not await library.update(event, lambda entry: entry.advanced(event)):
            await sweep()
        await enrichment.start_if_due(event)

    async def stage_failed(event: StageFailed) -> None:
        failure = (event.stage, event.reason, event.dead_letter)
        if not await library.update(event, lambda entry: entry.failed(*failure)):
            await sweep()
            if event.dead_letter and event.document_id:
                await discard_letters(bus.given_up, library, event)

    async def document_deleted(event: DocumentDeleted) -> None:
        if event.source:
            await bus.blobs.delete(event.source)
        await sweep()
        await discard_letters(bus.given_up, library, event)

    bus.answer(AddDocument, library.add)
    bus.answer(ListDocuments, list_documents)
    bus.answer(GetDocument, get_document)
    bus.answer(DeleteDocument, lambda request: library.delete(request.space, request.document_id))
    bus.answer(RetryDocument, library.retry)
    bus.answer(ReopenStage, library.reopen)
    bus.answer(ListSpaces, library.spaces)
    bus.answer(Rebuild, library.rebuild)
    bus.answer(AttachFile, attachments.attach_file)
    bus.answer(AttachLink, attachments.attach_link)
    bus.answer(Detach, attachments.detach)
    bus.answer(Locate, attachments.locate)
    bus.answer(Enrich, enrichment.again)
    bus.answer(Accept, enrichment.accept)
    bus.answer(GetAccepted, enrichment.accepted)
    bus.consume(DocumentAdded, parser.parse, stage="parse", at_once=PARSES_AT_ONCE)
    bus.consume(StageFinished, stage_finished)
    bus.consume(StageFailed, stage_failed)
    bus.consume(DocumentDeleted, document_deleted)
