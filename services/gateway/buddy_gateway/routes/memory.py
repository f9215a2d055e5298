"""The long-term memory: records, facts and their graph."""

from datetime import MAXYEAR, MINYEAR, UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import ConfigDict, JsonValue, TypeAdapter

from buddy_gateway.routes.parameters import InSpace, PathId, Services
from buddy_gateway.routes.repeats import Once
from buddy_shared.contracts import memory
from buddy_shared.contracts.base import Model
from buddy_shared.contracts.records import Category, LogRecord
from buddy_shared.errors import InvalidError

MAX_FIELD_CHARS = 20_000

router = APIRouter(prefix="/api", tags=["memory"])


class NewRecord(Model):
    """A line of the native format. A time with no zone is in UTC, and no time means now."""

    model_config = ConfigDict(extra="allow")

    text: str
    ts: datetime | None = None
    id: str = ""
    source: str = "lifelog"
    type: str = ""
    tags: list[str] = []
    refs: list[str] = []
    session: str = ""

    def record(self) -> LogRecord:
        ts = self.ts or datetime.now().astimezone()
        known = self.model_dump(include=set(NewRecord.model_fields))
        zoned = ts if ts.tzinfo else ts.replace(tzinfo=UTC)
        if not MINYEAR < zoned.year < MAXYEAR:
            raise InvalidError(f"ts must be in the years {MINYEAR + 1} to {MAXYEAR - 1}.")
        try:
            record = LogRecord.model_validate(known | {"ts": zoned, "extra": self.model_extra})
            size = len(record.model_dump_json(exclude={"text"}))
            # Reading JSON allows less depth than writing it, and events wrap the record.
            TypeAdapter(JsonValue).validate_json("[" * 20 + record.model_dump_json() + "]" * 20)
        except ValueError as error:
            raise InvalidError(
                "The record holds half of a surrogate pair, or a field that is nested too deeply."
            ) from error
        if size > MAX_FIELD_CHARS:
            raise InvalidError(
                f"A record's fields besides its text may have {MAX_FIELD_CHARS} characters in all."
            )
        return record


class FactChange(Model):
    text: memory.Line


@router.post("/records", status_code=201)
async def add_record(
    bus: Services, space: InSpace, body: NewRecord, once: Once
) -> memory.RecordRef:
    return await bus.ask(memory.AddRecord(space=space, once=once, record=body.record()))


@router.get("/memories/{memory_id}")
async def get_memory(bus: Services, space: InSpace, memory_id: PathId) -> memory.Recollection:
    return await bus.ask(memory.GetMemory(space=space, memory_id=memory_id))


@router.delete("/memories/{memory_id}", status_code=204)
async def forget_memory(bus: Services, space: InSpace, memory_id: PathId) -> None:
    """Forget a record and its facts for good. Importing it again does not bring it back."""
    await bus.ask(memory.ForgetMemory(space=space, memory_id=memory_id))


@router.get("/facts")
async def list_facts(
    bus: Services,
    space: InSpace,
    history: bool = False,
    everyone: bool = False,
    as_of: memory.Day | None = None,
    q: Annotated[str, Query(max_length=500)] = "",
    category: Category | None = None,
    limit: Annotated[int, Query(ge=1, le=100_000)] = 1000,
) -> memory.Facts:
    """The owner's facts that hold, the latest first. `history` adds those that were closed."""
    wanted = {"history": history, "everyone": everyone, "as_of": as_of, "category": category}
    return await bus.ask(
        memory.ListFacts.model_validate(wanted | {"space": space, "words": q, "limit": limit})
    )


@router.get("/facts/graph")
async def get_life_graph(bus: Services, space: InSpace) -> memory.LifeGraph:
    return await bus.ask(memory.GetLifeGraph(space=space))


@router.patch("/facts/{fact_id}")
async def correct_fact(
    bus: Services, space: InSpace, fact_id: PathId, change: FactChange
) -> memory.KnownFact:
    return await bus.ask(memory.CorrectFact(space=space, fact_id=fact_id, text=change.text))


@router.delete("/facts/{fact_id}")
async def forget_fact(
    bus: Services, space: InSpace, fact_id: PathId, record: bool = False
) -> memory.KnownFact:
    """Forget a fact and its words for good. With `record`, the whole memory goes."""
    return await bus.ask(memory.ForgetFact(space=space, fact_id=fact_id, record=record))


@router.get("/owner")
async def get_owner(bus: Services, space: InSpace) -> memory.Owner:
    return await bus.ask(memory.GetOwner(space=space))


@router.put("/owner")
async def set_owner(bus: Services, space: InSpace, owner: memory.Owner) -> memory.Owner:
    return await bus.ask(memory.SetOwner(space=space, owner=owner))
