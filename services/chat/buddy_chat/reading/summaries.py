"""What happened in a session, as records and in a few sentences."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from buddy_chat.records import QuestionRecord, SessionRecord, SignalRecord, VisitRecord
from buddy_chat.store.port import Journal
from buddy_shared.contracts.refs import cited

MAX_LISTED = 4


@dataclass(frozen=True)
class Activity:
    visits: list[VisitRecord]
    signals: list[SignalRecord]
    questions: list[QuestionRecord]

    @classmethod
    async def of(cls, journal: Journal, session: SessionRecord) -> Self:
        signals = await journal.find(SignalRecord, session.space, session_id=session.id)
        return cls(
            await journal.find(VisitRecord, session.space, session_id=session.id),
            [signal for signal in signals if not signal.withdrawn],
            await journal.find(QuestionRecord, session.space, session_id=session.id),
        )

    @property
    def seconds(self) -> float:
        return sum(visit.seconds for visit in self.visits)

    @property
    def pages_read(self) -> dict[int, str]:
        """Map each page that was read to its label, in the book's order."""
        return dict(sorted((visit.page, visit.label) for visit in self.visits if visit.read))

    def summary(self) -> str:
        stuck = [each for each in self.signals if each.signal == "stuck"]
        hard = (
            cited(each.page, each.label) + (f" ({each.concepts[0].name})" if each.concepts else "")
            for each in stuck
        )
        resolved = (c.name for s in self.signals if s.signal == "understood" for c in s.concepts)
        asked = (concept.name for question in self.questions for concept in question.concepts)
        sentences = [
            self._reading(),
            _sentence("Hard:", hard),
            _sentence("Now understood:", resolved),
            _sentence("You asked about", asked),
        ]
        return " ".join(filter(None, sentences)) or "No page was read."

    def _reading(self) -> str:
        places = [cited(*each) for each in self.pages_read.items()]
        if not places:
            return ""
        pages = f"{len(places)} pages, from {places[0]} to {places[-1]},"
        time_in: Counter[str] = Counter()
        for visit in self.visits:
            time_in[visit.section] += round(visit.seconds) if visit.section else 0
        ((section, seconds),) = time_in.most_common(1)
        where = f", the most of it on “{section}”" if seconds else ""
        minutes = max(1, round(self.seconds / 60))
        return f"You read {pages if len(places) > 1 else places[0]} in {minutes} min{where}."


def _sentence(opening: str, items: Iterable[str]) -> str:
    listed = list(dict.fromkeys(items))
    more = f" and {len(listed) - MAX_LISTED} more" if len(listed) > MAX_LISTED else ""
    return f"{opening} {', '.join(listed[:MAX_LISTED])}{more}." if listed else ""
