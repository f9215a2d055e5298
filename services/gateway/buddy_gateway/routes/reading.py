"""Sessions, the reader's state, and the context bundle."""

from typing import Annotated

from fastapi import APIRouter, Query

from buddy_gateway.routes.parameters import InSpace, PathId, Services
from buddy_gateway.routes.repeats import Once
from buddy_shared.contracts import chat
from buddy_shared.contracts.base import Model
from buddy_shared.contracts.corrections import Id
from buddy_shared.contracts.graph import GetPlace, Place
from buddy_shared.contracts.timeline import (
    Bookmarks,
    GetGrasp,
    GetTimeline,
    Grasp,
    ListBookmarks,
    Timeline,
)

router = APIRouter(prefix="/api", tags=["reading"])


class NewSession(Model):
    document_id: Id
    at: chat.Moment | None = None


@router.post("/sessions", status_code=201)
async def start_session(
    bus: Services, space: InSpace, body: NewSession, once: Once
) -> chat.Session:
    return await bus.ask(chat.StartSession(space=space, once=once, **dict(body)))


@router.get("/sessions/{session_id}")
async def get_session(bus: Services, space: InSpace, session_id: PathId) -> chat.Session:
    return await bus.ask(chat.GetSession(space=space, session_id=session_id))


@router.post("/sessions/{session_id}/end")
async def end_session(bus: Services, space: InSpace, session_id: PathId) -> chat.Session:
    return await bus.ask(chat.EndSession(space=space, session_id=session_id))


@router.post("/state")
async def report_signal(
    bus: Services, space: InSpace, signal: chat.Signal, once: Once
) -> chat.ReaderState:
    """Say what the reader did, and get their state, their place and any help."""
    return await bus.ask(chat.ReportSignal(space=space, once=once, signal=signal))


@router.get("/documents/{document_id}/context")
async def get_context(
    bus: Services, space: InSpace, document_id: PathId, page: int, session_id: str | None = None
) -> chat.Context:
    return await bus.ask(
        chat.GetContext(space=space, document_id=document_id, page=page, session_id=session_id)
    )


@router.get("/documents/{document_id}/where")
async def where_am_i(bus: Services, space: InSpace, document_id: PathId, page: int) -> Place:
    """The section that a page is in, its summary and its concepts."""
    return await bus.ask(GetPlace(space=space, document_id=document_id, page=page))


@router.get("/timeline")
async def get_timeline(
    bus: Services,
    space: InSpace,
    document_id: str | None = None,
    sessions: Annotated[int, Query(ge=0, le=1000)] = 50,
) -> Timeline:
    return await bus.ask(GetTimeline(space=space, document_id=document_id, sessions=sessions))


@router.get("/bookmarks")
async def list_bookmarks(bus: Services, space: InSpace) -> Bookmarks:
    """Where the reader last was in each document, the latest first."""
    return await bus.ask(ListBookmarks(space=space))


@router.get("/documents/{document_id}/messages")
async def list_messages(
    bus: Services,
    space: InSpace,
    document_id: PathId,
    last: Annotated[int, Query(ge=1, le=1000)] = 200,
) -> chat.Messages:
    """The conversation about a document, over all its sessions."""
    return await bus.ask(chat.ListMessages(space=space, document_id=document_id, last=last))


@router.get("/documents/{document_id}/grasp")
async def get_grasp(bus: Services, space: InSpace, document_id: PathId) -> Grasp:
    return await bus.ask(GetGrasp(space=space, document_id=document_id))
