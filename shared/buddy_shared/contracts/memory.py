"""What can be asked of the long-term memory, and how its owner amends it."""

from datetime import date, datetime
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, JsonValue, StringConstraints

from buddy_shared.contracts.base import Done, Linked, Model, Request
from buddy_shared.contracts.records import (
    Category,
    Fact,
    LogRecord,
    Memory,
    NodeKind,
    Payment,
    Period,
    Relation,
    Tie,
)
from buddy_shared.contracts.retrieve import MAX_QUERY_CHARS, MAX_RESULTS, Hit

OWNER_HOLDER = "owner"
# Its version is the `seq` at which the whole space was last forgotten.
FORGETTING_HOLDER = "forgetting"

Scope = Literal["all", "documents", "memories"]
Fusion = Literal["score", "rank"]
Channel = Literal["keyword", "dense", "graph", "time", "speaker", "context"]
# A time is taken for its whole day.
Day = Annotated[
    date, BeforeValidator(lambda given: given[:10] if isinstance(given, str) else given)
]
Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]


# The first search of a space reads all its memories from disk, which takes seconds when it is full.
RECALL_SECONDS = 30.0


class RecordRef(Model):
    """`record_id` is the file's own id for the record, if it gave one, and else `memory_id`.

    `document_id` is an import that holds it, or empty if it was said to Buddy.
    """

    type: Literal["record"] = "record"
    record_id: str
    memory_id: str
    document_id: str
    ts: datetime
    source: str

    @classmethod
    def to(cls, memory: Memory, document_id: str) -> Self:
        record = memory.record
        return cls(
            record_id=record.id or memory.id,
            memory_id=memory.id,
            document_id=document_id,
            ts=record.ts,
            source=record.source,
        )

    @property
    def place(self) -> str:
        return f"{self.ts.day} {self.ts:%B %Y}"


class RecordCitation(Model):
    ref: RecordRef
    quote: str


class Organization(Linked):
    type: Literal["Organization"] = Field(default="Organization", alias="@type")
    name: str


class PropertyValue(Linked):
    type: Literal["PropertyValue"] = Field(default="PropertyValue", alias="@type")
    id: str = Field(alias="@id")
    name: str
    value: str
    description: str


class FeedItem(Linked):
    context: str = Field(default="https://schema.org", alias="@context")
    type: Literal["DataFeedItem"] = Field(default="DataFeedItem", alias="@type")
    id: str = Field(alias="@id")
    created: datetime = Field(alias="dateCreated")
    name: str
    description: str
    keywords: list[str]
    source: Organization = Field(alias="sourceOrganization")
    facts: list[PropertyValue] = Field(alias="additionalProperty")


class Recollection(Model):
    """A memory. `speaker` is empty for the owner's own words, and "-" for no one's."""

    ref: RecordRef
    text: str
    type: str
    speaker: str
    payment: Payment | None
    extra: dict[str, JsonValue]
    item: FeedItem


class MemoryHit(Recollection):
    """`score` only orders one search's hits. `similarity` is the cosine, where there is one.

    `coverage` is the share of the query's words, by rarity, that it and the turns around it have.
    """

    score: float
    similarity: float | None
    coverage: float


class Recalled(Model):
    """`people` are the speakers whom the query names, and `period` the time that it asks about.

    With `any_year`, that time's year is a guess. `weights` are the rarities of the query's words,
    and `unknown` the share of them in no memory at all.
    """

    results: list[MemoryHit] = []
    method: Literal["hybrid", "keyword"] = "keyword"
    people: list[str] = []
    period: Period | None = None
    any_year: bool = False
    weights: dict[str, float] = {}
    unknown: float = 0
    warnings: list[str] = []


class Recall(Request[Recalled]):
    """`first`, `last` and `as_of` are bounds, and `period` is a time to favour.

    "Last week" counts from `as_of`, or else today. `without` switches channels off.
    """

    topic = "retrieve.recall"
    timeout = RECALL_SECONDS

    query: Annotated[str, Field(max_length=MAX_QUERY_CHARS)]
    k: Annotated[int, Field(ge=1, le=MAX_RESULTS)] = 10
    document_id: str | None = None
    first: date | None = None
    last: date | None = None
    as_of: date | None = None
    period: Period | None = None
    fusion: Fusion = "score"
    without: list[Channel] = []


class Findings(Model):
    results: list[Hit | MemoryHit]
    method: Literal["hybrid", "keyword"]
    period: Period | None = None
    warnings: list[str] = []


