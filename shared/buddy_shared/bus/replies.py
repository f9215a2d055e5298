"""The envelope of a reply. Without it, a fault would reach the caller only as a time-out."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar
from uuid import uuid4

import structlog
from opentelemetry import trace
from pydantic import ValidationError

from buddy_shared.bus.blobs import Blobs
from buddy_shared.bus.chores import stopping
from buddy_shared.contracts.base import Model
from buddy_shared.disk import disk_faults
from buddy_shared.errors import BuddyError, InvalidError, error_named

log = structlog.get_logger()

M = TypeVar("M", bound=Model)

# Most replies go as they are, after this mark, and need no envelope.
INLINE = b"="


class Fault(Model):
    code: str
    message: str


class Envelope(Model):
    """Holds a fault, or else the name of a blob that has the reply."""

    blob: str = ""
    fault: Fault | None = None


async def seal(
    body: bytes, asked: type[M], handle: Callable[[M], Awaitable[Model]], room: int, overflow: Blobs
) -> bytes:
    """Answer a request, whatever happens."""
    try:
        with disk_faults():
            reply = (await handle(_decode(body, asked))).model_dump_json().encode()
        if len(reply) < room:
            return INLINE + reply
        await overflow.put(name := uuid4().hex, reply)
        envelope = Envelope(blob=name)
    except BuddyError as error:
        envelope = Envelope(fault=Fault(code=error.code, message=str(error)))
    except (Exception, asyncio.CancelledError) as error:
        if stopping():
            raise
        log.exception("request failed", request=asked.__name__)
        trace.get_current_span().set_status(trace.StatusCode.ERROR, type(error).__name__)
        message = f"{asked.__name__} failed with {type(error).__name__}. The logs say more."
        envelope = Envelope(fault=Fault(code=BuddyError.code, message=message))
    return envelope.model_dump_json().encode()


async def unseal(sealed: bytes, expected: type[M], overflow: Blobs) -> M:
    """Give the reply, or raise the error that the other service raised."""
    if sealed.startswith(INLINE):
        return expected.model_validate_json(sealed.removeprefix(INLINE))
    envelope = Envelope.model_validate_json(sealed)
    if envelope.fault:
        raise error_named(envelope.fault.code)(envelope.fault.message)
    reply = await overflow.load(envelope.blob, expected)
    await overflow.delete(envelope.blob)
    return reply


def _decode(body: bytes, asked: type[M]) -> M:
    try:
        return asked.model_validate_json(body)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        raise InvalidError(f"Not a valid {asked.__name__}. {'; '.join(faults)}.") from error
