"""MCP over streamable HTTP. It keeps no session, so any replica can answer any request."""

import asyncio
from dataclasses import dataclass
from importlib import import_module

from fastapi import APIRouter, Response
from starlette.types import Receive, Scope, Send

from buddy_gateway.agents import Toolbox
from buddy_gateway.routes.parameters import BaseUrl, InSpace, MayWrite, ModelSeconds, Services

router = APIRouter(tags=["mcp"])


@dataclass
class _Exchange(Response):
    """Hands the request, still unread, to the SDK."""

    toolbox: Toolbox
    may_write: bool
    background = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The SDK takes most of a second to import, which no start and no reader should wait for.
        await asyncio.to_thread(import_module, "buddy_shared.mcp_server")
        from buddy_shared.mcp_server import answer_http, server

        await answer_http(server(self.toolbox.call, may_write=self.may_write), scope, receive, send)


@router.post("/mcp")
async def mcp(
    base: BaseUrl, bus: Services, space: InSpace, wait: ModelSeconds, may_write: MayWrite
) -> Response:
    """JSON-RPC, as the Model Context Protocol has it."""
    return _Exchange(Toolbox(bus, space, base, wait), may_write)
