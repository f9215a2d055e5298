"""Reading sessions: their start, their signals and their end."""

import asyncio
from datetime import UTC, datetime
from uuid import uuid4
from weakref import WeakValueDictionary

from buddy_chat import assist, reader_state
from buddy_chat.history import History, blamed
from buddy_chat.peers import Peers
from buddy_chat.records import (
    ConceptName,
    EpisodeRecord,
    MessageRecord,
    SessionRecord,
    SignalRecord,
)
from buddy_chat.store.port import Journal
from buddy_shared.contracts.chat import (
    EndSession,
    Episode,
    GetSession,
    ReaderState,
    ReportSignal,
    Session,
    Signal,
    StartSession,
    WhereAmI,
)
from buddy_shared.contracts.events import ReaderRecovered, ReaderSignalled, ReaderStuck
from buddy_shared.contracts.graph import GetSurroundings, Surroundings
from buddy_shared.contracts.ingest import GetDocument
from buddy_shared.errors import ConflictError, NotFoundError, UnavailableError


async def load_session(journal: Journal, space: str, session_id: str) -> SessionRecord:
    if session := await journal.get(SessionRecord, space, session_id):
        return session
    raise NotFoundError(
        f"The space {space!r} has no session {session_id!r}. Start one with POST /api/sessions."
    )


class Sessions:
    def __init__(self, journal: Journal, peers: Peers) -> None:
        self._journal = journal
        self._peers = peers
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def start(self, request: StartSession) -> Session:
        document = await self._peers.ask(
            GetDocument(space=request.space, document_id=request.document_id)
        )
        at, name = request.at or datetime.now(UTC), uuid4().hex
        session = SessionRecord(
            id=name,
            session_id=name,
            space=request.space,
            document_id=document.id,
            generation=document.generation,
            at=at,
            since=at,
            last_at=at,
        )
        await self._journal.commit([session])
        return await self._view(session)

    async def get(self, request: GetSession) -> Session:
        return await self._view(
            await load_session(self._journal, request.space, request.session_id)
        )

    async def end(self, request: EndSession) -> Session:
        async with self._turn(request.session_id):
            session = await load_session(self._journal, request.space, request.session_id)
            if session.ended_at is None:
                episodes = reader_state.open_episode(session, session.last_at)
                session = session.with_(
                    ended_at=max(datetime.now(UTC), session.last_at),
                    summary=await self._summary(session),
                )
                await self._journal.commit([session, *episodes])
        return await self._view(session)

    async def signal(self, request: ReportSignal) -> ReaderState:
        signal = request.signal
        async with self._turn(signal.session_id):
            session = await load_session(self._journal, request.space, signal.session_id)
            if session.ended_at:
                raise ConflictError("This session has ended. Start another to go on reading.")
            around, warnings = await self._look_around(session, signal)
            at = signal.at or datetime.now(UTC)
            session, ended = reader_state.advance(session, signal.event, signal.page, at)
            offer = None
            if around and signal.event == "stuck":
                offer = assist.offer(around, History(await self._signals(session)))
            marks = _marks(session, signal, at, around)
            await self._journal.commit([session, *ended, *marks], events=[*map(_event, marks)])
        where = WhereAmI(**dict(around.page)) if around else None
        return ReaderState(state=session.state, where_am_i=where, assist=offer, warnings=warnings)

    def _turn(self, session_id: str) -> asyncio.Lock:
        """One session's signals are taken one at a time."""
        return self._turns.setdefault(session_id, asyncio.Lock())

    async def _look_around(
        self, session: SessionRecord, signal: Signal
    ) -> tuple[Surroundings | None, list[str]]:
        request = GetSurroundings(
            space=session.space,
            document_id=session.document_id,
            page=signal.page,
            concept_id=signal.concept_id,
        )
        try:
            return await self._peers.ask(request), []
        except UnavailableError as error:
            return None, [f"The signal was saved, but there is no help with it. {error}"]

    async def _signals(self, session: SessionRecord) -> list[SignalRecord]:
        return await self._journal.find(
            SignalRecord, session.space, document_id=session.document_id
        )

    async def _summary(self, session: SessionRecord) -> str:
        signals = await self._journal.find(SignalRecord, session.space, session_id=session.id)
        minutes = round((session.last_at - session.at).total_seconds() / 60)
        pages = dict.fromkeys(f"p. {each.label}" for each in signals if each.event == "stuck")
        trouble = f"You were stuck on {', '.join(pages)}." if pages else "You were not stuck."
        return f"You read for {minutes} min. {trouble}"

    async def _view(self, session: SessionRecord) -> Session:
        episodes = await self._journal.find(EpisodeRecord, session.space, session_id=session.id)
        if session.ended_at is None:
            episodes += reader_state.open_episode(session, session.last_at)
        messages = await self._journal.find(MessageRecord, session.space, session_id=session.id)
        return Session(
            **dict(session),
            started_at=session.at,
            episodes=[Episode(**dict(each), started_at=each.at) for each in episodes],
            messages=[record.message for record in messages],
        )


def _marks(
    session: SessionRecord, signal: Signal, at: datetime, around: Surroundings | None
) -> list[SignalRecord]:
    if signal.event not in ("stuck", "understood"):
        return []
    concepts = (
        [ConceptName(id=each.id, name=each.name) for each in blamed(around)] if around else []
    )
    label = around.page.label if around else str(signal.page)
    fields = {"event": signal.event, "page": signal.page, "label": label, "concepts": concepts}
    return [SignalRecord.beside(session, at=at, **fields)]


def _event(mark: SignalRecord) -> ReaderSignalled:
    kind = ReaderStuck if mark.event == "stuck" else ReaderRecovered
    return kind(**dict(mark), signal_id=mark.id, concept_ids=[each.id for each in mark.concepts])
