"""The HTTP application."""

from importlib.metadata import version

from fastapi import FastAPI

from buddy_gateway import problems, webapp
from buddy_gateway.guard import OriginGuard, SizeGuard
from buddy_gateway.routes import (
    annotations,
    asking,
    concepts,
    documents,
    health,
    mcp,
    media,
    memory,
    mindmaps,
    nlweb,
    reading,
    spaces,
)
from buddy_gateway.tracing import Tracing
from buddy_shared.bus.client import Bus
from buddy_shared.settings import Settings

ROUTES = (
    *(health, documents, concepts, reading, annotations, asking),
    *(mindmaps, media, memory, spaces, nlweb, mcp),
)


def build_api(bus: Bus, settings: Settings) -> FastAPI:
    problem = {problems.MEDIA_TYPE: {"schema": problems.Problem.model_json_schema()}}
    api = FastAPI(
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
    api.add_middleware(SizeGuard, max_upload_mb=settings.max_upload_mb)
    api.add_middleware(OriginGuard, allowed=settings.allowed_origins)
    api.add_middleware(Tracing)
    return api
