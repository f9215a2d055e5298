"""What the owner tells the memory outright: a record, a correction, a forgetting, their names."""

from contextlib import suppress
from datetime import UTC, datetime

from buddy_chat.forgetting import Unsaying
from buddy_chat.records import AmendmentRecord, LoggedRecord, OwnerRecord
from buddy_chat.scribe import Scribe
from buddy_chat.store.port import Journal
from buddy_shared.contracts import memory as api
from buddy_shared.contracts.base import Done
from buddy_shared.contracts.records import as_memories
from buddy_shared.errors import ConflictError, InvalidError, UnavailableError
from buddy_shared.peers import Peers

MAX_RECORD_CHARS = 20_000


class Amender:
    def __init__(self, journal: Journal, peers: Peers, scribe: Scribe) -> None:
        self._journal = journal
        self._peers = peers
        self._scribe = scribe

    async def add(self, request: api.AddRecord) -> api.RecordRef:
        """The same record again is the same memory."""
        if not 0 < len(request.record.text.strip()) <= MAX_RECORD_CHARS:
            raise InvalidError(f"A record's text must have 1 to {MAX_RECORD_CHARS} characters.")
        (memory,) = as_memories([request.record])
        name = request.once or memory.id
        async with self._journal.revising(request.space):
            # A repeat that names no time has been given a later one than the first was.
            known = await self._journal.get(LoggedRecord, request.space, name)
            record = LoggedRecord(
                id=name, space=request.space, at=datetime.now(UTC), record=request.record
            )
            if known and request.once:
                record, memory = known, known.memory()
            if await self._journal.get(AmendmentRecord, request.space, memory.id):
                raise ConflictError("That record has been forgotten, and cannot be brought back.")
            seq = await self._scribe.write([record])
        await self._awaited(request.space, record.id, seq)
        return api.RecordRef.to(memory, "")

    async def correct(self, request: api.CorrectFact) -> api.KnownFact:
        wanted = api.GetFact(space=request.space, fact_id=request.fact_id)
        async with self._journal.revising(request.space):
            fact = await self._peers.ask(wanted)
            await self._amend(request.space, fact.id, request.text)
        return await self._peers.ask(wanted)

    async def forget_fact(self, request: api.ForgetFact) -> api.KnownFact:
        fact = await self._peers.ask(api.GetFact(space=request.space, fact_id=request.fact_id))
        await self._forget(request.space, fact.ref.memory_id if request.record else fact.id)
        return fact

    async def forget_memory(self, request: api.ForgetMemory) -> Done:
        await self._peers.ask(api.GetMemory(**dict(request)))
        await self._forget(request.space, request.memory_id)
        return Done()

    async def owner(self, request: api.GetOwner) -> api.Owner:
        record = await self._journal.get(OwnerRecord, request.space, api.OWNER_HOLDER)
        return api.Owner(names=record.names if record else [])

    async def name_owner(self, request: api.SetOwner) -> api.Owner:
        place = {"id": api.OWNER_HOLDER, "space": request.space, "at": datetime.now(UTC)}
        record = OwnerRecord.model_validate(place | {"names": request.owner.names})
        async with self._journal.revising(request.space):
            seq = await self._scribe.write([record])
        await self._awaited(request.space, record.id, seq)
        return request.owner

    async def _forget(self, space: str, target: str) -> None:
        async with self._journal.revising(space):
            await Unsaying([target]).apply(self._journal, space)
            await self._amend(space, target, None)

    async def _amend(self, space: str, target: str, text: str | None) -> None:
        record = AmendmentRecord(id=target, space=space, at=datetime.now(UTC), text=text)
        await self._awaited(space, target, await self._scribe.write([record]))

    async def _awaited(self, space: str, holder: str, seq: int) -> None:
        """Give graph a moment, so that the next read shows the change."""
        with suppress(UnavailableError):
            await self._peers.ask(api.AwaitFacts(space=space, holder=holder, seq=seq))
