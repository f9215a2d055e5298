"""Questions and search."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from buddy_gateway.routes.parameters import InSpace, Services
from buddy_shared.contracts.base import Model
from buddy_shared.contracts.chat import Answer, Ask, Question
from buddy_shared.contracts.ingest import GetDocument
from buddy_shared.contracts.retrieve import MAX_QUERY_CHARS, MAX_RESULTS, Results, Search
from buddy_shared.errors import InvalidError

router = APIRouter(prefix="/api", tags=["asking"])

EVENT_STREAM = "text/event-stream"


class ChatRequest(Question):
    stream: bool = False


class Delta(Model):
    text: str


@router.post("/chat", response_model=Answer, responses={200: {"content": {EVENT_STREAM: {}}}})
async def chat(bus: Services, space: InSpace, body: ChatRequest) -> Answer | StreamingResponse:
    """Answer from the library. With `stream`, send `delta` events and then one `answer` event."""
    answer = await bus.ask(Ask(space=space, question=body))
    return StreamingResponse(_events(answer), media_type=EVENT_STREAM) if body.stream else answer


@router.get("/search")
async def search(
    bus: Services,
    space: InSpace,
    q: Annotated[str, Query(min_length=1, max_length=MAX_QUERY_CHARS)],
    k: Annotated[int, Query(ge=1, le=MAX_RESULTS)] = 10,
    document_id: str | None = None,
) -> Results:
    if not q.strip():
        raise InvalidError("q is blank. Give some words to search for.")
    found = await bus.ask(Search(space=space, query=q, k=k, document_id=document_id))
    if document_id and not found.results:
        # No match and no such document are different answers.
        await bus.ask(GetDocument(space=space, document_id=document_id))
    return found


def _events(answer: Answer) -> Iterator[str]:
    for line in answer.answer.splitlines(keepends=True):
        yield f"event: delta\ndata: {Delta(text=line).model_dump_json()}\n\n"
    yield f"event: answer\ndata: {answer.model_dump_json()}\n\n"
