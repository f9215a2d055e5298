"""How a signal moves a session from one state to the next."""

from datetime import datetime

from buddy_chat.records import EpisodeRecord, SessionRecord
from buddy_shared.contracts.chat import SignalKind, State


def advance(
    session: SessionRecord, event: SignalKind, page: int, at: datetime
) -> tuple[SessionRecord, list[EpisodeRecord]]:
    """Give the session after a signal, and the episode that the signal ended, if any."""
    if session.page is None:
        # The reading starts with the first signal, which may be dated before the session was made.
        session = session.with_(at=min(session.at, at), since=at, since_page=page, last_at=at)
    at = max(at, session.last_at)
    state = _next_state(session, event, page)
    ended = []
    if state != session.state:
        ended = open_episode(session, at)
        session = session.with_(state=state, since=at, since_page=page)
    return session.with_(page=page, last_at=at), ended


def open_episode(session: SessionRecord, until: datetime) -> list[EpisodeRecord]:
    """Give the episode under way as it would be if it ended at `until`, unless it has no length."""
    seconds = (until - session.since).total_seconds()
    if session.since_page is None or (seconds <= 0 and session.state != "stuck"):
        return []
    fields = {"at": session.since, "state": session.state, "page": session.since_page}
    return [EpisodeRecord.beside(session, seconds=seconds, **fields)]


def _next_state(session: SessionRecord, event: SignalKind, page: int) -> State:
    if event == "hidden":
        return "idle"
    if event == "stuck":
        return "stuck"
    still_there = session.state == "stuck" and page == session.page
    return "stuck" if still_there and event != "understood" else "focused"
