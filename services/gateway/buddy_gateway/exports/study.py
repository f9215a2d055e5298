"""All that the services know of one reader's study of one document."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from buddy_shared.bus.client import Bus
from buddy_shared.contracts.chat import Annotation, ListAnnotations
from buddy_shared.contracts.graph import GetGraph, GetOutline, GetPage, Graph, Outline
from buddy_shared.contracts.ingest import GetDocument
from buddy_shared.contracts.mindmap import GetMindMap, MindMap
from buddy_shared.contracts.timeline import GetGrasp, Grasp
from buddy_shared.errors import ConflictError, no_pages


@dataclass(frozen=True)
class Study:
    """`annotations` are in reading order."""

    document_id: str
    outline: Outline
    graph: Graph
    grasp: Grasp
    annotations: list[Annotation]
    mind_map: MindMap | None


async def study_of(bus: Bus, space: str, document_id: str) -> Study:
    about = {"space": space, "document_id": document_id}
    document = await bus.ask(GetDocument.model_validate(about))
    if document.kind == "log":
        raise no_pages(document.title)
    # Half a folder would have the command remove the notes of the other half.
    if {"pending", "running"} & {document.stages["concepts"], document.stages["mindmap"]}:
        cause = document.error or "It is still being read. Try again in a moment."
        raise ConflictError(f"{document.title!r} has no notes yet. {cause}")
    mind_map = None
    with suppress(ConflictError):
        mind_map = await bus.ask(GetMindMap.model_validate(about))
    annotations = (await bus.ask(ListAnnotations.model_validate(about))).annotations
    outline = await bus.ask(GetOutline.model_validate(about))
    texts = {
        page: (await bus.ask(GetPage(space=space, document_id=document_id, page=page))).text
        for page, count in Counter(each.page for each in annotations).items()
        if count > 1 and page <= len(outline.labels)
    }
    return Study(
        document_id,
        outline,
        await bus.ask(GetGraph.model_validate(about)),
        await bus.ask(GetGrasp.model_validate(about)),
        sorted(annotations, key=lambda a: (a.page, _start(a, texts.get(a.page, "")), a.created_at)),
        mind_map,
    )


def _start(annotation: Annotation, page: str) -> int:
    """A note on the whole page comes after its highlights."""
    quote, text = "".join(annotation.quote.split()), "".join(page.split())
    before = text.split(quote, annotation.occurrence + 1) if quote else [text]
    return len(quote.join(before[:-1])) if len(before) > 1 else len(text)
