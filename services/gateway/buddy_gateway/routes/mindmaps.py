"""A document's mind map."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse

from buddy_gateway.routes.parameters import InSpace, PathId, Services
from buddy_gateway.streaming import EVENT_STREAM, error_event, sse
from buddy_shared.bus.client import Bus
from buddy_shared.contracts import mindmap
from buddy_shared.contracts.base import Model
from buddy_shared.contracts.mindmap import GetMindMap, GetProgress, Method, MindMap, Progress
from buddy_shared.errors import BuddyError

router = APIRouter(prefix="/api/documents/{document_id}/mindmap", tags=["mind maps"])

MEDIA_TYPES = {"markdown": "text/markdown", "mermaid": "text/plain", "opml": "text/x-opml"}
POLL_SECONDS = 0.25
# A model may take minutes over one step, and proxies drop a silent connection.
POLLS_BETWEEN_PINGS = 40


class Regeneration(Model):
    language: mindmap.WantedLanguage = "auto"


@router.get(
    "", response_model=MindMap, responses={200: {"content": {t: {} for t in MEDIA_TYPES.values()}}}
)
async def get_mindmap(
    bus: Services,
    space: InSpace,
    document_id: PathId,
    form: Annotated[Literal["json", mindmap.TextFormat], Query(alias="format")] = "json",
    method: Method | None = None,
) -> MindMap | Response:
    """Give the model's map if one was accepted, or else that of the rules. `method` chooses."""
    if form == "json":
        return await bus.ask(GetMindMap(space=space, document_id=document_id, method=method))
    request = mindmap.ExportMindMap(
        space=space, document_id=document_id, method=method, format=form
    )
    text = (await bus.ask(request)).text
    return Response(text, media_type=MEDIA_TYPES[form])


@router.post("", status_code=202)
async def regenerate_mindmap(
    bus: Services, space: InSpace, document_id: PathId, body: Regeneration | None = None
) -> Progress:
    """Make the map again. The present one stays until a sound one replaces it."""
    language = (body or Regeneration()).language
    return await bus.ask(
        mindmap.Regenerate(space=space, document_id=document_id, language=language)
    )


@router.get(
    "/progress", response_class=StreamingResponse, responses={200: {"content": {EVENT_STREAM: {}}}}
)
async def follow_mindmap(bus: Services, space: InSpace, document_id: PathId) -> StreamingResponse:
    """Send a `progress` event for each step, and then one `mindmap` or `error` event."""
    request = GetProgress(space=space, document_id=document_id)
    return StreamingResponse(_events(bus, request, await bus.ask(request)), media_type=EVENT_STREAM)


async def _events(bus: Bus, request: GetProgress, progress: Progress) -> AsyncIterator[str]:
    polls = 0
    try:
        yield sse("progress", progress)
        while progress.step != "done":
            await asyncio.sleep(POLL_SECONDS)
            before, progress, polls = progress, await bus.ask(request), polls + 1
            if progress != before:
                yield sse("progress", progress)
            elif polls % POLLS_BETWEEN_PINGS == 0:
                yield ": waiting\n\n"
        yield sse("mindmap", await bus.ask(GetMindMap(**request.model_dump())))
    except BuddyError as error:
        yield error_event(error)
