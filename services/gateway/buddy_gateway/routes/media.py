"""A document's own file, and a lecture's recording."""

from uuid import uuid4

from fastapi import APIRouter, Request, Response, UploadFile

from buddy_gateway.ranges import serve
from buddy_gateway.routes.parameters import InSpace, PathId, Services
from buddy_shared.contracts.base import Model
from buddy_shared.contracts.ingest import HEAD_BYTES, UPLOADS
from buddy_shared.contracts.media import AttachFile, AttachLink, Detach, Locate, Media

router = APIRouter(prefix="/api/documents/{document_id}", tags=["media"])


class Link(Model):
    url: str


@router.head("/file", include_in_schema=False)
@router.get("/file", response_class=Response)
async def get_file(
    request: Request, bus: Services, space: InSpace, document_id: PathId
) -> Response:
    """The file as it was added, as a PDF or as plain text. Takes a `Range` header."""
    file = await bus.ask(Locate(space=space, document_id=document_id, which="original"))
    return await serve(request, bus.blobs, file)


@router.head("/media", include_in_schema=False)
@router.get("/media", response_class=Response)
async def get_media(
    request: Request, bus: Services, space: InSpace, document_id: PathId
) -> Response:
    """The uploaded video or audio. Takes a `Range` header."""
    file = await bus.ask(Locate(space=space, document_id=document_id, which="media"))
    return await serve(request, bus.blobs, file)


@router.put("/media")
async def put_media(bus: Services, space: InSpace, document_id: PathId, file: UploadFile) -> Media:
    """Give a transcript its video or audio, in place of any that it has."""
    head = await file.read(HEAD_BYTES)
    await file.seek(0)
    await bus.blobs.put(blob := UPLOADS + uuid4().hex, file.file)
    return await bus.ask(
        AttachFile(
            space=space,
            document_id=document_id,
            filename=file.filename or "",
            size=await bus.blobs.size(blob),
            head=head,
            upload=blob,
        )
    )


@router.put("/media/link")
async def put_media_link(bus: Services, space: InSpace, document_id: PathId, link: Link) -> Media:
    """Give a transcript the address of its recording. Buddy never fetches it."""
    return await bus.ask(AttachLink(space=space, document_id=document_id, url=link.url))


@router.delete("/media")
async def delete_media(bus: Services, space: InSpace, document_id: PathId) -> Media:
    """Remove the recording or the link, and keep the transcript."""
    return await bus.ask(Detach(space=space, document_id=document_id))
