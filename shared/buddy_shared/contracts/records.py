"""The life log: records as they are imported, and the facts that are drawn from them."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, date
from typing import Literal

from pydantic import AwareDatetime, JsonValue

from buddy_shared.contracts.base import Model

# Whoever writes "I" in a life log, a post or the user's half of a chat.
OWNER = ""
ID_CHARS = 20
# The tag of a message that Buddy took for a question.
ASKED_OF_BUDDY = "asked"

DateOrder = Literal["dmy", "mdy"]
Category = Literal["identity", "preference", "event", "money", "goal", "feeling", "skill", "habit"]
NodeKind = Literal[
    "Person", "Skill", "Goal", "Financial", "Activity", "Emotion", "Event", "Location"
]
Relation = Literal[
    "HAS_SKILL", "PURSUING", "EARNS_FROM", "STRUGGLES_WITH",
    "KNOWS", "DOES", "FEELS", "SPENDS_ON", "TOOK_PART_IN", "BEEN_TO", "LIVES_IN",
]  # fmt: skip


class Payment(Model):
    """`amount` is a decimal, as text, and negative for money going out.

    `currency` is an ISO 4217 code, or empty if the statement does not say.
    """

    amount: str
    currency: str
    payee: str
    flow: Literal["income", "spending", "transfer"]


class LogRecord(Model):
    """`id` is the file's own, if it gave one. `ts` keeps its zone, so its date is the writer's.

    `session` groups the turns of a conversation, and `extra` has the file's other fields.
    """

    id: str = ""
    ts: AwareDatetime
    source: str = ""
    type: str = ""
    text: str
    tags: list[str] = []
    refs: list[str] = []
    session: str = ""
    payment: Payment | None = None
    extra: dict[str, JsonValue] = {}


class Log(Model):
    """What is read from one file, in the file's order."""

    title: str
    records: list[LogRecord]
    warnings: list[str] = []


class Memory(Model):
    """A record, under an `id` that is the same in every file that holds it.

    The turns of one conversation share a `thread`, in which `position` orders those of one time.
    """

    id: str
    thread: str
    position: int
    record: LogRecord

    def setting(self) -> str:
        """Give, as JSON, all that may differ from one file that holds it to another."""
        return self.model_dump_json(exclude={"id": True, "record": {"text"}}, exclude_defaults=True)

    def within(self, setting: str) -> "Memory":
        fields = json.loads(setting)
        record = fields["record"] | {"text": self.record.text}
        return Memory.model_validate(fields | {"id": self.id, "record": record})


def as_memories(records: Iterable[LogRecord]) -> list[Memory]:
    """Identical records in one file are told apart by their occurrence."""
    seen: Counter[str] = Counter()
    threads: dict[tuple[str, str], str] = {}
    memories = []
    for position, record in enumerate(records):
        content = digest(record.ts.astimezone(UTC), record.source, record.type, record.text)
        name = digest(content, seen[content])
        seen[content] += 1
        # Two files may each have a session "1", so a thread is named after its first turn.
        thread = threads.setdefault((record.source, record.session), name) if record.session else ""
        memories.append(Memory(id=name, thread=thread, position=position, record=record))
    return memories


def digest(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:ID_CHARS]


class Period(Model):
    """Whole days, both ends included."""

    first: date
    last: date


class Tie(Model):
    """An edge of the graph, from a fact's speaker to a node."""

    relation: Relation
    kind: NodeKind
    name: str


class Fact(Model):
    """What `speaker` said of themselves, at `start` to `end` of a memory's text.

    `text` is the `quote` made to stand alone, and `when` the days that it speaks of, if it says.
    `attribute` names something that has one `value` at a time, such as "home" or "hourly rate".
    It is empty for what can be true beside anything else.
    With `ends`, the fact says that its attribute or its ties no longer hold.
    """

    memory_id: str
    start: int
    end: int
    quote: str
    speaker: str
    said_at: AwareDatetime
    text: str
    category: Category
    when: Period | None = None
    attribute: str = ""
    value: str = ""
    ends: bool = False
    ties: list[Tie] = []

    @property
    def id(self) -> str:
        """By its record and span, which outlast re-extraction."""
        return f"{self.memory_id}-{self.start}-{self.end}"


class Study(Model):
    """Memories, with the facts that were found in them."""

    memories: list[Memory]
    facts: list[Fact]
