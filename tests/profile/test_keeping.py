"""When the profile is worked out ahead."""

import asyncio
from contextlib import aclosing

import pytest

from buddy_profile.keeping import WhenQuiet
from buddy_shared.contracts.ingest import Document, Documents
from buddy_shared.errors import UnavailableError

BUSY = Document.model_construct(status="processing")
READY = Document.model_construct(status="ready")
STALLED = Document.model_construct(status="processing", held_up="No extract is running.")


class Ingest:
    """Gives each space's listings in turn, and then stays at the last."""

    def __init__(self, **listings):
        self.listings = listings

    async def ask(self, request):
        left = self.listings[request.space]
        if (documents := left.pop(0) if left[1:] else left[0]) is None:
            raise UnavailableError("Ingest is away.")
        return Documents(documents=documents)


async def first_worked_on(ingest):
    worked = asyncio.Queue()
    async with aclosing(WhenQuiet(worked.put, ingest)) as ahead:
        for space in ingest.listings:
            ahead.stirred(space, 0)
        return await asyncio.wait_for(worked.get(), 60)


async def test_it_waits_until_the_spaces_files_are_ready():
    ingest = Ingest(me=[[READY, BUSY], [READY, BUSY], [READY, READY]])
    assert await first_worked_on(ingest) == "me"
    assert ingest.listings["me"] == [[READY, READY]]


@pytest.mark.parametrize("listing", [[], [STALLED], None])
async def test_neither_a_busy_space_nor_a_stalled_file_nor_an_absent_ingest_holds_it_up(listing):
    assert await first_worked_on(Ingest(busy=[[BUSY]], me=[listing])) == "me"
