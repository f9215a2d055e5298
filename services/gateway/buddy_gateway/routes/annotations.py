"""Highlights and notes."""

from fastapi import APIRouter

from buddy_gateway.routes.parameters import InSpace, PathId, Services
from buddy_gateway.routes.repeats import Once
from buddy_shared.contracts import chat
from buddy_shared.contracts.base import Model

router = APIRouter(prefix="/api", tags=["annotations"])


class AnnotationChange(Model):
    """What is left out stays as it is."""

    quote: chat.NoteText | None = None
    note: chat.NoteText | None = None


@router.post("/documents/{document_id}/annotations", status_code=201)
async def add_annotation(
    bus: Services, space: InSpace, document_id: PathId, marking: chat.Marking, once: Once
) -> chat.Annotation:
    return await bus.ask(
        chat.AddAnnotation(space=space, once=once, document_id=document_id, marking=marking)
    )


@router.get("/documents/{document_id}/annotations")
async def list_annotations(
    bus: Services, space: InSpace, document_id: PathId, page: int | None = None
) -> chat.Annotations:
    return await bus.ask(chat.ListAnnotations(space=space, document_id=document_id, page=page))


@router.patch("/annotations/{annotation_id}")
async def edit_annotation(
    bus: Services, space: InSpace, annotation_id: PathId, change: AnnotationChange
) -> chat.Annotation:
    return await bus.ask(
        chat.EditAnnotation(space=space, annotation_id=annotation_id, **dict(change))
    )


@router.delete("/annotations/{annotation_id}", status_code=204)
async def delete_annotation(bus: Services, space: InSpace, annotation_id: PathId) -> None:
    await bus.ask(chat.DeleteAnnotation(space=space, annotation_id=annotation_id))
