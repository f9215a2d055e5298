import asyncio
import re
from contextlib import ExitStack

import pytest

from buddy_cli import ownership
from buddy_shared.errors import InvalidError, UnavailableError


async def test_only_the_first_start_makes_the_owners_token(premises, capsys):
    gateway = await premises.gateway()
    settings = premises.settings.model_copy(update={"public_url": "https://buddy.example"})
    await asyncio.gather(*(asyncio.to_thread(ownership.welcome, settings) for _ in range(2)))

    told = capsys.readouterr().out
    (token,) = re.findall(r"https://buddy\.example/#token=(\w+)", told)
    assert "buddy token recover" in told
    reply = await gateway.get("/api/tokens", headers={"Authorization": f"Bearer {token}"})
    assert [(each["name"], each["access"]) for each in reply.json()["tokens"]] == [("owner",) * 2]


async def test_the_token_with_which_buddy_up_adds_files_ends_with_that_work(premises):
    gateway, stack = await premises.gateway(), ExitStack()
    settings = premises.settings.model_copy(update={"require_token": True})
    admitted = await asyncio.to_thread(stack.enter_context, ownership.admitted(settings))
    headers = {"Authorization": f"Bearer {admitted.token}"}
    assert (await gateway.get("/api/access", headers=headers)).json()["access"] == "write"
    await asyncio.to_thread(stack.close)
    assert (await gateway.get("/api/access", headers=headers)).status_code == 401


def test_recovery_says_why_it_cannot_reach_buddy(settings, broker):
    with pytest.raises(InvalidError, match="Name its folder with --data"):
        ownership.beside_buddy_up(settings)
    broker.stop()
    with pytest.raises(UnavailableError, match="Is Buddy running"):
        ownership.recover(settings)
