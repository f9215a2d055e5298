"""How chat's logic reaches the other services, without knowing of the broker."""

from typing import Protocol

from buddy_shared.contracts.base import ReplyT, Request


class Peers(Protocol):
    async def ask(self, request: Request[ReplyT]) -> ReplyT: ...
