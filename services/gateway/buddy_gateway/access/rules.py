"""What each route demands of a token. Only the exceptions are listed, so a new route is closed.

A route that takes `space` needs a token for that space, and one that may write unless its method
only reads. Any other route covers all of Buddy, and needs an owner's.
"""

from enum import Enum, auto

from fastapi import FastAPI
from fastapi.dependencies.models import Dependant
from fastapi.routing import RouteContext, iter_route_contexts
from starlette.routing import Match
from starlette.types import Scope


class Need(Enum):
    NOTHING = auto()
    # Anyone gets the status, and an owner the body too.
    STATUS = auto()
    ANY_TOKEN = auto()
    # As READ, and the browser's pass will do.
    FILE = auto()
    READ = auto()
    WRITE = auto()
    OWNER = auto()


EXCEPTIONS = {
    # The web app's own files hold no one's data, and show the page for signing in.
    "GET /": Need.NOTHING,
    "GET /app": Need.NOTHING,
    "POST /api/sign-out": Need.NOTHING,
    "GET /healthz": Need.STATUS,
    "GET /openapi.json": Need.ANY_TOKEN,
    "GET /api/access": Need.ANY_TOKEN,
    "POST /api/sign-in": Need.ANY_TOKEN,
    # The fence cuts these lists down to the token's spaces.
    "GET /api/spaces": Need.ANY_TOKEN,
    "GET /sites": Need.ANY_TOKEN,
    "GET /api/documents/{document_id}/file": Need.FILE,
    "GET /api/documents/{document_id}/media": Need.FILE,
    # The fence sees to it that a question from a read token is not kept.
    "POST /api/chat": Need.READ,
    "POST /ask": Need.READ,
    "POST /mcp": Need.READ,
}


class Rules:
    def __init__(self, api: FastAPI) -> None:
        self._routes = list(iter_route_contexts(api.routes))

    def need(self, scope: Scope) -> Need | None:
        """Give None if no route takes the request."""
        route = next((each for each in self._routes if each.matches(scope)[0] is Match.FULL), None)
        return _need(route, scope["method"]) if route else None


def _need(route: RouteContext, method: str) -> Need:
    method = "GET" if method == "HEAD" else method
    if listed := EXCEPTIONS.get(f"{method} {route.path}"):
        return listed
    if not _takes_a_space(getattr(route, "dependant", None)):
        return Need.OWNER
    return Need.READ if method == "GET" else Need.WRITE


def _takes_a_space(dependant: Dependant | None) -> bool:
    if dependant is None:
        return False
    named = any(each.alias == "space" for each in dependant.query_params)
    return named or any(map(_takes_a_space, dependant.dependencies))
