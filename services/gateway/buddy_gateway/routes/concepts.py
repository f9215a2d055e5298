"""One concept's links, the way to it, and the reader's corrections."""

from fastapi import APIRouter

from buddy_gateway.routes.parameters import InSpace, PathId, Services
from buddy_gateway.routes.repeats import Once
from buddy_shared.contracts import corrections
from buddy_shared.contracts.chat import GetReadingPath, ListPrimers, Primers
from buddy_shared.contracts.graph import ConceptLinks, GetConcept, ReadingPath

router = APIRouter(prefix="/api", tags=["concepts"])


@router.get("/concepts/{concept_id}")
async def get_concept(bus: Services, space: InSpace, concept_id: PathId) -> ConceptLinks:
    """What a concept needs, and what depends on it."""
    return await bus.ask(GetConcept(space=space, concept_id=concept_id))


@router.get("/documents/{document_id}/path")
async def get_reading_path(
    bus: Services,
    space: InSpace,
    document_id: PathId,
    page: int | None = None,
    concept_id: str | None = None,
) -> ReadingPath:
    """The earlier pages to read before a concept or a page, less what is understood."""
    return await bus.ask(
        GetReadingPath(space=space, document_id=document_id, page=page, concept_id=concept_id)
    )


@router.get("/primers")
async def list_primers(bus: Services, space: InSpace) -> Primers:
    return await bus.ask(ListPrimers(space=space))


@router.post("/corrections", status_code=201)
async def correct(
    bus: Services, space: InSpace, correction: corrections.Correcting, once: Once
) -> corrections.Correction:
    return await bus.ask(corrections.Correct(space=space, once=once, correction=correction))


@router.get("/documents/{document_id}/corrections")
async def list_corrections(
    bus: Services, space: InSpace, document_id: PathId
) -> corrections.Corrections:
    return await bus.ask(corrections.ListCorrections(space=space, document_id=document_id))


@router.delete("/corrections/{correction_id}", status_code=204)
async def undo_correction(bus: Services, space: InSpace, correction_id: PathId) -> None:
    await bus.ask(corrections.UndoCorrection(space=space, correction_id=correction_id))
