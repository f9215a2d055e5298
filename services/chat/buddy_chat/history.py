"""Which concepts have given this reader trouble, and which of them are now understood."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from buddy_chat.records import SignalRecord
from buddy_shared.contracts.chat import Confusion, Evidence
from buddy_shared.contracts.graph import LEADING_CONCEPTS, Concept, Surroundings

# On a page that introduces nothing, only its foremost concepts are likely to be the trouble.
BLAMED_WITHOUT_AN_INTRODUCTION = 2


def blamed(surroundings: Surroundings) -> Sequence[Concept]:
    """Give the concepts that being stuck here counts against: above all, those new on the page."""
    if surroundings.named:
        return [surroundings.named]
    page = surroundings.page
    new = [concept for concept in page.concepts if concept.page == page.page]
    return new[:LEADING_CONCEPTS] or page.concepts[:BLAMED_WITHOUT_AN_INTRODUCTION]


class History:
    def __init__(self, signals: Iterable[SignalRecord]) -> None:
        """Take the signals oldest first."""
        self._by_concept: defaultdict[str, list[SignalRecord]] = defaultdict(list)
        # Signals given before a page's concepts were known, by document and page.
        self._by_page: defaultdict[tuple[str, int], list[SignalRecord]] = defaultdict(list)
        for signal in signals:
            for concept in signal.concepts:
                self._by_concept[concept.id].append(signal)
            if not signal.concepts:
                self._by_page[signal.document_id, signal.page].append(signal)

    def understood(self, concept: Concept) -> bool:
        signals = self._about(concept)
        return bool(signals) and signals[-1].event == "understood"

    def open_trouble(self, concept: Concept) -> list[Evidence]:
        """Give the times that the reader was stuck on a concept since they last understood it."""
        return [Evidence(**dict(each)) for each in self.confusions(concept) if not each.resolved]

    def confusions(self, concept: Concept) -> list[Confusion]:
        signals = self._about(concept)
        settled = max((n for n, s in enumerate(signals) if s.event == "understood"), default=-1)
        return [
            Confusion(
                **signal.model_dump(include={"at", "page", "label", "document_id", "session_id"}),
                concept_id=concept.id,
                concept=concept.name,
                resolved=n < settled,
            )
            for n, signal in enumerate(signals)
            if signal.event == "stuck"
        ]

    def _about(self, concept: Concept) -> list[SignalRecord]:
        named = self._by_concept.get(concept.id, [])
        introduced = self._by_page.get((concept.ref.document_id, concept.page), [])
        return sorted(named + introduced, key=lambda signal: signal.at)
