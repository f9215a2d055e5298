"""One request from a program that is not a service, and so must declare nothing on the broker."""

import nats
from nats.errors import Error as NatsError

from buddy_shared.bus.blobs import Blobs
from buddy_shared.bus.replies import unseal
from buddy_shared.bus.topology import LARGE_REPLIES
from buddy_shared.contracts.base import ReplyT, Request
from buddy_shared.errors import UnavailableError


async def ask_once(nats_url: str, request: Request[ReplyT]) -> ReplyT:
    """The reply must be small enough to come inline."""
    servers = [each.strip() for each in nats_url.split(",")]
    try:
        connection = await nats.connect(
            servers, max_reconnect_attempts=1, reconnect_time_wait=0, error_cb=_unlogged
        )
        async with connection:
            body = request.model_dump_json().encode()
            reply = await connection.request(request.subject(), body, request.timeout)
    except (NatsError, OSError) as error:
        raise UnavailableError(
            f"Buddy's broker or its {request.service()} service does not answer. Is Buddy running?"
        ) from error
    return await unseal(reply.data, request.reply_type(), Blobs(LARGE_REPLIES))


async def _unlogged(_: Exception) -> None:
    """The caller is told of the failure, and the library would print a traceback besides."""
