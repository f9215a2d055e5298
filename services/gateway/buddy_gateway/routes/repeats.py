"""Lets a client repeat a write whose reply it never got."""

import hashlib
from typing import Annotated

from fastapi import Depends, Header, Request

ID_CHARS = 32
MEANING = "Any text that is new for each write. Sent again with the same body, it writes once."


async def _once(
    request: Request,
    idempotency_key: Annotated[str | None, Header(max_length=200, description=MEANING)] = None,
) -> str | None:
    """The body counts too, so that a key which is used again by mistake loses nothing."""
    if not idempotency_key:
        return None
    name = repr((idempotency_key, request.url.path)).encode()
    return hashlib.sha256(name + await request.body()).hexdigest()[:ID_CHARS]


Once = Annotated[str | None, Depends(_once)]
