"""What a reader settles by saying that they understand a page."""

from collections.abc import Sequence

from buddy_chat.records import OfferRecord, SignalRecord
from buddy_shared.contracts.graph import Surroundings
from buddy_shared.contracts.timeline import ConceptName


def settled_with(
    page: int,
    around: Surroundings | None,
    signals: Sequence[SignalRecord],
    offers: Sequence[OfferRecord],
) -> list[ConceptName]:
    """Give the page's last trouble, what was offered for it, and what an offer sent them here for.

    Take the document's records, oldest first, of every session: understanding may come a day later.
    """
    troubles = [s for s in signals if s.page == page and s.signal == "stuck" and not s.withdrawn]
    last_here = [offer for offer in offers if offer.page == page][-1:]
    known = around.concepts.values() if around else []
    taught = {each.id for each in known if around and each.lesson == around.page.ref}
    sent_here = [offer for offer in offers if offer.concept.id in taught]
    return [
        *(troubles[-1].concepts if troubles else []),
        *(offer.concept for offer in (*last_here, *sent_here) if not offer.outcome),
    ]
