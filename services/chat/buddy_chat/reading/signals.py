"""What follows from one signal: the reader's state, their history, and perhaps an offer of help."""

from collections.abc import Iterable
from contextlib import nullcontext, suppress
from datetime import UTC, datetime
from typing import Literal

from buddy_chat.assist.choosing import Reader, choose
from buddy_chat.assist.writing import next_step, write
from buddy_chat.availability import require_page, still_reading
from buddy_chat.history import History, blamed
from buddy_chat.reading import episodes, offers
from buddy_chat.reading.detector import Detector, Spot
from buddy_chat.reading.pace import MIN_WORDS, words_in
from buddy_chat.reading.sessions import load_session, revising_session, visit_record
from buddy_chat.reading.settling import settled_with
from buddy_chat.records import OfferRecord, Record, SessionRecord, SignalRecord, VisitRecord
from buddy_chat.scribe import Scribe
from buddy_chat.store.port import Journal
from buddy_chat.writing.ahead import Ahead
from buddy_shared.contracts.chat import Assist, ReaderState, ReportSignal, Signal
from buddy_shared.contracts.graph import Concept, GetSurroundings, Surroundings, split_concept_id
from buddy_shared.contracts.ingest import GetDocument
from buddy_shared.contracts.timeline import ConceptName
from buddy_shared.errors import ConflictError, NotFoundError, UnavailableError
from buddy_shared.peers import Peers

RECENT_SESSIONS = 20
REMEMBERED_KEYS = 20
# These rewrite offers and signals, which another session or a replay may be reading.
REWRITING = ("understood", "dismissed")


async def report(
    journal: Journal, peers: Peers, scribe: Scribe, ahead: Ahead, request: ReportSignal
) -> ReaderState:
    signal = request.signal
    async with revising_session(journal, request.space, signal.session_id):
        session = await load_session(journal, request.space, signal.session_id)
        if session.ended_at:
            raise ConflictError("This session has ended. Start another to go on reading.")
        around, warnings = await _look_around(peers, session, signal)
        step = _Step(journal, session, signal, around)
        async with journal.revising(request.space) if signal.event in REWRITING else nullcontext():
            assist = await step.take()
            if request.once not in session.heard:
                heard = [*session.heard, *filter(None, [request.once])][-REMEMBERED_KEYS:]
                await scribe.write([step.session.with_(heard=heard), *step.records])
    if signal.event == "stuck" and around and not around.page.concepts:
        warnings += await still_reading(peers, session.space, session.document_id)
    if assist:
        assist = await ahead.refresher(session, assist, asked=signal.event == "stuck")
    state = step.session.state
    return ReaderState(
        state=state,
        where_am_i=around.place if around else None,
        assist=assist,
        next_step=next_step(around.place) if around and state == "tired" else None,
        warnings=warnings,
    )


async def _look_around(
    peers: Peers, session: SessionRecord, signal: Signal
) -> tuple[Surroundings | None, list[str]]:
    """Do without graph if need be, as long as the page is a real one."""
    space, document_id = session.space, session.document_id
    try:
        request = GetSurroundings(
            space=space, document_id=document_id, page=signal.page, concept_id=signal.concept_id
        )
        return await peers.ask(request), []
    except (NotFoundError, UnavailableError) as error:
        with suppress(UnavailableError):
            document = await peers.ask(GetDocument(space=space, document_id=document_id))
            require_page(document, signal.page)
        if isinstance(error, NotFoundError):
            raise
        return None, [f"The signal was saved, but no help can come of it. {error}"]


