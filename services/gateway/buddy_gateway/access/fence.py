"""Keeps what a route asks of the services within its caller's token.

The gate sees only the address. NLWeb and MCP name spaces in the body, and even in the question.
"""

from typing import Any, TypeVar

from buddy_shared.bus.client import Bus
from buddy_shared.contracts.access import Grant
from buddy_shared.contracts.base import ReplyT, Request
from buddy_shared.contracts.chat import Ask
from buddy_shared.contracts.ingest import ListSpaces, Spaces
from buddy_shared.contracts.inquiry import Inquire, ListSites
from buddy_shared.errors import ForbiddenError

R = TypeVar("R", bound=Request[Any])


class Fenced:
    """Stands in for the bus."""

    def __init__(self, bus: Bus, grant: Grant) -> None:
        self._bus = bus
        self._grant = grant

    async def ask(self, request: Request[ReplyT], *, longer_by: float = 0) -> ReplyT:
        reply = await self._bus.ask(narrowed(request, self._grant), longer_by=longer_by)
        if isinstance(reply, Spaces):
            return reply.model_copy(update={"spaces": [*filter(self._grant.covers, reply.spaces)]})
        return reply

    def __getattr__(self, name: str) -> object:
        return getattr(self._bus, name)


def narrowed(request: R, grant: Grant) -> R:
    """Refuse a request that names another's space, and tell chat what it may see and keep."""
    if isinstance(request, ListSpaces | ListSites):
        return request
    check_space(grant, request.space)
    if isinstance(request, Ask):
        return request.model_copy(update={"visible": grant.spaces, "keep": grant.writes})
    if isinstance(request, Inquire):
        inquiry = request.inquiry
        for space in filter(None, (*request.also, inquiry.arguments.other)):
            check_space(grant, space)
        limits = {"visible": grant.spaces, "may_remember": inquiry.may_remember and grant.writes}
        return request.model_copy(update={"inquiry": inquiry.model_copy(update=limits)})
    return request


def check_space(grant: Grant, space: str) -> None:
    """The refusal is the same whether or not the space exists."""
    if not grant.covers(space):
        raise ForbiddenError(
            f"The token {grant.name!r} is not for the space {space[:64]!r}, "
            f"only for: {', '.join(grant.spaces or ())}."
        )
