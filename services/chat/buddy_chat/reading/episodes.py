"""Cuts a session into episodes, one for each stretch in a state."""

from collections.abc import Iterable
from datetime import datetime

from buddy_chat.reading.detector import Turn
from buddy_chat.records import EpisodeRecord, SessionRecord
from buddy_shared.contracts.chat import State


def follow(
    session: SessionRecord, turns: Iterable[Turn]
) -> tuple[SessionRecord, list[EpisodeRecord]]:
    """Give the session after some turns, and the episodes that they ended."""
    ended = []
    for turn in turns:
        stuck_anew = turn.state == "stuck" and turn.page != session.since_page
        if turn.state != session.state or stuck_anew:
            at = max(turn.at, session.since)
            ended += until(session, at, then=turn.state)
            session = session.with_(state=turn.state, since=at, since_page=turn.page)
    return session, ended


def until(session: SessionRecord, end: datetime, then: State | None = None) -> list[EpisodeRecord]:
    """Give the episode under way as it would be if it ended then, unless it has no length."""
    seconds = max(0.0, (end - session.since).total_seconds())
    if session.since_page is None or (seconds == 0 and session.state != "stuck"):
        return []
    return [
        EpisodeRecord.beside(
            session,
            at=session.since,
            state=session.state,
            page=session.since_page,
            seconds=seconds,
            assisted=session.state == "stuck" and session.offer_id is not None,
            then=then,
        )
    ]
