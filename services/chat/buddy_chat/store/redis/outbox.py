"""One queue of letters, which every replica relays.

There is no leader to lose. Each replica starts at the oldest letter, and sends the next only when
the broker has the one before, so their first copies arrive in order. The broker drops the others.
"""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress

from buddy_chat.store.redis.server import Server
from buddy_shared.contracts.base import Event
from buddy_shared.outbox import BATCH, Letter, Receipt

# A replica sends its own letters at once. This often, it looks for any that another has left.
LOOK_SECONDS = 0.5


class RedisOutbox:
    def __init__(self, server: Server) -> None:
        self._server = server
        self.written = asyncio.Event()

    async def next_letters(self) -> Sequence[Letter]:
        key = f"{self._server.prefix}outbox"
        while True:
            self.written.clear()
            if entries := await self._server.call(lambda redis: redis.lrange(key, 0, BATCH - 1)):
                return [_numbered(entry) for entry in entries]
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_SECONDS):
                    await self.written.wait()

    async def mark_sent(self, letters: Sequence[Letter], receipt: Receipt) -> None:
        ids = [letter.id for letter in letters]
        await self._server.run("sent", ids=ids, receipt=receipt.model_dump_json())

    async def receipt(self) -> Receipt | None:
        kept = await self._server.call(lambda redis: redis.get(f"{self._server.prefix}sent"))
        return Receipt.model_validate_json(kept) if kept else None


def unnumbered(event: Event) -> dict[str, str]:
    """Give a letter as the commit script takes it, which finds its `seq`."""
    letter = Letter.of(event)
    content = {"subject": letter.subject, "trace": letter.trace, "event": json.loads(letter.body)}
    return {"id": letter.id, "space": event.space, "content": _compact(content)}


def _numbered(entry: bytes) -> Letter:
    name, seq, written = entry.split(b" ", 2)
    content = json.loads(written)
    body = _compact(content["event"] | {"seq": int(seq)}).encode()
    return Letter(name.decode(), content["subject"], body, content["trace"])


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
