"""A record with what it shows, and the kinds of source that records come from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple, Protocol

from buddy_profile.observations import Observation
from buddy_profile.observing.durations import DAY_MINUTES
from buddy_profile.wording import opening
from buddy_shared.contracts.memory import RecordCitation, RecordRef
from buddy_shared.contracts.profile import Evidence
from buddy_shared.contracts.records import LogRecord, Memory
from buddy_shared.contracts.refs import Citation

# `told` is what was said to Buddy, and `reading` what was read in it.
Kind = Literal["payment", "event", "mail", "prose", "told", "reading"]

QUOTES = 3
QUOTE_CHARS = 240
# What each signal or series looks for in prose.
_LABELS = {
    "exercise": "workout", "active_weeks": "workout", "rest": "rest", "sleep": "rest",
    "contact_weeks": "contact", "people": "contact", "social": "contact", "warmth": "bond",
    "reflection_weeks": "reflection", "lessons": "reflection", "reflections": "reflection",
    "learning_weeks": "learning", "learning": "learning", "milestones": "milestone",
}  # fmt: skip


class Source(NamedTuple):
    kind: Kind
    name: str


def source_of(record: LogRecord) -> Source:
    if record.payment or record.type == "transaction":
        return Source("payment", record.source)
    if record.type == "event":
        return Source("event", record.source)
    if record.type in ("sent", "inbox"):
        return Source("mail", record.source)
    said_to_buddy = record.source == "buddy" and record.type in ("chat_turn", "note")
    return Source("told" if said_to_buddy else "prose", record.source)


class Trace(Protocol):
    """Something that a figure rests on: a record, or an event of the reader's."""

    @property
    def day(self) -> date: ...

    @property
    def record_id(self) -> str: ...

    @property
    def citation(self) -> RecordCitation | Citation | None: ...


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    memory: Memory
    shows: Observation
    document_id: str
    day: date
    kind: Kind

    @classmethod
    def of(cls, memory: Memory, shows: Observation, document_id: str = "") -> "Entry":
        record = memory.record
        return cls(memory, shows, document_id, record.ts.date(), source_of(record).kind)

    @property
    def record_id(self) -> str:
        return self.memory.record.id or self.memory.id

    @property
    def citation(self) -> RecordCitation:
        return self.citing("")

    def citing(self, label: str) -> RecordCitation:
        """Quote the sentence that shows a label, or else the owner's words, or else the record."""
        text, parts = self.memory.record.text, (self.shows.where.get(label), self.shows.prose)
        quote = opening(next((each for each in parts if each and each in text), text), QUOTE_CHARS)
        return RecordCitation(ref=RecordRef.to(self.memory, self.document_id), quote=quote)

    @property
    def minutes(self) -> int:
        """Its duration, if it is timed. "3 days" does not say how many hours were spent."""
        minutes = self.shows.minutes or 0
        return minutes if minutes < DAY_MINUTES else 0


def once(entries: Iterable[Entry]) -> list[Entry]:
    """Keep the first of identical prose. Payments and events count each time."""
    first: dict[str, Entry] = {}
    for entry in entries:
        repeats = entry.kind in ("payment", "event") or not entry.shows.prose
        first.setdefault(entry.memory.id if repeats else entry.shows.prose, entry)
    return list(first.values())


def quotes(traces: Sequence[Trace], most: int = QUOTES, about: str = "") -> Evidence:
    """Cite the first few that read differently. `about` is the id of a signal or a series."""
    found: dict[str, RecordCitation | Citation] = {}
    for trace in traces:
        if len(found) == most:
            break
        label = _LABELS.get(about, "")
        if citation := trace.citing(label) if isinstance(trace, Entry) else trace.citation:
            found.setdefault(citation.quote, citation)
    return list(found.values())
