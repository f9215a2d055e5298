"""When Buddy may offer help that nobody asked for."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import takewhile

from buddy_chat.records import OfferRecord

COOL_DOWN = timedelta(minutes=10)
# Each dismissal doubles the wait, up to about a day, until the reader next accepts an offer.
MAX_DOUBLINGS = 7
RECENT_OFFERS = 50


def cooled_down(offers: Sequence[OfferRecord], at: datetime) -> bool:
    """Take the space's recent offers, oldest first."""
    past = [offer for offer in offers if offer.at <= at]
    if not past:
        return True
    since_accepted = takewhile(lambda offer: offer.outcome != "accepted", reversed(past))
    dismissals = sum(offer.outcome == "dismissed" for offer in since_accepted)
    wait: timedelta = COOL_DOWN * 2 ** min(dismissals, MAX_DOUBLINGS)
    return at - past[-1].at >= wait
