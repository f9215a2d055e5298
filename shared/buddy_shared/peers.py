"""How a service's logic reaches the others, without knowing of the broker."""

from typing import Protocol

from buddy_shared.contracts.base import ReplyT, Request


class Peers(Protocol):
    async def ask(self, request: Request[ReplyT]) -> ReplyT: ...
