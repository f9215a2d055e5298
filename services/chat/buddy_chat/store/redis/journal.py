"""The `Journal` itself. Each call is one script, and so one round trip and one atomic step."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from time import monotonic
from uuid import uuid4

import structlog

from buddy_chat.records import Record
from buddy_chat.store.parsing import parse
from buddy_chat.store.port import R, filed_at
from buddy_chat.store.redis.leases import Leases
from buddy_chat.store.redis.outbox import RedisOutbox, unnumbered
from buddy_chat.store.redis.server import RefusedError, Server
from buddy_chat.store.redis.upkeep import Upkeep
from buddy_shared.contracts.base import Event
from buddy_shared.errors import SetupError, UnavailableError, no_document

log = structlog.get_logger()

FORMAT = 1
PREFIX = "buddy:chat:"
START_SECONDS = 60
# Far longer than a commit is tried for, since a copy of it may be held up on the way.
RECEIPT_SECONDS = 300

BAD_URL = "BUDDY_REDIS_URL is not a Redis URL. Write it as redis://[user:password@]host:port/0."


class RedisJournal:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._leases = Leases(server)
        self.outbox = RedisOutbox(server)
        self.upkeep = Upkeep(server)

    def revising(self, space: str, part: str = "") -> AbstractAsyncContextManager[None]:
        return self._leases.holding(f"{space}:{part}")

    async def commit(
        self,
        save: Sequence[Record] = (),
        *,
        remove: Sequence[Record] = (),
        events: Sequence[Event] = (),
    ) -> int:
        if not (save or remove or events):
            return 0
        outcome, number = await self._server.run(
            "commit",
            id=uuid4().hex,
            format=FORMAT,
            receipt_seconds=RECEIPT_SECONDS,
            leases=self._leases.of_this_task(),
            save=[_named(record) | _filed(record) for record in save],
            remove=[_named(record) for record in remove],
            letters=[unnumbered(event) for event in events],
        )
        if outcome == b"sealed":
            raise no_document(save[number].space, save[number].document_id)
        if outcome == b"overtaken":
            raise UnavailableError(
                "The change was not saved: it was held up, and another overtook it. Try again."
            )
        if events:
            self.outbox.written.set()
        return int(number)

    async def get(self, kind: type[R], space: str, record_id: str) -> R | None:
        body = await self._server.run("get", space=space, kind=kind.kind, id=record_id)
        return kind.model_validate_json(body) if body else None

    async def find(
        self,
        kind: type[R],
        space: str,
        *,
        document_id: str | None = None,
        session_id: str | None = None,
        last: int | None = None,
    ) -> list[R]:
        if last == 0:
            return []
        lines = await self._server.run(
            "find", space=space, kind=kind.kind, document=document_id, session=session_id, last=last
        )
        return [parse(kind, line) for line in lines.splitlines()]

    async def spaces(self) -> list[str]:
        key = f"{self._server.prefix}spaces"
        return [name.decode() for name in await self._server.call(lambda redis: redis.hkeys(key))]

    async def seal(self, space: str, document_id: str, generation: int) -> None:
        await self._server.run("seal", space=space, document=document_id, generation=generation)

    async def forget(self, space: str, document_id: str, generation: int) -> None:
        await self._server.run(
            "seal", space=space, document=document_id, generation=generation, forget=True
        )


@asynccontextmanager
async def open_journal(url: str, prefix: str = PREFIX) -> AsyncIterator[RedisJournal]:
    try:
        server = Server(url, prefix)
    except (TypeError, ValueError):
        raise SetupError(BAD_URL) from None
    try:
        if (found := await _format_on(server)) != str(FORMAT):
            raise SetupError(
                f"The journal in Redis (BUDDY_REDIS_URL) is in format {found}, from a newer Buddy; "
                f"this one reads formats up to {FORMAT}. Upgrade Buddy. Nothing was changed."
            )
        journal = RedisJournal(server)
        await journal.upkeep.inspect()
        yield journal
    finally:
        await server.close()


async def _format_on(server: Server) -> str:
    """Wait for the server, and mark an empty one as ours."""
    deadline = monotonic() + START_SECONDS
    while True:
        try:
            return str((await server.run("format", format=FORMAT)).decode())
        except TypeError:  # The driver looks at the URL's options only as it connects.
            raise SetupError(BAD_URL) from None
        except RefusedError as error:
            raise SetupError(str(error)) from None
        except UnavailableError:
            if monotonic() > deadline:
                raise
            log.warning("waiting for Redis")


def _named(record: Record) -> dict[str, object]:
    return {"space": record.space, "kind": record.kind, "id": record.id}


def _filed(record: Record) -> dict[str, object]:
    return {
        "document": record.document_id,
        "generation": record.generation,
        "session": record.session_id,
        "at": repr(filed_at(record)),
        "body": record.model_dump_json(),
    }
