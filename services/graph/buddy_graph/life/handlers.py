"""What graph consumes and answers of the long-term memory."""

from buddy_graph.life.queries import LifeQueries
from buddy_graph.store.life_port import LifeStore, Statement
from buddy_shared.bus.client import Bus
from buddy_shared.bus.erasures import Erasures
from buddy_shared.contracts import events, memory
from buddy_shared.contracts.records import Study


def register(bus: Bus, store: LifeStore, queries: LifeQueries, erasures: Erasures) -> None:
    async def keep_import(event: events.FactsExtracted) -> None:
        held = statements(await bus.blobs.load(event.study, Study), event.document_id)
        await store.hold(event.space, event.document_id, event.version_held, held)
        parts = events.FACTS_PARTS
        await bus.publish(events.StageFinished.following(event, stage="facts", parts=parts))

    async def keep_noted(event: events.MemoryStudied) -> None:
        await store.hold(event.space, event.holder, event.noted, statements(event.study, ""))

    async def start_afresh(event: events.SpaceForgotten) -> None:
        await store.drop_amendments(event)
        await erasures.announce(event.space)

    bus.answer(memory.ListFacts, queries.facts)
    bus.answer(memory.FactsBearingOn, queries.bearing_on)
    bus.answer(memory.GetFact, queries.fact)
    bus.answer(memory.AwaitFacts, queries.awaited)
    bus.answer(memory.Associate, queries.associate)
    bus.answer(memory.GetLifeGraph, queries.graph)
    bus.consume(events.FactsExtracted, keep_import, stage="facts")
    bus.consume(events.MemoryStudied, keep_noted)
    bus.consume(events.MemoryAmended, store.amend)
    bus.consume(events.OwnerNamed, store.name_owner)
    bus.consume(events.SpaceForgotten, start_afresh)


def statements(study: Study, document_id: str) -> list[Statement]:
    memories = {each.id: each for each in study.memories}
    return [
        Statement(
            fact=fact,
            ref=memory.RecordRef.to(memories[fact.memory_id], document_id),
            position=memories[fact.memory_id].position,
        )
        for fact in study.facts
    ]