class _Step:
    """Works out the session after one signal, and the other records to save with it."""

    def __init__(
        self, journal: Journal, session: SessionRecord, signal: Signal, around: Surroundings | None
    ) -> None:
        self.session = session
        self.records: list[Record] = []
        self._journal = journal
        self._signal = signal
        self._around = around
        self._at = signal.at or datetime.now(UTC)
        self._spot = Spot(page=signal.page, label="", section="", words=MIN_WORDS)
        if around:
            self._spot = Spot(**dict(around.page), words=words_in(around.page.text))

    async def take(self) -> Assist | None:
        event = self._signal.event
        detector = self.session.detector or await self._begin()
        seen = detector.observe(event, self._spot, self._at)
        self.session, ended = episodes.follow(self.session, seen.turns)
        self.session = self.session.with_(
            detector=detector, last_at=max(self._at, self.session.last_at)
        )
        self.records += ended
        if seen.left:
            self.records.append(visit_record(self.session, seen.left, self._at))
        if seen.became_stuck:
            self.session = self.session.with_(offer_id=None)

        if event == "understood":
            await self._understood()
        elif event == "dismissed":
            await self._dismissed()
        elif event == "stuck" or seen.became_stuck:
            return await self._stuck(detector, said=event == "stuck")
        return None

    async def _begin(self) -> Detector:
        """Start from the pace of an earlier session, in this document if there was one."""
        session, at = self.session, self._at
        earlier = await self._journal.find(SessionRecord, session.space, last=RECENT_SESSIONS)
        earlier.sort(key=lambda each: each.document_id == session.document_id)
        paces = [each.detector.pace.recent for each in earlier if each.detector]
        # The reading starts with the first signal, which may be dated before the session was made.
        self.session = session.with_(
            at=min(session.at, at), since=at, since_page=self._spot.page, last_at=at
        )
        return Detector.starting(self._spot, at, next(filter(None, reversed(paces)), []))

    async def _stuck(self, detector: Detector, *, said: bool) -> Assist | None:
        """Asking skips the cool-down. Otherwise help is offered once, as the episode begins."""
        space, around = self.session.space, self._around
        concepts = blamed(around) if around else []
        history = await History.of(self._journal, space, around.concepts.values() if around else [])
        if not said:
            # Buddy's guess does not overrule the reader's word that they understand something.
            doubtful = [each for each in concepts if not history.understood(each)]
            if concepts and not doubtful:
                return None
            concepts = doubtful
        mark = self._mark("stuck", _names(concepts) or self._named(), detected=not said)
        self.session = self.session.with_(signal_id=mark.id)

        recent = await self._journal.find(OfferRecord, space, last=offers.RECENT_OFFERS)
        if around is None or not (said or offers.cooled_down(recent, self._at)):
            return None
        document_id = self.session.document_id
        visits = await self._journal.find(VisitRecord, space, document_id=document_id)
        reader = Reader(
            history,
            pages_read=frozenset(visit.page for visit in visits if visit.read),
            offers=[offer for offer in recent if offer.document_id == document_id],
            tired=detector.tired,
            stuck_on=frozenset(each.id for each in concepts),
        )
        if not (choice := choose(around, reader)):
            return None
        (name,) = _names([choice.concept])
        offer = OfferRecord.beside(self.session, at=self._at, page=self._spot.page, concept=name)
        self.records.append(offer)
        self.session = self.session.with_(offer_id=offer.id)
        return write(choice, around, reader)

    async def _understood(self) -> None:
        space, document_id = self.session.space, self.session.document_id
        names = _names(blamed(self._around)) if self._around else self._named()
        made = await self._journal.find(
            OfferRecord, space, document_id=document_id, last=offers.RECENT_OFFERS
        )
        if not self._signal.concept_id:
            signals = await self._journal.find(SignalRecord, space, document_id=document_id)
            names += settled_with(self._spot.page, self._around, signals, made)
        settled = {name.id: name for name in names}
        self.records += [
            offer.with_(outcome="accepted")
            for offer in made
            if not offer.outcome and offer.concept.id in settled
        ]
        self._mark("understood", list(settled.values()))

    async def _dismissed(self) -> None:
        if offer := await self._open_offer():
            self.records.append(offer.with_(outcome="dismissed"))
            if (stuck := await self._latest_trouble()) and stuck.detected:
                self.records.append(stuck.with_(withdrawn=True))

    def _named(self) -> list[ConceptName]:
        """Keep the concept that the reader named, though graph is not there to vouch for it."""
        document_id, key = split_concept_id(identifier := self._signal.concept_id or "")
        ours = document_id == self.session.document_id and key
        return [ConceptName(id=identifier, name=key)] if ours else []

    async def _open_offer(self) -> OfferRecord | None:
        offer = await self._journal.get(
            OfferRecord, self.session.space, self.session.offer_id or ""
        )
        return offer if offer and not offer.outcome else None

    async def _latest_trouble(self) -> SignalRecord | None:
        return await self._journal.get(
            SignalRecord, self.session.space, self.session.signal_id or ""
        )

    def _mark(
        self,
        signal: Literal["stuck", "understood"],
        concepts: list[ConceptName],
        *,
        detected: bool = False,
    ) -> SignalRecord:
        mark = SignalRecord.beside(
            self.session,
            at=self._at,
            signal=signal,
            title=self._around.page.ref.title if self._around else self.session.title,
            page=self._spot.page,
            label=self._spot.label,
            concepts=concepts,
            detected=detected,
        )
        self.records.append(mark)
        return mark


def _names(concepts: Iterable[Concept]) -> list[ConceptName]:
    return [ConceptName(id=each.id, name=each.name) for each in concepts]
