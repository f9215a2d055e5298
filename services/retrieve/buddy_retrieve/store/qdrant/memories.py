"""Memories, their facts and their vectors on a Qdrant server.

One writer at a time has a space's lease. Readers take none.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from typing import TypeVar

from qdrant_client import AsyncQdrantClient, models

from buddy_retrieve.store.memory_port import Changes, Kept, Key, Mark
from buddy_retrieve.store.memory_rows import vectors_of, with_facts
from buddy_retrieve.store.qdrant.entry import Entry
from buddy_retrieve.store.qdrant.layout import MEMORIES
from buddy_retrieve.store.qdrant.ledger import Ledger
from buddy_retrieve.store.qdrant.points import Payload, Points, only, point_id
from buddy_retrieve.store.qdrant.writer import Head, Writer
from buddy_shared.amendments import memory_id_of
from buddy_shared.bus.leases import Leases
from buddy_shared.contracts.events import MemoriesEmbedded, MemoryAmended, SpaceForgotten
from buddy_shared.contracts.memory import FORGETTING_HOLDER
from buddy_shared.contracts.records import Study

T = TypeVar("T")

ENTRIES_AT_ONCE = 256


class QdrantMemories:
    def __init__(self, client: AsyncQdrantClient, leases: Leases) -> None:
        self._points = Points(client, MEMORIES.alias)
        self._ledger = Ledger(client)
        self._leases = leases

    async def hold(
        self, space: str, holder: str, version: int, study: Study, *, imported: bool
    ) -> None:
        async with self._writing(space) as writer:
            if (await self._ledger.read("holder", space, holder)).get("version", -1) >= version:
                return
            dropped = set(await self.held_by(space, holder)) - {each.id for each in study.memories}
            for some in _chunks(list(with_facts(study))):
                async with writer.editing(memory.id for memory, _ in some) as entries:
                    for memory, facts in some:
                        entry = entries[memory.id]
                        entry.hold(holder, memory, facts, writer.numbers, imported=imported)
            for ids in _chunks(sorted(dropped)):
                async with writer.editing(ids) as entries:
                    for entry in entries.values():
                        entry.release(holder, writer.numbers)
            # Last, so that after a crash the event is taken up again.
            await self._ledger.advance("holder", space, holder, version=version)

    async def amend(self, event: MemoryAmended) -> None:
        memory_id = memory_id_of(event.target)
        async with self._writing(event.space) as writer, writer.editing([memory_id]) as entries:
            forgetting = await self._ledger.read("holder", event.space, FORGETTING_HOLDER)
            if event.seq >= forgetting.get("version", 0):
                entries[memory_id].amend(event, writer.numbers)

    async def drop_amendments(self, event: SpaceForgotten) -> None:
        space = event.space
        async with self._writing(space) as writer:
            await self._ledger.advance("holder", space, FORGETTING_HOLDER, version=event.seq)
            found = self._points.scan(only(space=space), ["id", "amendments"])
            for ids in _chunks([each["id"] async for each in found if each["amendments"]]):
                async with writer.editing(ids) as entries:
                    for entry in entries.values():
                        entry.drop_amendments(before=event.seq)

    async def put_vectors(self, event: MemoriesEmbedded) -> None:
        ids = map(memory_id_of, event.texts)
        async with self._writing(event.space) as writer, writer.editing(ids) as entries:
            for name, text, vector in vectors_of(event):
                entry = entries[memory_id_of(name)]
                if entry.unembedded(event.model).get(name) == text:
                    entry.embed(name, event.model, vector, next(writer.numbers))

    async def unembedded(
        self, space: str, model: str, *, holder: str | None = None, memory_id: str | None = None
    ) -> dict[str, str]:
        fields = ["id", "texts", "vectors"]
        if memory_id and not holder:
            found = await self._points.get([point_id(space, memory_id)], fields)
        else:
            scope = only(space=space, holders=holder) if holder else only(space=space, noted=True)
            found = [each async for each in self._points.scan(_lacking(scope, model), fields)]
        return {
            name: text for each in found for name, text in Entry(**each).unembedded(model).items()
        }

    async def unembedded_spaces(self, model: str) -> list[str]:
        found = self._points.scan(_lacking(only(noted=True), model), ["space"])
        return sorted({each["space"] async for each in found})

    async def changes(self, space: str, model: str, since: Mark) -> Changes:
        head = await Head.of(space, self._ledger)
        mark = Mark(head.epoch, head.shown, head.shown)
        seen = since.key if since.epoch == head.epoch else 0
        if seen >= head.shown:
            return Changes(mark, [], [])
        scope = only(space=space, latest=models.Range(gt=seen))
        found = [
            each async for each in self._points.scan(scope, ["id", "number", "key", "vectors"])
        ]
        return await asyncio.to_thread(_changes, found, model, seen, mark)

    async def get(self, space: str, memory_ids: list[str]) -> dict[str, Kept]:
        ids = [point_id(space, each) for each in dict.fromkeys(memory_ids)]
        found = await self._points.get(ids, ["id", "imports", "memory", "facts"])
        return {
            entry.id: Kept(*entry.row.parsed(), max(entry.imports, default=""))
            for entry in sorted((Entry(**each) for each in found), key=lambda entry: entry.id)
            if entry.memory
        }

    async def held_by(self, space: str, holder: str) -> list[str]:
        scope = only(space=space, holders=holder)
        return [each["id"] async for each in self._points.scan(scope, ["id"])]

    @asynccontextmanager
    async def _writing(self, space: str) -> AsyncIterator[Writer]:
        async with self._leases.hold(f"memories/{space}"):
            writer = Writer(self._points, self._ledger, space, await Head.of(space, self._ledger))
            await writer.recover()
            yield writer


def _chunks(things: Sequence[T]) -> Iterator[Sequence[T]]:
    return (things[at : at + ENTRIES_AT_ONCE] for at in range(0, len(things), ENTRIES_AT_ONCE))


def _lacking(scope: models.Filter, model: str) -> models.Filter:
    return models.Filter(must=scope.must, must_not=only(embedded_by=model).must)


def _changes(found: list[Payload], model: str, seen: int, mark: Mark) -> Changes:
    entries, new = [Entry(**each) for each in found], range(seen + 1, mark.key + 1)
    keys = sorted((each.number, each.key) for each in entries if each.number in new)
    vectors = sorted(
        (vector.number, each.id, vector.data)
        for each in entries
        for vector in each.vectors.values()
        if vector.model == model and vector.number in new
    )
    return Changes(
        mark, [Key.model_validate_json(key) for _, key in keys], [each[1:] for each in vectors]
    )
