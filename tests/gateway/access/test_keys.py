import asyncio
from datetime import UTC, datetime

import pytest

from buddy_gateway.access.keys import FRESH_SECONDS, GRACE_SECONDS, Keys
from buddy_gateway.access.pace import Allowance
from buddy_shared.contracts.access import Revoked, Token, digest_of
from buddy_shared.errors import UnauthorizedError, UnavailableError

DIGEST = digest_of("a token")
TOKEN = Token(name="phone", spaces=["me"], created_at=datetime.now(UTC))


class Ingest:
    """It also keeps the time."""

    def __init__(self):
        self.now, self.asked, self.fault, self.meanwhile = 0, 0, None, lambda: None
        self.keys = Keys(self, lambda: self.now)

    async def ask(self, _):
        self.asked += 1
        await asyncio.sleep(0)
        self.meanwhile()
        if self.fault:
            raise self.fault
        return TOKEN


@pytest.fixture
def ingest():
    return Ingest()


async def test_requests_that_come_together_share_one_check(ingest):
    assert await asyncio.gather(*(ingest.keys.token(DIGEST) for _ in range(50))) == [TOKEN] * 50
    assert (await ingest.keys.token(DIGEST), ingest.asked) == (TOKEN, 1)


async def test_a_revocation_bites_even_if_its_notice_is_lost(ingest):
    await ingest.keys.token(DIGEST)
    ingest.now, ingest.fault = FRESH_SECONDS, UnauthorizedError()
    assert await ingest.keys.token(DIGEST) is None


async def test_a_reply_that_a_revocation_overtook_lets_no_one_in(ingest):
    ingest.meanwhile = lambda: ingest.keys.refuse(Revoked(digest=DIGEST))
    assert await ingest.keys.token(DIGEST) is None


async def test_while_ingest_is_away_only_a_token_seen_lately_is_let_in(ingest):
    await ingest.keys.token(DIGEST)
    ingest.now, ingest.fault = GRACE_SECONDS - 1, UnavailableError()
    assert await ingest.keys.token(DIGEST) == TOKEN
    with pytest.raises(UnavailableError):
        await ingest.keys.token(digest_of("another"))
    ingest.now = GRACE_SECONDS
    with pytest.raises(UnavailableError):
        await ingest.keys.token(DIGEST)


def test_an_allowance_can_be_spent_at_once_and_comes_back_evenly():
    now = 1000
    allowance = Allowance(30, lambda: now)
    for _ in range(30):
        assert allowance.wait("ada") == 0
        allowance.spend("ada")
    assert (allowance.wait("ada"), allowance.wait("bob")) == (2, 0)
    now += 2
    assert allowance.wait("ada") == 0
    allowance.spend("ada")
    assert allowance.wait("ada") == 2
