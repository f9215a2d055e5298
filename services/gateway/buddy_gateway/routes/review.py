"""Recall cards and their answers."""

from typing import Annotated

from fastapi import APIRouter, Query

from buddy_gateway.routes.parameters import InSpace, ModelSeconds, PathId, Services
from buddy_gateway.routes.repeats import Once
from buddy_shared.contracts import review
from buddy_shared.contracts.base import Model
from buddy_shared.contracts.chat import Moment

router = APIRouter(prefix="/api", tags=["review"])


class NewRating(Model):
    rating: review.Rating


@router.get("/cards/due")
async def get_due_cards(
    bus: Services,
    space: InSpace,
    document_id: str | None = None,
    limit: Annotated[int, Query(ge=0, le=review.MAX_CARDS)] = 20,
    at: Moment | None = None,
) -> review.Due:
    """One card for each concept that is due now, or `at` another time."""
    return await bus.ask(review.GetDue(space=space, document_id=document_id, limit=limit, at=at))


@router.get("/cards")
async def get_deck(bus: Services, space: InSpace, document_id: str | None = None) -> review.Deck:
    """Every concept that has cards, due or not."""
    return await bus.ask(review.GetDeck(space=space, document_id=document_id))


@router.post("/reviews", status_code=201)
async def answer_card(
    bus: Services, space: InSpace, attempt: review.Attempt, once: Once, wait: ModelSeconds
) -> review.Review:
    return await bus.ask(review.AnswerCard(space=space, once=once, attempt=attempt), longer_by=wait)


@router.patch("/reviews/{review_id}")
async def regrade(
    bus: Services, space: InSpace, review_id: PathId, new: NewRating
) -> review.Review:
    """Overrule the mark, as for a right answer in other words."""
    return await bus.ask(review.Regrade(space=space, review_id=review_id, rating=new.rating))


@router.get("/documents/{document_id}/readiness")
async def get_readiness(
    bus: Services, space: InSpace, document_id: PathId, page: int
) -> review.Readiness:
    """Am I ready for the chapter that holds `page`? Answer its cards, and then ask again."""
    return await bus.ask(review.GetReadiness(space=space, document_id=document_id, page=page))
