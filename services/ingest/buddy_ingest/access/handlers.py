"""What ingest answers about tokens."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from buddy_ingest.store.tokens import TokenStore
from buddy_shared.bus.client import Bus
from buddy_shared.contracts import access
from buddy_shared.errors import UnauthorizedError
from buddy_shared.settings import Settings


@contextmanager
def registered(bus: Bus, settings: Settings) -> Iterator[None]:
    with closing(TokenStore(settings.data / "ingest" / "tokens.sqlite")) as store:
        _register(bus, store)
        yield


def _register(bus: Bus, store: TokenStore) -> None:
    async def add(request: access.AddToken) -> access.Token:
        token, replaced = await store.add(request)
        for digest in replaced:
            await bus.notices.send(access.REVOKED, access.Revoked(digest=digest))
        return token

    async def check(request: access.CheckToken) -> access.Token:
        if token := store.find(request.digest):
            return token
        raise UnauthorizedError("There is no such token.")

    async def find(_: access.ListTokens) -> access.Tokens:
        return access.Tokens(tokens=store.all())

    async def revoke(request: access.RevokeToken) -> access.Token:
        token, digest = await store.remove(request.name)
        await bus.notices.send(access.REVOKED, access.Revoked(digest=digest))
        return token

    bus.answer(access.AddToken, add)
    bus.answer(access.CheckToken, check)
    bus.answer(access.ListTokens, find)
    bus.answer(access.RevokeToken, revoke)
