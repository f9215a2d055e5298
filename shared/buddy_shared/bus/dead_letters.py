"""The events that a consumer gave up on, and their way back to it."""

import math
from collections.abc import AsyncIterator, Awaitable, Callable, Container
from contextlib import suppress

from nats.aio.msg import Msg
from nats.js import JetStreamContext, errors
from nats.js.api import RawStreamMsg
from opentelemetry import trace
from pydantic import ValidationError

from buddy_shared.bus.faults import broker_faults
from buddy_shared.bus.topology import DEAD_LETTERS, Consumer
from buddy_shared.contracts.base import Model
from buddy_shared.contracts.events import DocumentEvent
from buddy_shared.contracts.health import DeadLetter, Replay
from buddy_shared.contracts.ingest import Reopened, ReopenStage
from buddy_shared.errors import ConflictError, NotFoundError

# A replay goes out under its old subject. Every consumer but the one named here passes it by.
ADDRESSEE = "Buddy-For"
MAX_LISTED = 200


class _About(Model):
    """All that is needed of a letter to tell whose it is, even if it fits no contract."""

    space: str
    document_id: str = ""


async def bury(js: JetStreamContext, consumer: Consumer, message: Msg, cause: str) -> int:
    """Give the letter's id."""
    headers = {
        "Nats-Msg-Id": f"{consumer.name}-{message.metadata.sequence.stream}",
        "Buddy-Cause": cause.encode("unicode_escape").decode(),
    }
    if (span := trace.get_current_span().get_span_context()).is_valid:
        headers["Buddy-Trace-Id"] = trace.format_trace_id(span.trace_id)
    return (await js.publish(f"dead.{consumer.name}", message.data, headers=headers)).seq


class DeadLetters:
    def __init__(
        self,
        jetstream: Callable[[], JetStreamContext],
        consumers: tuple[Consumer, ...],
        store: Callable[[str, bytes, dict[str, str]], Awaitable[object]],
        reopen: Callable[[ReopenStage], Awaitable[Reopened]],
    ) -> None:
        self._jetstream = jetstream
        self._consumers = {consumer.name: consumer for consumer in consumers}
        self._store = store
        self._reopen = reopen

    async def latest(self) -> list[DeadLetter]:
        with broker_faults():
            return [_summary(each) async for each in self._newest(MAX_LISTED)]

    async def discard(self, space: str, sparing: Container[str]) -> None:
        """Remove the letters of a space, but for those about these documents."""
        with broker_faults():
            async for stored in self._newest():
                with suppress(ValidationError):
                    about = _About.model_validate_json(stored.data or b"")
                    if about.space == space and about.document_id not in sparing:
                        await self._remove(stored.seq or 0)

    async def replay(self, number: int) -> Replay:
        """The letter goes last, and each step may be repeated, so a failed replay can be too."""
        with broker_faults():
            if not (stored := await self._get(number)):
                raise NotFoundError(
                    f"There is no dead letter {number}. It may have been replayed already. "
                    "`buddy doctor` lists those that are left."
                )
            name, body = _summary(stored).consumer, stored.data or b""
            if not (consumer := self._consumers.get(name)):
                raise ConflictError(f"Dead letter {number} is for {name}, which no longer exists.")
            if wanted := await self._make_way(number, consumer, body):
                headers = {ADDRESSEE: name, "Nats-Msg-Id": f"replay-{number}"}
                await self._store(consumer.subject, body, headers)
            await self._remove(number)
        return Replay(id=number, consumer=name, outcome="replayed" if wanted else "obsolete")

    async def _make_way(self, number: int, consumer: Consumer, body: bytes) -> bool:
        """Have ingest take back the failure, and tell whether the event is still of any use."""
        try:
            event = consumer.event.model_validate_json(body)
        except ValidationError as error:
            raise ConflictError(
                f"Dead letter {number} does not fit its contract, so a replay cannot help."
            ) from error
        if not (consumer.stage and isinstance(event, DocumentEvent) and event.document_id):
            return True
        about = event.model_dump(include={"space", "document_id", "generation"})
        return (await self._reopen(ReopenStage(**about, dead_letter=number))).current

    async def _newest(self, most: float = math.inf) -> AsyncIterator[RawStreamMsg]:
        state = (await self._jetstream().stream_info(DEAD_LETTERS)).state
        left = min(state.messages, most)
        for number in range(state.last_seq, state.first_seq - 1, -1):
            if not left:
                return
            if stored := await self._get(number):
                left -= 1
                yield stored

    async def _get(self, number: int) -> RawStreamMsg | None:
        with suppress(errors.NotFoundError):
            return await self._jetstream().get_msg(DEAD_LETTERS, number)
        return None

    async def _remove(self, number: int) -> None:
        try:
            await self._jetstream().delete_msg(DEAD_LETTERS, number)
        except errors.APIError:
            # Another replay of the same letter may have come first.
            if await self._get(number):
                raise


def _summary(stored: RawStreamMsg) -> DeadLetter:
    headers = stored.headers or {}
    return DeadLetter(
        id=stored.seq,
        at=stored.time,
        consumer=str(stored.subject).removeprefix("dead."),
        cause=headers.get("Buddy-Cause", "").encode().decode("unicode_escape"),
        trace_id=headers.get("Buddy-Trace-Id"),
    )
