"""Makes the maps and stores them. Work runs on threads, so that requests are answered meanwhile."""

import asyncio
from typing import Protocol, TypeVar

from buddy_mindmap.jobs import Jobs
from buddy_mindmap.rules.drawing import draw
from buddy_mindmap.source import Source
from buddy_mindmap.store.port import MapStore
from buddy_mindmap.topics import flatten
from buddy_mindmap.written.records import FINAL, Written
from buddy_mindmap.written.writing import Commission, Writer, map_from
from buddy_shared.contracts.base import Model
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.concepts import ConceptMap
from buddy_shared.contracts.events import (
    DocumentEvent,
    EnrichmentAccepted,
    EnrichmentRequested,
    MindMapRequested,
)
from buddy_shared.contracts.ingest import BOOK, CONCEPTS
from buddy_shared.contracts.mindmap import MindMap
from buddy_shared.errors import no_model
from buddy_shared.llm.faults import ModelError

M = TypeVar("M", bound=Model)

NO_TEXT = "The document has no text to map."
UNCHANGED = "The mind map was left as it was."
UNTRANSLATED = "The map was not translated."


class Shelf(Protocol):
    async def load(self, name: str, model: type[M]) -> M: ...


def map_by_rules(document_id: str, source: Source, concepts: ConceptMap) -> MindMap:
    nodes, edges = flatten(draw(source, concepts), document_id, source.book)
    warnings = [] if edges else [NO_TEXT]
    return MindMap(
        method="rules", language=source.language, nodes=nodes, edges=edges, warnings=warnings
    )


class Maker:
    def __init__(self, store: MapStore, blobs: Shelf, jobs: Jobs, writer: Writer | None) -> None:
        self._store = store
        self._blobs = blobs
        self._jobs = jobs
        self._writer = writer

    async def by_rules(self, origin: DocumentEvent) -> None:
        await self._draw(origin, *await self._load(origin))

    async def enrich(self, event: EnrichmentRequested) -> str | None:
        """Have the model write a map, unless it has. Give the reason if none came of it."""
        attempt = f"{event.generation}-{event.seq}"
        async with self._jobs.running(event, attempt) as tell:
            source, concepts = await self._load(event)
            job = Commission(event, attempt, source.language, False, source, concepts, tell)
            reason = await self._write(job)
            await self._store.remark(event, [reason] if reason else [])
        return reason

    async def regenerate(self, event: MindMapRequested) -> None:
        async with self._jobs.running(event, event.id) as tell:
            source, concepts = await self._load(event)
            language = source.language if event.language == "auto" else event.language
            await self._draw(event, source, concepts)
            reason = None
            if (
                self._writer
                or "llm" in (await self._store.get(event.space, event.document_id)).maps
            ):
                job = Commission(event, event.id, language, True, source, concepts, tell)
                reason = await self._write(job)
            elif language != source.language:
                reason = f"{UNTRANSLATED} {no_model()}"
            await self._store.remark(event, [reason] if reason else [])

    async def restore(self, event: EnrichmentAccepted) -> None:
        if event.key == FINAL:
            source = await self._source(event)
            await self._keep(event, Written.model_validate_json(event.body), event.model, source)

    async def _write(self, job: Commission) -> str | None:
        if not self._writer:
            return f"{UNCHANGED} {no_model()}"
        if not job.source.lines:
            return None
        try:
            written = await self._writer.write(job)
        except ModelError as error:
            return f"{UNCHANGED} {error}"
        # Ingest passes the outline on too, but the map must be there when the job ends.
        if written:
            await self._keep(job.origin, written, self._writer.name, job.source)
        return None

    async def _draw(self, origin: DocumentEvent, source: Source, concepts: ConceptMap) -> None:
        made = await asyncio.to_thread(map_by_rules, origin.document_id, source, concepts)
        await self._store.put(origin, made)

    async def _keep(
        self, origin: DocumentEvent, written: Written, model: str, text: Source
    ) -> None:
        made = await asyncio.to_thread(map_from, written, model, origin.document_id, text)
        await self._store.put(origin, made, written.round)

    async def _load(self, origin: DocumentEvent) -> tuple[Source, ConceptMap]:
        concepts = await self._blobs.load(origin.blob(CONCEPTS), ConceptMap)
        return await self._source(origin), concepts

    async def _source(self, origin: DocumentEvent) -> Source:
        return await asyncio.to_thread(Source, await self._blobs.load(origin.blob(BOOK), Book))
