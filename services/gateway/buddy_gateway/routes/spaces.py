"""A whole space: its archive, and its end."""

import asyncio
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Query, Request, UploadFile
from fastapi.responses import StreamingResponse

from buddy_gateway.archive.exporting import gather, zipped
from buddy_gateway.archive.importing import restore
from buddy_gateway.archive.reading import Archive
from buddy_gateway.routes.parameters import InSpace, Services
from buddy_shared.contracts.base import Space
from buddy_shared.contracts.spaces import ClearJournal, DeleteDocuments, Forgotten, Imported
from buddy_shared.settings import Settings

router = APIRouter(prefix="/api", tags=["spaces"])

ZIP = "application/zip"


@router.get("/export", response_class=StreamingResponse, responses={200: {"content": {ZIP: {}}}})
async def export_space(bus: Services, space: InSpace) -> StreamingResponse:
    """All that the space holds and that cannot be made again, as one ZIP file."""
    name = f"buddy-{space}-{datetime.now(UTC).astimezone().date()}.zip"
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return StreamingResponse(zipped(bus, await gather(bus, space)), 200, headers, ZIP)


@router.post("/import", status_code=202)
async def import_space(
    request: Request, bus: Services, space: InSpace, file: UploadFile
) -> Imported:
    """Add what the space lacks of an archive. What it has already stays as it is."""
    settings: Settings = request.app.state.settings
    archive = await asyncio.to_thread(
        Archive, file.file, member_mb=settings.max_upload_mb, total_mb=settings.max_archive_mb
    )
    return await restore(bus, archive, space, settings)


@router.delete("/space", status_code=202)
async def forget_space(
    bus: Services, space: Annotated[Space, Query(description="Here it has no default.")]
) -> Forgotten:
    """Delete every document, note, message and memory of the space, for good."""
    # Documents first: without the journal, what was forgotten of them could come back.
    documents = await bus.ask(DeleteDocuments(space=space))
    records = await bus.ask(ClearJournal(space=space))
    was_empty = not (documents.count or records.count)
    return Forgotten(space=space, documents=documents.count, was_empty=was_empty)
