"""Which concepts have given this reader trouble, and which of them are now understood."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import takewhile

from buddy_chat.records import SignalRecord
from buddy_chat.store.port import Journal
from buddy_shared.contracts.chat import Confusion
from buddy_shared.contracts.graph import LEADING_CONCEPTS, Concept, Surroundings, split_concept_id

# On a page that introduces nothing, only its foremost concepts are likely to be the trouble.
BLAMED_WITHOUT_AN_INTRODUCTION = 2
# Most of a book rests on its first chapter in some way. An old trouble is brought up only if the
# page rests on it this surely for each link between them, or it has recurred enough to make up.
BEARING = 0.06


def bears_on_the_page(strength: float, depth: int, trouble: Sequence[SignalRecord]) -> bool:
    return strength * len(trouble) >= BEARING * max(1, depth)


def blamed(surroundings: Surroundings) -> Sequence[Concept]:
    """Give the concepts that being stuck here counts against: above all, those new on the page."""
    if surroundings.named:
        return [surroundings.named]
    page = surroundings.page
    new = [each for each in page.concepts if each.lesson == page.ref and each.definition]
    return new[:LEADING_CONCEPTS] or page.concepts[:BLAMED_WITHOUT_AN_INTRODUCTION]


class History:
    """A concept's history is that of all its ids, in whichever document."""

    def __init__(self, signals: Iterable[SignalRecord]) -> None:
        """Take the signals oldest first."""
        self._signals = [signal for signal in signals if not signal.withdrawn]
        self._by_concept: defaultdict[str, list[int]] = defaultdict(list)
        # Signals given before a page's concepts were known, by document and page.
        self._by_page: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
        self._found: dict[str, list[SignalRecord]] = {}
        for place, signal in enumerate(self._signals):
            for concept in signal.concepts:
                self._by_concept[concept.id].append(place)
            if not signal.concepts:
                self._by_page[signal.document_id, signal.page].append(place)

    @classmethod
    async def of(cls, journal: Journal, space: str, concepts: Iterable[Concept]) -> "History":
        ids = {each for concept in concepts for each in concept.ids}
        documents = {split_concept_id(each)[0] for each in ids}
        # The journal's order, unlike the signals' own times, is proof against a wrong clock.
        signals = await journal.find(SignalRecord, space)
        return cls(each for each in signals if each.document_id in documents)

    def understood(self, concept: Concept) -> bool:
        signals = self._about(concept)
        return bool(signals) and signals[-1].signal == "understood"

    def last_understood(self, concept: Concept) -> datetime | None:
        return max((s.at for s in self._about(concept) if s.signal == "understood"), default=None)

    def open_trouble(self, concept: Concept) -> list[SignalRecord]:
        """Give the times that the reader was stuck on a concept since they last understood it."""
        since = takewhile(lambda each: each.signal == "stuck", reversed(self._about(concept)))
        return list(since)[::-1]

    def checked_since_trouble(self, concept: Concept) -> bool:
        """Tell whether a card has been answered since the reader was last stuck on a page."""
        signals = [s for s in self._about(concept) if s.checked or s.signal == "stuck"]
        return any(s.signal == "stuck" for s in signals) and signals[-1].checked

    def confusions(self, *concepts: Concept, latest: int | None = None) -> list[Confusion]:
        """Give each time that they were stuck on one of these, or the `latest`, newest first."""
        found = []
        for concept in concepts:
            stuck = [each for each in self._about(concept) if each.signal == "stuck"]
            settled = len(stuck) - len(self.open_trouble(concept))
            found += [(each, concept, n < settled) for n, each in enumerate(stuck)]
        if latest is not None:
            found = sorted(found, key=lambda each: each[0].at, reverse=True)[:latest]
        return [
            Confusion(**vars(each), concept_id=concept.id, concept=concept.name, resolved=resolved)
            for each, concept, resolved in found
        ]

    def _about(self, concept: Concept) -> list[SignalRecord]:
        if concept.id not in self._found:
            places = {place for each in concept.ids for place in self._by_concept.get(each, ())}
            places.update(self._by_page.get((concept.ref.document_id, concept.page), ()))
            self._found[concept.id] = [self._signals[place] for place in sorted(places)]
        return self._found[concept.id]
