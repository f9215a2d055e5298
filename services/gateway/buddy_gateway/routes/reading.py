"""Sessions, the reader's state, and the context bundle."""

from fastapi import APIRouter

from buddy_gateway.routes.parameters import InSpace, PathId, Services
from buddy_shared.contracts import chat
from buddy_shared.contracts.base import Model

router = APIRouter(prefix="/api", tags=["reading"])


class NewSession(Model):
    document_id: chat.Id
    at: chat.Moment | None = None


@router.post("/sessions", status_code=201)
async def start_session(bus: Services, space: InSpace, body: NewSession) -> chat.Session:
    return await bus.ask(chat.StartSession(space=space, **dict(body)))


@router.get("/sessions/{session_id}")
async def get_session(bus: Services, space: InSpace, session_id: PathId) -> chat.Session:
    return await bus.ask(chat.GetSession(space=space, session_id=session_id))


@router.post("/sessions/{session_id}/end")
async def end_session(bus: Services, space: InSpace, session_id: PathId) -> chat.Session:
    return await bus.ask(chat.EndSession(space=space, session_id=session_id))


@router.post("/state")
async def report_signal(bus: Services, space: InSpace, signal: chat.Signal) -> chat.ReaderState:
    """Say what the reader did, and get their state, their place and any help."""
    return await bus.ask(chat.ReportSignal(space=space, signal=signal))


@router.get("/documents/{document_id}/context")
async def get_context(
    bus: Services, space: InSpace, document_id: PathId, page: int, session_id: str | None = None
) -> chat.Context:
    return await bus.ask(
        chat.GetContext(space=space, document_id=document_id, page=page, session_id=session_id)
    )
