"""NLWeb: `/ask` in each of its dialects, and `/sites`."""

import json

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse

from buddy_gateway.access.fence import narrowed
from buddy_gateway.nlweb import structured
from buddy_gateway.nlweb.classic import COMPLETE, Classic, Flat
from buddy_gateway.nlweb.dialect import Dialect, Json, event, events
from buddy_gateway.nlweb.fields import read
from buddy_gateway.routes.parameters import (
    BaseUrl,
    Caller,
    InSpace,
    MayWrite,
    ModelSeconds,
    Services,
)
from buddy_gateway.streaming import EVENT_STREAM
from buddy_shared.contracts.inquiry import Inquire, ListSites
from buddy_shared.errors import BuddyError, InvalidError

FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")
UNCACHED = {"Cache-Control": "no-cache"}

router = APIRouter(tags=["nlweb"])


@router.get("/ask", name="ask_by_query", responses={200: {"content": {EVENT_STREAM: {}}}})
@router.post(
    "/ask", responses={200: {"model": structured.StructuredReply, "content": {EVENT_STREAM: {}}}}
)
async def ask(
    http: Request,
    bus: Services,
    space: InSpace,
    wait: ModelSeconds,
    may_write: MayWrite,
    caller: Caller,
    base: BaseUrl,
) -> Response:
    """Flat parameters get the Classic dialect, and a `query` that is an object 0.54 or 0.55."""
    given: dict[str, object] = {}
    try:
        given = dict(http.query_params) | await _body(http)
        request, dialect, streams = _understood(http, given, space, base, may_write)
    except InvalidError as error:
        return _unread(http, given, error)
    try:
        if streams:
            # Once the stream has begun, a refusal could only be an event.
            stream = events(dialect, bus, narrowed(request, caller), wait)
            return StreamingResponse(stream, 200, UNCACHED, EVENT_STREAM)
        return _json(dialect.whole(await bus.ask(request, longer_by=wait)))
    except BuddyError as error:
        return _json(dialect.refusal(error), error.status)


@router.get("/sites")
async def list_sites(bus: Services, streaming: str = "") -> Response:
    body: Json = {"message-type": "sites", "sites": [*(await bus.ask(ListSites())).spaces]}
    streams = streaming.lower() in ("true", "1")
    return Response(event(body), 200, UNCACHED, EVENT_STREAM) if streams else _json(body)


def _unread(http: Request, given: dict[str, object], error: InvalidError) -> Response:
    if isinstance(given.get("query"), dict):
        return _json(structured.unread(error, given.get("meta")), 400)
    refusal = Classic.refusal(error) | {"status": 400}
    # A browser's EventSource shows nothing of a reply that is not a stream.
    if http.headers.get("accept") == EVENT_STREAM:
        return Response(event(refusal) + COMPLETE, 200, UNCACHED, EVENT_STREAM)
    return _json(refusal, 400)


def _understood(
    http: Request, given: dict[str, object], space: str, base: str, may_write: bool
) -> tuple[Inquire, Dialect, bool]:
    if isinstance(given.get("query"), dict):
        asked = read(structured.StructuredRequest, given)
        request = asked.request(space, may_write=may_write)
        return request, structured.dialect_of(request, asked, base), asked.prefer.streaming
    flat = read(Flat, given)
    request = flat.request(space, may_write=may_write)
    streams = flat.streaming or flat.stream or http.headers.get("accept") == EVENT_STREAM
    return request, Classic(request, flat.query_id, base), streams


async def _body(http: Request) -> dict[str, object]:
    """Read JSON whatever it is labelled: `curl -d` calls it a form."""
    raw = (await http.body()).strip()
    if http.headers.get("content-type", "").startswith(FORMS) and not raw.startswith(b"{"):
        return dict(await http.form())
    try:
        body = json.loads(raw or b"{}")
    except (ValueError, RecursionError) as error:
        raise InvalidError("The body is not valid JSON.") from error
    if not isinstance(body, dict):
        raise InvalidError("The body must be a JSON object.")
    return body


def _json(body: Json, status: int = 200) -> Response:
    return JSONResponse(body, status, UNCACHED)
