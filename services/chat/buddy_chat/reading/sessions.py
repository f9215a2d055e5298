"""The start and the end of a reading session."""

from contextlib import AbstractAsyncContextManager
from datetime import UTC, datetime

from buddy_chat.reading import episodes
from buddy_chat.reading.detector import Visit
from buddy_chat.reading.summaries import Activity
from buddy_chat.records import (
    EpisodeRecord,
    LoggedRecord,
    MessageRecord,
    Record,
    SessionRecord,
    VisitRecord,
)
from buddy_chat.repeats import id_for
from buddy_chat.scribe import Scribe
from buddy_chat.store.port import Journal
from buddy_chat.writing.ahead import Ahead
from buddy_shared.contracts.chat import EndSession, Episode, GetSession, Session, StartSession
from buddy_shared.contracts.ingest import GetDocument
from buddy_shared.contracts.records import LogRecord
from buddy_shared.errors import NotFoundError, no_pages
from buddy_shared.peers import Peers


def revising_session(
    journal: Journal, space: str, session_id: str
) -> AbstractAsyncContextManager[None]:
    return journal.revising(space, f"session {session_id}")


async def load_session(journal: Journal, space: str, session_id: str) -> SessionRecord:
    if session := await journal.get(SessionRecord, space, session_id):
        return session
    raise NotFoundError(
        f"The space {space!r} has no session {session_id!r}. Start one with POST /api/sessions."
    )


def visit_record(session: SessionRecord, visit: Visit, at: datetime) -> VisitRecord:
    return VisitRecord.beside(
        session, at=at, seconds=visit.seconds, read=visit.read, **dict(visit.spot)
    )


class Sessions:
    def __init__(self, journal: Journal, peers: Peers, scribe: Scribe, ahead: Ahead) -> None:
        self._ahead = ahead
        self._journal = journal
        self._peers = peers
        self._scribe = scribe

    async def start(self, request: StartSession) -> Session:
        name = id_for(request)
        async with revising_session(self._journal, request.space, name):
            session = await self._journal.get(SessionRecord, request.space, name)
            return await self._view(session or await self._start(request, name))

    async def _start(self, request: StartSession, name: str) -> SessionRecord:
        document = await self._peers.ask(
            GetDocument(space=request.space, document_id=request.document_id)
        )
        if document.kind == "log":
            raise no_pages(document.title)
        at = request.at or datetime.now(UTC)
        session = SessionRecord(
            id=name,
            session_id=name,
            space=request.space,
            document_id=document.id,
            generation=document.generation,
            title=document.title,
            at=at,
            since=at,
            last_at=at,
        )
        await self._scribe.write([session])
        return session

    async def get(self, request: GetSession) -> Session:
        return await self._view(
            await load_session(self._journal, request.space, request.session_id)
        )

    async def end(self, request: EndSession) -> Session:
        async with revising_session(self._journal, request.space, request.session_id):
            session = await load_session(self._journal, request.space, request.session_id)
            if session.ended_at is None:
                session, last = _ended(session, datetime.now(UTC))
                await self._scribe.write([session, *last])
            # Also for a session that had ended, in case a crash came between the two writes.
            if not await self._journal.find(LoggedRecord, session.space, session_id=session.id):
                await self._remember(session)
        return await self._view(session, ending=True)

    async def _remember(self, session: SessionRecord) -> None:
        activity = await Activity.of(self._journal, session)
        if activity.pages_read or activity.signals:
            text = f"Reading {session.title}. {activity.summary()}"
            record = LogRecord(
                ts=session.at.astimezone(), source="buddy", type="reading", text=text
            )
            await self._scribe.write([LoggedRecord.beside(session, at=session.at, record=record)])

    async def _view(self, session: SessionRecord, *, ending: bool = False) -> Session:
        found = await self._journal.find(EpisodeRecord, session.space, session_id=session.id)
        state = session.state
        if session.ended_at is None:
            found += episodes.until(session, session.last_at)
            if session.detector and session.detector.gone_by(datetime.now(UTC)):
                state = "idle"
        messages = await self._journal.find(MessageRecord, session.space, session_id=session.id)
        activity = await Activity.of(self._journal, session)
        facts, worth_it = activity.summary(), ending and bool(activity.pages_read)
        written = await self._ahead.summary(session, facts, wait=worth_it)
        return Session(
            id=session.id,
            document_id=session.document_id,
            started_at=session.at,
            ended_at=session.ended_at,
            state=state,
            page=session.page,
            summary=written or facts,
            summary_method="llm" if written else "rules",
            episodes=[Episode(**dict(each), started_at=each.at) for each in found],
            messages=[record.message for record in messages],
        )


def _ended(session: SessionRecord, now: datetime) -> tuple[SessionRecord, list[Record]]:
    """A session that was left open long ago ended with its last signal, not now."""
    detector, end = session.detector, max(now, session.last_at)
    if detector is None:
        return session.with_(ended_at=end), []
    if detector.gone_by(end):
        end, seconds = session.last_at, detector.seconds_here
    else:
        seconds = detector.seconds_here + (end - detector.last_input).total_seconds()
    visit = visit_record(session, Visit(detector.spot, seconds), end)
    return session.with_(ended_at=end), [visit, *episodes.until(session, end)]
