"""A write that a client repeats under one key is stored once, because it gets the same id."""

from typing import Any
from uuid import uuid4

from buddy_shared.contracts.base import Request


def id_for(request: Request[Any]) -> str:
    return request.once or uuid4().hex
