"""Real gateways, a real broker and ingest's real token store, in one process."""

from contextlib import AsyncExitStack

import httpx
import pytest

from buddy_gateway.app import running
from buddy_ingest.access.handlers import registered
from buddy_shared.bus.client import Bus
from buddy_shared.contracts.access import AddToken, Grant, digest_of, new_secret
from tests.support.buddy import free_port


class Premises:
    def __init__(self, settings, stack):
        self.settings = settings
        self.stack = stack
        self.ingest = Bus("ingest", settings, consumers=())

    async def gateway(self, **changes):
        port = free_port()
        changed = self.settings.model_copy(update={"port": port, "require_token": True} | changes)
        await self.stack.enter_async_context(running(changed))
        client = httpx.AsyncClient(base_url=changed.gateway_url, trust_env=False, timeout=60)
        return await self.stack.enter_async_context(client)

    async def token(self, name, access="read", spaces=("me",)):
        """Give the headers that carry a new token."""
        grant = Grant(name=name, access=access, spaces=None if access == "owner" else spaces)
        await self.ingest.ask(AddToken(grant=grant, digest=digest_of(secret := new_secret())))
        return {"Authorization": f"Bearer {secret}"}


@pytest.fixture
async def premises(settings):
    async with AsyncExitStack() as stack:
        made = Premises(settings, stack)
        stack.enter_context(registered(made.ingest, settings))
        await stack.enter_async_context(made.ingest)
        yield made
