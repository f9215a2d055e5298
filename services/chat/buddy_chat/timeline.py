"""The timeline: what was read, what was hard and what was resolved."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from buddy_chat.reading.summaries import Activity
from buddy_chat.records import EpisodeRecord, SessionRecord, SignalRecord
from buddy_chat.recoveries import recoveries
from buddy_chat.review.rounds import rounds_in
from buddy_chat.store.port import Journal
from buddy_shared.contracts.graph import GetGraph
from buddy_shared.contracts.ingest import GetDocument
from buddy_shared.contracts.timeline import (
    ConceptName,
    GetTimeline,
    Happening,
    Sitting,
    Standing,
    Timeline,
)
from buddy_shared.errors import NotFoundError, UnavailableError
from buddy_shared.peers import Peers


async def timeline(journal: Journal, peers: Peers, request: GetTimeline) -> Timeline:
    space, document_id = request.space, request.document_id
    if document_id:
        # No reading and no such document are different answers.
        with suppress(UnavailableError):
            await peers.ask(GetDocument(space=space, document_id=document_id))
    sessions = await journal.find(
        SessionRecord, space, document_id=document_id, last=request.sessions
    )
    sittings = [await _sitting(journal, session) for session in reversed(sessions)]
    # A trouble in one book may have been resolved in another.
    signals = await journal.find(SignalRecord, space)
    upheld = [each for each in signals if not each.withdrawn]
    wanted = [each for each in upheld if document_id in (None, each.document_id)]
    troubles = [each for each in wanted if each.signal == "stuck"]
    standings = _standings(upheld, await _present_names(peers, space, troubles))
    episodes = await journal.find(EpisodeRecord, space, document_id=document_id)
    with_assist, without_assist = recoveries(episodes, signals)
    return Timeline(
        sessions=[each for each in sittings if each],
        rounds=rounds_in(wanted)[: request.sessions],
        open=[each for each, still_open in standings if still_open],
        resolved=[each for each, still_open in standings if not still_open],
        with_assist=with_assist,
        without_assist=without_assist,
    )


async def _sitting(journal: Journal, session: SessionRecord) -> Sitting | None:
    """Give None for a session that ended with nothing done in it."""
    activity = await Activity.of(journal, session)
    if session.ended_at and session.page is None and not activity.questions:
        return None
    return Sitting(
        **dict(session),
        started_at=session.at,
        page=session.page,
        summary=activity.summary(),
        seconds=activity.seconds,
        pages_read=list(activity.pages_read),
        hard=[Happening(**dict(s)) for s in activity.signals if s.signal == "stuck"],
        resolved=[Happening(**dict(s)) for s in activity.signals if s.signal == "understood"],
    )


async def _present_names(
    peers: Peers, space: str, troubles: Sequence[SignalRecord]
) -> dict[str, ConceptName]:
    """Map every id of each troubled concept to one name, as the reader's corrections leave it.

    A concept that has been hidden has none. Without graph, the recorded names stand.
    """
    names: dict[str, ConceptName] = {}
    for document_id in dict.fromkeys(each.document_id for each in reversed(troubles)):
        recorded = {c.id: c for s in troubles if s.document_id == document_id for c in s.concepts}
        try:
            graph = await peers.ask(GetGraph(space=space, document_id=document_id))
        except (NotFoundError, UnavailableError):
            names = recorded | names
            continue
        for concept in graph.concepts:
            if not recorded.keys().isdisjoint(concept.ids):
                name = ConceptName(id=concept.id, name=concept.name)
                names = dict.fromkeys(concept.ids, name) | names
    return names


def _standings(
    signals: Iterable[SignalRecord], names: Mapping[str, ConceptName]
) -> list[tuple[Standing, bool]]:
    """Give each concept that has been a trouble, the latest first, and whether it still is."""
    times: Counter[ConceptName] = Counter()
    latest = {}
    for signal in signals:
        for concept in dict.fromkeys(names[c.id] for c in signal.concepts if c.id in names):
            times[concept] += signal.signal == "stuck"
            if times[concept]:
                last = Happening(**dict(signal))
                standing = Standing(**dict(concept), times=times[concept], last=last)
                latest[concept] = (standing, signal.signal == "stuck")
    return sorted(latest.values(), key=lambda pair: pair[0].last.at, reverse=True)
