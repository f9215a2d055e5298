"""Lifts the passages that speak of what the reader has lately asked about."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from buddy_shared.contracts.graph import GetInterests
from buddy_shared.contracts.retrieve import Hit
from buddy_shared.errors import UnavailableError
from buddy_shared.peers import Peers
from buddy_shared.text.terms import term_key

ACTIVE_FOR = timedelta(days=30)
# Enough to settle a near tie, and too little to raise a passage that does not fit the query.
LIFT = 1.1


async def active_interests(peers: Peers, space: str) -> list[str]:
    try:
        found = await peers.ask(GetInterests(space=space, since=datetime.now(UTC) - ACTIVE_FOR))
    except UnavailableError:
        return []
    return found.names


def lift(hits: Sequence[Hit], interests: Sequence[str], count: int) -> list[Hit]:
    """Give the best `count` of the ranked hits, once those that name an interest are lifted."""
    if not (interests and hits):
        return list(hits[:count])
    last = hits[:count][-1].score
    lifted = []
    for hit in hits:
        if (score := round(hit.score * LIFT, 4)) < last:
            break
        words = f" {term_key(hit.searchable)} "
        named = any(f" {name} " in words for name in interests)
        lifted.append(hit.model_copy(update={"score": score}) if named else hit)
    return sorted(lifted, key=lambda hit: -hit.score)[:count]
