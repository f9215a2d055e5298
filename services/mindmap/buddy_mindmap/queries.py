"""What mindmap answers."""

from collections.abc import Awaitable, Callable
from uuid import uuid4

from buddy_mindmap.exports import export
from buddy_mindmap.jobs import Jobs
from buddy_mindmap.store.port import MapStore
from buddy_shared.contracts.base import Event
from buddy_shared.contracts.events import MindMapRequested
from buddy_shared.contracts.ingest import Document, GetDocument
from buddy_shared.contracts.mindmap import (
    Export,
    ExportMindMap,
    GetMindMap,
    GetProgress,
    MindMap,
    Progress,
    Regenerate,
)
from buddy_shared.errors import BuddyError, ConflictError, NotFoundError, no_pages
from buddy_shared.peers import Peers

UNDER_WAY = ("pending", "running")


class Queries:
    def __init__(
        self, store: MapStore, jobs: Jobs, peers: Peers, publish: Callable[[Event], Awaitable[None]]
    ) -> None:
        self._store = store
        self._jobs = jobs
        self._peers = peers
        self._publish = publish

    async def mind_map(self, request: GetMindMap | ExportMindMap) -> MindMap:
        kept = await self._store.get(request.space, request.document_id)
        if not kept.maps:
            raise _no_map(await self._document(request.space, request.document_id))
        found = kept.maps.get(request.method or ("llm" if "llm" in kept.maps else "rules"))
        if not found:
            raise NotFoundError(
                f"This document has no map by the method {request.method!r}. Leave the method out."
            )
        return found.model_copy(update={"warnings": found.warnings + (kept.remarks or [])})

    async def export(self, request: ExportMindMap) -> Export:
        return Export(text=export(await self.mind_map(request), request.format))

    async def regenerate(self, request: Regenerate) -> Progress:
        document = await self._document(request.space, request.document_id)
        if document.stages["concepts"] != "done":
            raise _no_map(document)
        event = MindMapRequested(
            id=uuid4().hex, generation=document.generation, **request.model_dump()
        )
        self._jobs.expect(event, event.id)
        try:
            await self._publish(event)
        except BaseException:
            self._jobs.forget(event, event.id)
            raise
        return Progress(step="waiting")

    async def progress(self, request: GetProgress) -> Progress:
        if step := self._jobs.step(request.space, request.document_id):
            return Progress(step=step)
        document = await self._document(request.space, request.document_id)
        kept = await self._store.get(request.space, request.document_id)
        tried = kept.remarks is not None and kept.generation == document.generation
        due = [document.stages["mindmap"]] + [document.stages["enrich"]] * (not tried)
        waiting = not document.error and any(state in UNDER_WAY for state in due)
        return Progress(step="waiting" if waiting else "done")

    async def _document(self, space: str, document_id: str) -> Document:
        document = await self._peers.ask(GetDocument(space=space, document_id=document_id))
        if document.kind == "log":
            raise no_pages(document.title)
        return document


def _no_map(document: Document) -> BuddyError:
    if document.error:
        return ConflictError(f"{document.title!r} has no mind map. {document.error}")
    if document.stages["mindmap"] in UNDER_WAY:
        return ConflictError(f"{document.title!r} is still being read. Try again in a moment.")
    return ConflictError(f"{document.title!r} has no mind map. `buddy rebuild` makes one.")
