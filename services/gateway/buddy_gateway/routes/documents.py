"""Documents, their pages and their concepts."""

import asyncio
import hashlib
from typing import Annotated
from uuid import uuid4

from fastapi import APIRouter, Query, UploadFile

from buddy_gateway.routes.parameters import InSpace, PathId, Services
from buddy_shared.contracts import ingest
from buddy_shared.contracts.graph import (
    GetGraph,
    GetOutline,
    GetPage,
    GetPages,
    Graph,
    Outline,
    Pages,
    PageView,
)
from buddy_shared.contracts.ingest import Document, Documents
from buddy_shared.contracts.records import DateOrder

router = APIRouter(prefix="/api", tags=["documents"])


@router.post("/upload", status_code=202)
async def upload(
    bus: Services, space: InSpace, file: UploadFile, dates: DateOrder | None = None
) -> Document:
    """Add a document, captions or a log. The same bytes again give the same document."""
    head = await file.read(ingest.HEAD_BYTES)
    await file.seek(0)
    digest = await asyncio.to_thread(hashlib.file_digest, file.file, "sha256")  # type: ignore[arg-type]
    await file.seek(0)
    await bus.blobs.put(blob := ingest.UPLOADS + uuid4().hex, file.file)
    return await bus.ask(
        ingest.AddDocument(
            space=space,
            filename=file.filename or "",
            sha256=digest.hexdigest(),
            head=head,
            upload=blob,
            dates=dates,
        )
    )


@router.get("/spaces")
async def list_spaces(bus: Services) -> ingest.Spaces:
    """The spaces that hold a document."""
    return await bus.ask(ingest.ListSpaces())


@router.get("/documents")
async def list_documents(bus: Services, space: InSpace) -> Documents:
    return await bus.ask(ingest.ListDocuments(space=space))


@router.get("/documents/{document_id}")
async def get_document(bus: Services, space: InSpace, document_id: PathId) -> Document:
    return await bus.ask(ingest.GetDocument(space=space, document_id=document_id))


@router.delete("/documents/{document_id}", status_code=202)
async def delete_document(bus: Services, space: InSpace, document_id: PathId) -> Document:
    """Delete a document, with its sessions, its notes and all that was derived from it."""
    return await bus.ask(ingest.DeleteDocument(space=space, document_id=document_id))


@router.post("/documents/{document_id}/retry", status_code=202)
async def retry_document(
    bus: Services, space: InSpace, document_id: PathId, dates: DateOrder | None = None
) -> Document:
    """Process a document again if it failed, or if a stage was skipped for a passing reason."""
    return await bus.ask(ingest.RetryDocument(space=space, document_id=document_id, dates=dates))


@router.get("/documents/{document_id}/outline")
async def get_outline(bus: Services, space: InSpace, document_id: PathId) -> Outline:
    return await bus.ask(GetOutline(space=space, document_id=document_id))


@router.get("/documents/{document_id}/pages")
async def get_pages(
    bus: Services,
    space: InSpace,
    document_id: PathId,
    first: int = 1,
    count: Annotated[int, Query(ge=1, le=100)] = 100,
) -> Pages:
    """Pages with their blocks, emphasis and cues. Offsets count code points."""
    return await bus.ask(GetPages(space=space, document_id=document_id, first=first, count=count))


@router.get("/documents/{document_id}/pages/{page}")
async def get_page(bus: Services, space: InSpace, document_id: PathId, page: int) -> PageView:
    return await bus.ask(GetPage(space=space, document_id=document_id, page=page))


@router.get("/documents/{document_id}/graph")
async def get_graph(bus: Services, space: InSpace, document_id: PathId) -> Graph:
    return await bus.ask(GetGraph(space=space, document_id=document_id))


@router.post("/rebuild", status_code=202)
async def rebuild(bus: Services, space: InSpace) -> Documents:
    """Make all that is derived again, from the stored files and the reader's journal."""
    return await bus.ask(ingest.Rebuild(space=space))
