"""What becomes of one event: done and acknowledged, tried again, or given up on aloud.

Only work on a stage is ever given up, since the user then sees it fail and can start it again.
Any other event is tried until it is handled: nothing else would make up for its loss.
A full disk, or a store that is restarting, is no fault of the work, which waits for it.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Generic, TypeVar

import structlog
from nats.aio.msg import Msg
from nats.errors import Error as NatsError
from nats.js import JetStreamContext
from opentelemetry import trace
from pydantic import ValidationError

from buddy_shared import metrics
from buddy_shared.bus.chores import OUTAGES, stopping
from buddy_shared.bus.dead_letters import ADDRESSEE, bury
from buddy_shared.bus.topology import Consumer
from buddy_shared.contracts.base import Event
from buddy_shared.contracts.events import DocumentEvent, StageFailed
from buddy_shared.disk import disk_faults, require_room
from buddy_shared.errors import BuddyError, DiskFull, InvalidError, NotFoundError
from buddy_shared.redaction import cause_of
from buddy_shared.settings import Settings

log = structlog.get_logger()

E = TypeVar("E", bound=Event)

# Two beats in a row may be late before the broker hands the work to someone else.
BEATS_PER_ACK_WAIT = 3
# With the default first pause, the longest is about a minute.
MAX_DOUBLINGS = 6
# With the default first pause, an attempt waits two minutes for what does not answer. It has a
# limit because a store may say the same of one event that it can never take.
TRIES_IN_AN_OUTAGE = 32
OUTAGE_DOUBLINGS = 2
# Uploads are refused at the whole of `min_free_mb`, so the work on those taken has room to end.
SHARE_OF_RESERVE = 0.5
# An event that has not failed here for this many of the longest pauses went to another replica.
OVERDUE_PAUSES = 3
WORKER_DIED = "its worker stopped each time"


@dataclass(frozen=True)
class Delivery(Generic[E]):
    consumer: Consumer
    event_type: type[E]
    handle: Callable[[E], Awaitable[None]]
    publish: Callable[[Event], Awaitable[None]]
    jetstream: Callable[[], JetStreamContext]
    settings: Settings
    # The cause and time of each event's last failure, once that has gone on for long.
    _overdue: dict[int, tuple[str, float]] = field(default_factory=dict, init=False)

    def warnings(self) -> list[str]:
        self._forget_handled()
        service = self.consumer.service
        return [
            f"The {service} service cannot handle a {self.event_type.topic} event, and keeps "
            f"trying: {cause}. See the {service} log."
            for cause in sorted(cause for cause, _ in self._overdue.values())[:1]
        ]

    async def receive(self, message: Msg) -> None:
        """Settle a message. If even that fails, it stays unacknowledged and comes again."""
        if (message.headers or {}).get(ADDRESSEE, self.consumer.name) != self.consumer.name:
            await message.ack()
            return
        try:
            async with self._heartbeat(message):
                retry_in = await self._attempt(message)
        except asyncio.CancelledError:
            # The service is stopping: let another worker start at once.
            with suppress(NatsError):
                await message.nak()
            raise
        await (message.ack() if retry_in is None else message.nak(delay=retry_in))

    async def _attempt(self, message: Msg) -> float | None:
        """Give the seconds until the next attempt, or None if there is to be none."""
        try:
            event = self.event_type.model_validate_json(message.data)
        except ValidationError:
            await self._bury(message, "the message does not fit its contract")
            return None

        attempt, number = message.metadata.num_delivered, message.metadata.sequence.stream
        trace.get_current_span().set_attributes(
            {"buddy.consumer": self.consumer.name, "buddy.attempt": attempt}
        )
        if self.consumer.stage and attempt > self.settings.max_attempts:
            await self._give_up(message, event, None)
            return None
        if attempt > 1:
            metrics.retries.add(1, self._labels)
        try:
            await (self._patiently(event, number) if self.consumer.stage else self._timed(event))
        except (InvalidError, NotFoundError) as error:
            await self._fail_stage(event, str(error))
        except Exception as error:
            log.exception("event failed", consumer=self.consumer.name, attempt=attempt)
            trace.get_current_span().set_status(trace.StatusCode.ERROR, type(error).__name__)
            if attempt < self.settings.max_attempts:
                return pause_after(attempt, self.settings)
            if not self.consumer.stage:
                self._note_overdue(number, error)
                return pause_after(attempt, self.settings)
            await self._give_up(message, event, error)
        else:
            log.info("event handled", consumer=self.consumer.name, attempt=attempt)
        self._overdue.pop(number, None)
        return None

    async def _patiently(self, event: E, number: int) -> None:
        """Keep the event through an outage: handing it back would use up its attempts."""
        for tries in count(1):
            try:
                require_room_to_work(self.settings)
                await self._timed(event)
            except OUTAGES as error:
                if stopping() or (tries >= TRIES_IN_AN_OUTAGE and not isinstance(error, DiskFull)):
                    raise
                if tries == 1:
                    log.warning("event is held up", consumer=self.consumer.name, cause=str(error))
                if tries >= self.settings.max_attempts:
                    self._note_overdue(number, error)
            else:
                return
            await asyncio.sleep(pause_after(min(tries, 1 + OUTAGE_DOUBLINGS), self.settings))

    def _note_overdue(self, number: int, error: Exception) -> None:
        self._forget_handled()
        self._overdue[number] = (cause_of(error), time.monotonic())

    def _forget_handled(self) -> None:
        since = time.monotonic() - OVERDUE_PAUSES * pause_after(1 + MAX_DOUBLINGS, self.settings)
        for number in [number for number, (_, at) in self._overdue.items() if at < since]:
            del self._overdue[number]

    @property
    def _labels(self) -> dict[str, str]:
        return {"consumer": self.consumer.name, "stage": self.consumer.stage or "none"}

    async def _timed(self, event: E) -> None:
        began, outcome = time.monotonic(), "failed"
        try:
            with disk_faults():
                await self.handle(event)
            outcome = "handled"
        finally:
            seconds = time.monotonic() - began
            metrics.handling_seconds.record(seconds, self._labels | {"outcome": outcome})

    async def _give_up(self, message: Msg, event: E, error: Exception | None) -> None:
        """Only the document, which stays in its own space, gets the error's whole message."""
        letter = await self._bury(message, cause_of(error) if error else WORKER_DIED)
        cause = _describe(error) if error else WORKER_DIED
        await self._fail_stage(
            event,
            f"The {self.consumer.stage} stage failed {self.settings.max_attempts} times: {cause}. "
            f"See the {self.consumer.service} log, then add the file again, "
            f"or run `buddy doctor --replay {letter}`.",
            letter,
        )

    async def _bury(self, message: Msg, cause: str) -> int:
        letter = await bury(self.jetstream(), self.consumer, message, cause)
        log.error("dead letter", consumer=self.consumer.name, id=letter, cause=cause)
        metrics.dead_letters.add(1, self._labels)
        return letter

    async def _fail_stage(self, event: E, reason: str, letter: int | None = None) -> None:
        if self.consumer.stage and isinstance(event, DocumentEvent):
            await self.publish(
                StageFailed.following(
                    event, stage=self.consumer.stage, reason=reason, dead_letter=letter
                )
            )
        else:
            log.warning("event dropped", consumer=self.consumer.name, exc_info=True)

    @asynccontextmanager
    async def _heartbeat(self, message: Msg) -> AsyncIterator[None]:
        async def beat() -> None:
            while True:
                await asyncio.sleep(self.settings.ack_wait_seconds / BEATS_PER_ACK_WAIT)
                with suppress(NatsError):
                    await message.in_progress()

        beating = asyncio.create_task(beat())
        try:
            yield
        finally:
            beating.cancel()


def require_room_to_work(settings: Settings) -> None:
    require_room(settings.data, settings.min_free_mb * SHARE_OF_RESERVE)


def pause_after(attempt: int, settings: Settings) -> float:
    return settings.retry_seconds * 2.0 ** min(attempt - 1, MAX_DOUBLINGS)


def _describe(error: Exception) -> str:
    text = str(error) if isinstance(error, BuddyError) else f"{type(error).__name__}: {error}"
    return text[:300].rstrip(". ")
