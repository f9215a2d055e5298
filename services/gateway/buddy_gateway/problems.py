"""Every error as `application/problem+json` (RFC 9457)."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from buddy_shared.contracts.base import Model
from buddy_shared.errors import BuddyError

MEDIA_TYPE = "application/problem+json"
SPACE_RULE = "a space's name is 1 to 64 lower-case letters, digits, - or _, and is not 'all'"


class Problem(Model):
    """`detail` names the cause and the remedy."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    # An echoed name may hold half of a surrogate pair, which UTF-8 cannot carry.
    detail = detail.encode(errors="replace").decode()
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail)
    return JSONResponse(body.model_dump(), status, headers, MEDIA_TYPE)


def install(app: FastAPI) -> None:
    @app.exception_handler(BuddyError)
    async def ours(_: Request, error: BuddyError) -> JSONResponse:
        return problem(error.status, str(error))

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        faults = (_fault(each["loc"], each["type"], each["msg"]) for each in error.errors())
        return problem(422, f"{'; '.join(faults)}.")

    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> JSONResponse:
        detail = error.detail
        if error.status_code in (404, 405):
            detail = (
                f"There is no {request.method} {request.url.path}. /openapi.json lists the routes."
            )
        return problem(error.status_code, detail, error.headers)

    @app.exception_handler(Exception)
    async def unforeseen(_: Request, error: Exception) -> JSONResponse:
        return problem(500, f"The gateway failed with {type(error).__name__}. Its log says more.")


def _fault(place: tuple[str | int, ...], kind: str, message: str) -> str:
    if kind == "json_invalid":
        return "The body is not valid JSON"
    if kind == "value_error" and len(place) == 1:
        return message.removeprefix("Value error, ")
    if tuple(place) == ("body",):
        return "The body must be a JSON object, sent with Content-Type: application/json"
    name = ".".join(map(str, place[1:]))
    return f"{name}: {SPACE_RULE if name == 'space' else message}"
