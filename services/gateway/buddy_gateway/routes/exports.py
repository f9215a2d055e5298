"""Cards for Anki, and notes for Obsidian."""

import asyncio
from urllib.parse import quote

from fastapi import APIRouter, Response

from buddy_gateway.exports.anki import anki_file
from buddy_gateway.exports.library import Library
from buddy_gateway.exports.notes import Notes
from buddy_gateway.exports.study import study_of
from buddy_gateway.routes.parameters import BaseUrl, InSpace, PathId, Services
from buddy_shared.bus.client import Bus
from buddy_shared.contracts.ingest import ListDocuments
from buddy_shared.contracts.review import GetDeck

router = APIRouter(prefix="/api", tags=["exports"])

TEXT, ZIP = "text/plain", "application/zip"


@router.get("/cards/anki", response_class=Response, responses={200: {"content": {TEXT: {}}}})
async def export_cards(
    base: BaseUrl, bus: Services, space: InSpace, document_id: str | None = None
) -> Response:
    """Every card, due or not, as a text file for Anki's File > Import."""
    deck = await bus.ask(GetDeck(space=space, document_id=document_id))
    text = anki_file(deck, await _library(bus, base, space))
    return Response(text, headers=_attached(f"buddy-{space}-anki.txt"), media_type=TEXT)


@router.get(
    "/documents/{document_id}/notes.zip",
    response_class=Response,
    responses={200: {"content": {ZIP: {}}}},
)
async def export_notes(
    base: BaseUrl, bus: Services, space: InSpace, document_id: PathId
) -> Response:
    """Its highlights, notes, concepts and mind map, as a folder of linked Markdown."""
    study, library = await study_of(bus, space, document_id), await _library(bus, base, space)
    notes = await asyncio.to_thread(Notes, study, library)
    content = await asyncio.to_thread(notes.zipped)
    return Response(content, headers=_attached(f"{notes.folder}.zip"), media_type=ZIP)


async def _library(bus: Bus, base: str, space: str) -> Library:
    return Library(base, space, (await bus.ask(ListDocuments(space=space))).documents)


def _attached(name: str) -> dict[str, str]:
    named = f"filename*=UTF-8''{quote(name, safe='')}"
    return {"Content-Disposition": f"attachment; {named}", "Cache-Control": "no-store"}
