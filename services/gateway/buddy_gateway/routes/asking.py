"""Questions, search, and the language model."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from buddy_gateway.routes.parameters import InSpace, ModelSeconds, PathId, Services
from buddy_gateway.routes.repeats import Once
from buddy_gateway.streaming import EVENT_STREAM, answer_events
from buddy_shared.contracts.chat import Answer, Ask, Question
from buddy_shared.contracts.health import CheckModel, ModelReport
from buddy_shared.contracts.ingest import Document, Enrich, GetDocument
from buddy_shared.contracts.memory import Channel, Day, Find, Findings, Fusion, Recall, Scope
from buddy_shared.contracts.retrieve import MAX_QUERY_CHARS, MAX_RESULTS
from buddy_shared.errors import InvalidError

router = APIRouter(prefix="/api", tags=["asking"])


class ChatRequest(Question):
    stream: bool = False


@router.post("/chat", response_model=Answer, responses={200: {"content": {EVENT_STREAM: {}}}})
async def chat(
    bus: Services, space: InSpace, body: ChatRequest, wait: ModelSeconds, once: Once
) -> Answer | StreamingResponse:
    """Answer from the library. With `stream`, send `delta` events and then one `answer` event."""
    ask = Ask(space=space, once=once, question=body)
    if body.stream:
        return StreamingResponse(await answer_events(bus, ask, wait), media_type=EVENT_STREAM)
    return await bus.ask(ask, longer_by=wait)


@router.get("/model")
async def check_model(bus: Services, wait: ModelSeconds) -> ModelReport:
    """Test the connection to the language model."""
    return await bus.ask(CheckModel(), longer_by=wait)


@router.post("/documents/{document_id}/enrich", status_code=202)
async def enrich(bus: Services, space: InSpace, document_id: PathId) -> Document:
    """Spend another budget of the model's calls on a document."""
    return await bus.ask(Enrich(space=space, document_id=document_id))


@router.get("/search")
async def search(
    bus: Services,
    space: InSpace,
    q: Annotated[str, Query(min_length=1, max_length=MAX_QUERY_CHARS)],
    k: Annotated[int, Query(ge=1, le=MAX_RESULTS)] = 10,
    document_id: str | None = None,
    scope: Scope = "all",
    first: Annotated[Day | None, Query(alias="from")] = None,
    last: Annotated[Day | None, Query(alias="to")] = None,
    as_of: Day | None = None,
    fusion: Fusion = "score",
    without: Annotated[list[Channel] | None, Query()] = None,
) -> Findings:
    """Search the documents and the memories. The dates and the rest bear on memories alone."""
    if not q.strip():
        raise InvalidError("q is blank. Give some words to search for.")
    if first and last and last < first:
        raise InvalidError("`to` is before `from`.")
    terms = Recall(
        query=q,
        k=k,
        document_id=document_id,
        first=first,
        last=last,
        as_of=as_of,
        fusion=fusion,
        without=without or [],
    )
    found = await bus.ask(Find(space=space, scope=scope, terms=terms))
    if document_id and not found.results:
        # No match and no such document are different answers.
        await bus.ask(GetDocument(space=space, document_id=document_id))
    return found
