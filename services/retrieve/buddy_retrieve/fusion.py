"""Merges the keyword and the dense ranking into one."""

from buddy_retrieve.store.port import Match
from buddy_shared.contracts.retrieve import Hit

# Any query has nearest vectors. Below this cosine, they have nothing to do with it.
UNRELATED_BELOW = 0.2


def fuse(by_keyword: list[Match], by_vector: list[Match]) -> list[Hit]:
    """Rank by the sum of both scores, each as a share of its channel's best.

    Unlike a fusion of ranks, this keeps the lead of a passage that is far ahead in one channel.
    """
    related = [match for match in by_vector if match.score >= UNRELATED_BELOW]
    channels = [
        shares
        for shares in (_shares(by_keyword, floor=0), _shares(related, floor=UNRELATED_BELOW))
        if shares
    ]
    similarity = {match.id: match.score for match in by_vector}
    hits = [
        Hit(
            **dict(match.passage),
            score=round(sum(shares.get(match.id, 0) for shares in channels) / len(channels), 4),
            similarity=similarity.get(match.id),
        )
        for match in {match.id: match for match in (*by_keyword, *related)}.values()
    ]
    return sorted(hits, key=lambda hit: (-hit.score, hit.ref.document_id, hit.ref.page, hit.start))


def _shares(matches: list[Match], floor: float) -> dict[str, float]:
    span = max((match.score for match in matches), default=floor) - floor
    return {match.id: (match.score - floor) / span if span else 1.0 for match in matches}
