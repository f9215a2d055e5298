"""The timeline: what was read, what was hard and what was resolved."""

from collections import Counter
from collections.abc import Iterable, Sequence

from buddy_chat.reading.summaries import Activity
from buddy_chat.records import EpisodeRecord, SessionRecord, SignalRecord
from buddy_chat.store.port import Journal
from buddy_shared.contracts.timeline import (
    GetTimeline,
    Happening,
    Recovery,
    Sitting,
    Standing,
    Timeline,
)


async def timeline(journal: Journal, request: GetTimeline) -> Timeline:
    space, document_id = request.space, request.document_id
    sessions = await journal.find(
        SessionRecord, space, document_id=document_id, last=request.sessions
    )
    signals = await journal.find(SignalRecord, space, document_id=document_id)
    episodes = await journal.find(EpisodeRecord, space, document_id=document_id)
    stuck = [episode for episode in episodes if episode.state == "stuck"]
    standings = _standings(signal for signal in signals if not signal.withdrawn)
    return Timeline(
        sessions=[await _sitting(journal, session) for session in reversed(sessions)],
        open=[standing for standing, still_open in standings if still_open],
        resolved=[standing for standing, still_open in standings if not still_open],
        with_assist=_recovery([episode for episode in stuck if episode.assisted]),
        without_assist=_recovery([episode for episode in stuck if not episode.assisted]),
    )


async def _sitting(journal: Journal, session: SessionRecord) -> Sitting:
    activity = await Activity.of(journal, session)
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


def _standings(signals: Iterable[SignalRecord]) -> list[tuple[Standing, bool]]:
    """Give each concept that has been a trouble, the latest first, and whether it still is."""
    times: Counter[str] = Counter()
    latest = {}
    for signal in signals:
        for concept in signal.concepts:
            times[concept.id] += signal.signal == "stuck"
            if times[concept.id]:
                last = Happening(**dict(signal))
                standing = Standing(**dict(concept), times=times[concept.id], last=last)
                latest[concept.id] = (standing, signal.signal == "stuck")
    return sorted(latest.values(), key=lambda pair: pair[0].last.at, reverse=True)


def _recovery(episodes: Sequence[EpisodeRecord]) -> Recovery:
    return Recovery(episodes=len(episodes), recovered=sum(e.then == "focused" for e in episodes))
