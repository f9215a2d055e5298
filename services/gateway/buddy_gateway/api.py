"""The HTTP application."""

import warnings
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from pydantic.warnings import UnsupportedFieldAttributeWarning

from buddy_gateway import problems, webapp
from buddy_gateway.access.gate import Gate
from buddy_gateway.access.keys import Keys
from buddy_gateway.origins import OriginGuard
from buddy_gateway.routes import (
    annotations,
    asking,
    concepts,
    documents,
    exports,
    health,
    mcp,
    media,
    memory,
    mindmaps,
    nlweb,
    reading,
    review,
    spaces,
    tokens,
)
from buddy_gateway.sizes import SizeGuard
from buddy_gateway.tracing import Tracing
from buddy_shared.bus.client import Bus
from buddy_shared.contracts.access import REVOKED, Revoked
from buddy_shared.settings import Settings

ROUTES = (
    *(health, documents, concepts, reading, review, annotations, asking),
    *(mindmaps, media, memory, exports, spaces, tokens, nlweb, mcp),
)


class _Api(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """The gate is no part of any route, so FastAPI does not know of tokens."""
        document = super().openapi()
        scheme = {"type": "http", "scheme": "bearer", "description": "Demanded beyond loopback."}
        document["components"]["securitySchemes"] = {"token": scheme}
        document["security"] = [{"token": []}, {}]
        return document


def build_api(bus: Bus, settings: Settings) -> FastAPI:
    # FastAPI silences this as it wraps a body's model, but ours are built later, on first use.
    warnings.filterwarnings("ignore", category=UnsupportedFieldAttributeWarning)
    problem = {problems.MEDIA_TYPE: {"schema": problems.Problem.model_json_schema()}}
    api = _Api(
        title="Buddy",
        version=version("buddy-reader"),
        # FastAPI's documentation pages load their scripts from the internet.
        docs_url=None,
        redoc_url=None,
        responses={"default": {"description": "An error.", "content": problem}},
        generate_unique_id_function=lambda route: route.name,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    api.state.bus, api.state.settings = bus, settings
    for routes in ROUTES:
        api.include_router(routes.router)
    webapp.install(api)
    problems.install(api)
    keys = Keys(bus)
    bus.notices.on(REVOKED, Revoked, keys.refuse)
    # A request meets these from the last to the first.
    api.add_middleware(SizeGuard, settings=settings)
    api.add_middleware(Gate, api=api, keys=keys, settings=settings)
    api.add_middleware(OriginGuard, settings=settings)
    api.add_middleware(Tracing)
    return api
