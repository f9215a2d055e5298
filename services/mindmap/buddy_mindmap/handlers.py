"""What mindmap consumes and answers."""

from buddy_mindmap.making import Maker
from buddy_mindmap.queries import Queries
from buddy_mindmap.store.port import MapStore
from buddy_shared.bus.client import Bus
from buddy_shared.contracts import events, mindmap


def register(bus: Bus, store: MapStore, maker: Maker, queries: Queries) -> None:
    async def draw(event: events.ConceptsExtracted) -> None:
        await maker.by_rules(event)
        await bus.publish(events.StageFinished.following(event, stage="mindmap"))

    async def enrich(event: events.EnrichmentRequested) -> None:
        ended = {"part": 0, "parts": event.parts, "skipped": await maker.enrich(event)}
        await bus.publish(events.StageFinished.following(event, stage="enrich", **ended))

    bus.answer(mindmap.GetMindMap, queries.mind_map)
    bus.answer(mindmap.ExportMindMap, queries.export)
    bus.answer(mindmap.Regenerate, queries.regenerate)
    bus.answer(mindmap.GetProgress, queries.progress)
    bus.consume(events.ConceptsExtracted, draw, stage="mindmap")
    bus.consume(events.MindMapRequested, maker.regenerate, stage="mindmap")
    bus.consume(events.EnrichmentRequested, enrich, stage="enrich")
    bus.consume(events.EnrichmentAccepted, maker.restore)
    bus.consume(events.DocumentDeleted, store.remove)