class Find(Request[Findings]):
    """A search of the documents, the memories or both."""

    topic = "retrieve.find"
    timeout = RECALL_SECONDS

    scope: Scope
    terms: Recall


class GetMemory(Request[Recollection]):
    topic = "retrieve.memory"

    memory_id: str


class Paid(Model):
    citation: RecordCitation
    payment: Payment


class Payments(Model):
    payments: list[Paid] = []


class ListPayments(Request[Payments]):
    """Every payment within the bounds that has all the words of one of the `subjects`, if any."""

    topic = "retrieve.payments"
    timeout = RECALL_SECONDS

    subjects: list[str]
    first: date | None = None
    last: date | None = None


class KnownFact(Model):
    """A fact with its history. It holds from when it was said until `valid_to`.

    `replaced_by` is the fact that closed it. `speaker` is empty for the owner.
    """

    id: str
    text: str
    quote: str
    speaker: str
    category: Category
    attribute: str
    value: str
    ends: bool
    when: Period | None
    ties: list[Tie]
    valid_from: datetime
    valid_to: datetime | None = None
    replaced_by: str | None = None
    corrected: bool = False
    ref: RecordRef

    @property
    def citation(self) -> RecordCitation:
        return RecordCitation(ref=self.ref, quote=self.quote)


class Facts(Model):
    """`total` counts those that match, of which `facts` may be only the latest."""

    facts: list[KnownFact]
    total: int


class ListFacts(Request[Facts]):
    """The owner's facts that hold now or `as_of` a date, the latest first.

    With `history`, those that have been closed too, and with `everyone`, other speakers'.
    """

    topic = "graph.facts"

    history: bool = False
    everyone: bool = False
    as_of: date | None = None
    words: str = ""
    category: Category | None = None
    limit: int = 1000


class FactsBearingOn(Request[Facts]):
    """With their history: the facts of some memories, and of the attributes that a text names."""

    topic = "graph.facts-bearing"
    timeout = 3.0

    text: str
    memory_ids: list[str]


class GetFact(Request[KnownFact]):
    topic = "graph.fact"

    fact_id: str


class AwaitFacts(Request[Facts]):
    """Waits a moment for the journal's event `seq`, and gives the facts of its record `holder`."""

    topic = "graph.await-facts"
    timeout = 4.0

    holder: str
    seq: int


class Associations(Model):
    """How strongly the graph leads from a query to each memory, and the owner's other names."""

    memories: dict[str, float] = {}
    owner: list[str] = []


class Associate(Request[Associations]):
    """`people` are the speakers to start from. With none, it starts from all."""

    topic = "graph.associate"
    # A search is better without the graph than late.
    timeout = 2.0

    query: str
    people: list[str]


class LifeNode(Model):
    id: str
    kind: NodeKind
    name: str


class LifeEdge(Model):
    """`ts` is when it was first said, and `facts` are the ids of those that say it."""

    source: str
    target: str
    type: Relation | Literal["CO_OCCURS_WITH", "UPDATED_TO"]
    ts: datetime
    valid_to: datetime | None
    facts: list[str]


class LifeGraph(Model):
    nodes: list[LifeNode]
    edges: list[LifeEdge]


class GetLifeGraph(Request[LifeGraph]):
    topic = "graph.life"


class Owner(Model):
    """The names and mail addresses under which the space's own person speaks."""

    names: Annotated[list[Line], Field(max_length=50)] = []


class GetOwner(Request[Owner]):
    topic = "chat.owner.get"


class SetOwner(Request[Owner]):
    topic = "chat.owner.set"

    owner: Owner


class AddRecord(Request[RecordRef]):
    topic = "chat.record.add"

    record: LogRecord


class CorrectFact(Request[KnownFact]):
    topic = "chat.fact.correct"

    fact_id: str
    text: Line


class ForgetFact(Request[KnownFact]):
    """With `record`, the memory that it came from goes too."""

    topic = "chat.fact.forget"

    fact_id: str
    record: bool = False


class ForgetMemory(Request[Done]):
    topic = "chat.memory.forget"

    memory_id: str


def feed_item(memory: Memory, facts: list[Fact]) -> FeedItem:
    record = memory.record
    return FeedItem.model_validate(
        {
            "id": memory.id,
            "created": record.ts,
            "name": " ".join(filter(None, (record.source, record.type))) or "record",
            "description": record.text,
            "keywords": record.tags,
            "source": {"name": record.source},
            "facts": [
                {
                    "id": fact.id,
                    "name": fact.attribute or fact.category,
                    "value": fact.text,
                    "description": fact.quote,
                }
                for fact in facts
            ],
        }
    )
