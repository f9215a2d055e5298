"""Highlights and notes."""

from datetime import UTC, datetime

from buddy_chat.availability import require_page
from buddy_chat.records import AnnotationRecord
from buddy_chat.repeats import id_for
from buddy_chat.scribe import Scribe
from buddy_chat.store.port import Journal
from buddy_shared.contracts.base import Done
from buddy_shared.contracts.chat import (
    AddAnnotation,
    Annotation,
    Annotations,
    DeleteAnnotation,
    EditAnnotation,
    ListAnnotations,
)
from buddy_shared.contracts.events import AnnotationDeleted
from buddy_shared.contracts.ingest import GetDocument
from buddy_shared.errors import InvalidError, NotFoundError
from buddy_shared.peers import Peers


class Notebook:
    def __init__(self, journal: Journal, peers: Peers, scribe: Scribe) -> None:
        self._scribe = scribe
        self._journal = journal
        self._peers = peers

    async def add(self, request: AddAnnotation) -> Annotation:
        name = id_for(request)
        async with self._journal.revising(request.space, f"note {name}"):
            known = await self._journal.get(AnnotationRecord, request.space, name)
            return _view(known) if known else await self._add(request, name)

    async def _add(self, request: AddAnnotation, name: str) -> Annotation:
        document = await self._peers.ask(
            GetDocument(space=request.space, document_id=request.document_id)
        )
        require_page(document, request.marking.page)
        now = datetime.now(UTC)
        return await self._save(
            AnnotationRecord(
                **dict(request.marking),
                id=name,
                space=request.space,
                document_id=document.id,
                generation=document.generation,
                title=document.title,
                at=now,
                updated_at=now,
            )
        )

    async def edit(self, request: EditAnnotation) -> Annotation:
        changes = request.model_dump(include={"quote", "note"}, exclude_none=True)
        async with self._journal.revising(request.space):
            record = await self._load(request.space, request.annotation_id)
            return await self._save(record.with_(updated_at=datetime.now(UTC), **changes))

    async def delete(self, request: DeleteAnnotation) -> Done:
        async with self._journal.revising(request.space):
            record = await self._load(request.space, request.annotation_id)
            await self._scribe.mark(remove=[record], event=AnnotationDeleted(**dict(record)))
        return Done()

    async def find(self, request: ListAnnotations) -> Annotations:
        records = await self._journal.find(
            AnnotationRecord, request.space, document_id=request.document_id
        )
        if not records:
            # No notes and no such document are different answers.
            await self._peers.ask(GetDocument(space=request.space, document_id=request.document_id))
        wanted = [record for record in records if request.page in (None, record.page)]
        return Annotations(annotations=[_view(r) for r in sorted(wanted, key=lambda r: r.page)])

    async def _load(self, space: str, annotation_id: str) -> AnnotationRecord:
        if record := await self._journal.get(AnnotationRecord, space, annotation_id):
            return record
        raise NotFoundError(f"The space {space!r} has no highlight or note {annotation_id!r}.")

    async def _save(self, record: AnnotationRecord) -> Annotation:
        if not (record.quote.strip() or record.note.strip()):
            raise InvalidError("There is nothing to keep. Give a quote, a note, or both.")
        await self._scribe.mark(save=[record], event=record.event())
        return _view(record)


def _view(record: AnnotationRecord) -> Annotation:
    return Annotation(**dict(record), created_at=record.at)
