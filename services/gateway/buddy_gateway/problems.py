"""Every error as `application/problem+json` (RFC 9457)."""

import errno
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.types import Scope

from buddy_gateway.tracing import TRACE_HEADER, trace_id_of
from buddy_shared.contracts.base import Model
from buddy_shared.errors import BuddyError, DiskFull, TooFastError, UnauthorizedError

MEDIA_TYPE = "application/problem+json"
SPACE_RULE = "a space's name is 1 to 64 lower-case letters, digits, - or _, and is not 'all'"
NO_ROOM = DiskFull("The gateway's temporary folder is full. Free some space, and send it again.")


class Problem(Model):
    """`detail` names the cause and the remedy. A 500 has a `trace_id`, to find it in the logs."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
    trace_id: str | None = Field(default=None, exclude_if=lambda given: given is None)


def problem(
    status: int, detail: str, headers: Mapping[str, str] | None = None, trace_id: str | None = None
) -> JSONResponse:
    # An echoed name may hold half of a surrogate pair, which UTF-8 cannot carry.
    detail = detail.encode(errors="replace").decode()
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail, trace_id=trace_id)
    return JSONResponse(body.model_dump(), status, headers, MEDIA_TYPE)


def refusal(error: BuddyError) -> JSONResponse:
    headers = {}
    if isinstance(error, UnauthorizedError):
        headers["WWW-Authenticate"] = 'Bearer realm="Buddy"'
    if isinstance(error, TooFastError):
        headers["Retry-After"] = str(error.seconds)
    return problem(error.status, str(error), headers)


def no_route(scope: Scope) -> str:
    return f"There is no {scope['method']} {scope['path']}. /openapi.json lists the routes."


def install(app: FastAPI) -> None:
    @app.exception_handler(BuddyError)
    async def ours(request: Request, error: BuddyError) -> JSONResponse:
        return _failure(request, str(error)) if error.status == 500 else refusal(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        faults = (_fault(each["loc"], each["type"], each["msg"]) for each in error.errors())
        return problem(422, f"{'; '.join(faults)}.")

    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> JSONResponse:
        # An upload is written to a temporary file as it comes.
        if _is_a_full_disk(error.__cause__):
            return refusal(NO_ROOM)
        detail = no_route(request.scope) if error.status_code in (404, 405) else error.detail
        return problem(error.status_code, detail, error.headers)

    @app.exception_handler(Exception)
    async def unforeseen(request: Request, error: Exception) -> JSONResponse:
        if _is_a_full_disk(error):
            return refusal(NO_ROOM)
        cause = f"The gateway failed with {type(error).__name__}. Its log says more."
        return _failure(request, cause)


def _failure(request: Request, cause: str) -> JSONResponse:
    trace_id = trace_id_of(request.scope)
    return problem(500, f"{cause} (Trace {trace_id})", {TRACE_HEADER: trace_id}, trace_id)


def _is_a_full_disk(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def _fault(place: tuple[str | int, ...], kind: str, message: str) -> str:
    if kind == "json_invalid":
        return "The body is not valid JSON"
    if kind == "value_error" and len(place) == 1:
        return message.removeprefix("Value error, ")
    if tuple(place) == ("body",):
        return "The body must be a JSON object, sent with Content-Type: application/json"
    name = ".".join(map(str, place[1:]))
    is_a_space = name == "space" or name.startswith("spaces.")
    return f"{name}: {SPACE_RULE if is_a_space else message}"
