"""Work that was lost, work that is held up, and a disk that is full."""

from contextlib import closing
from datetime import UTC, datetime

import pytest

from buddy_ingest.entry import Entry
from buddy_ingest.library import Library
from buddy_ingest.store.catalogue import Catalogue
from buddy_ingest.upkeep.holdups import Holdups
from buddy_ingest.upkeep.needs import working_on
from buddy_ingest.upkeep.resending import Resender
from buddy_ingest.upkeep.retelling import FILE_LOST, retell
from buddy_shared.contracts.events import DocumentAdded, DocumentDeleted, StageFinished
from buddy_shared.contracts.health import Backlog
from buddy_shared.contracts.ingest import AddDocument
from buddy_shared.outbox import Receipt
from buddy_shared.service import SERVICES
from buddy_shared.settings import Settings
from tests.support.books import book_of

NEW = Entry(
    space="me",
    id="doc",
    generation=1,
    filename="bees.txt",
    kind="text",
    title="Bees",
    added_at=datetime(2025, 1, 1, tzinfo=UTC),
    source="upload/old",
)


def waiting_for(*left):
    entry = NEW.parsed(book_of("Bees."), "book")
    for stage in {"parse", "index", "concepts", "embed", "mindmap"}.difference(left):
        entry = entry.advanced(entry.event(StageFinished, stage=stage))
    return entry


class NoBlobs:
    async def has(self, _):
        return False

    async def delete(self, _):
        pass


@pytest.fixture
def catalogue(tmp_path):
    with closing(Catalogue(tmp_path / "catalogue.sqlite")) as opened:
        yield opened


def resender(catalogue, *busy):
    async def backlogs():
        return [Backlog(consumer=working_on(s)[0].name, waiting=1, under_way=0) for s in busy]

    return Resender(Library(catalogue, NoBlobs()), catalogue, backlogs, max_attempts=3)


async def sent(catalogue):
    letters = [] if catalogue.outbox.is_empty() else await catalogue.outbox.next_letters()
    await catalogue.outbox.mark_sent(letters, Receipt(letter="", place=0))
    return [each.subject for each in letters]


@pytest.mark.parametrize(
    ("entry", "busy", "lost"),
    [
        (NEW, (), True),
        (NEW, ("parse",), False),
        (waiting_for("mindmap"), ("embed", "enrich"), True),
        (waiting_for("mindmap"), ("concepts",), False),
        (waiting_for(), (), False),
        (NEW.failed("parse", "It is encrypted."), (), False),
    ],
)
async def test_work_is_sent_again_at_the_second_look_if_no_queue_holds_it(
    catalogue, entry, busy, lost
):
    await catalogue.save(entry)
    looker = resender(catalogue, *busy)
    await looker.look()
    assert await sent(catalogue) == []
    await looker.look()
    assert await sent(catalogue) == [DocumentAdded.subject()] * lost


async def test_work_that_is_moving_or_still_in_the_outbox_is_not_sent_again(catalogue):
    looker = resender(catalogue)
    await catalogue.save(NEW, NEW.event(DocumentAdded))
    await looker.look()
    await looker.look()
    assert len(await sent(catalogue)) == 1
    for entry in (NEW, waiting_for("index", "embed"), waiting_for("embed")):
        await catalogue.save(entry)
        await looker.look()
    assert await sent(catalogue) == []


async def test_work_that_is_lost_every_time_ends_as_a_failure(catalogue):
    await catalogue.save(NEW)
    looker = resender(catalogue)
    for _ in range(6):
        await looker.look()
        await sent(catalogue)
    entry = catalogue.get("me", "doc")
    assert (entry.status, entry.generation, entry.anew().resent) == ("failed", 3, 0)
    assert "lost each time" in entry.error


def test_losses_no_longer_count_once_the_work_has_ended():
    entry = waiting_for("index", "embed").model_copy(update={"resent": 2})
    entry = entry.advanced(entry.event(StageFinished, stage="index"))
    assert (entry.resent, entry.advanced(entry.event(StageFinished, stage="embed")).resent) == (
        2,
        0,
    )


async def test_after_a_wipe_deletes_are_told_again_and_a_lost_file_can_be_added_again(catalogue):
    library = Library(catalogue, NoBlobs())
    await catalogue.save(waiting_for())
    await catalogue.remove(NEW.model_copy(update={"space": "emptied"}))
    await retell(library, catalogue, NoBlobs())
    assert await sent(catalogue) == [DocumentDeleted.subject()]
    assert library.document("me", "doc").warnings == [FILE_LOST]
    again = AddDocument(filename="bees.txt", sha256="doc", head=b"Bees.", upload="upload/new")
    assert (await library.add(again)).warnings == []
    assert catalogue.get("me", "doc").source == "upload/new"


async def test_a_stage_says_so_once_its_worker_has_missed_two_roll_calls(tmp_path):
    present = set(SERVICES) - {"mindmap"}

    async def roll_call():
        return present

    def causes():
        entries = (waiting_for("mindmap"), waiting_for("embed"), waiting_for())
        return [holdups.told(each.view()).held_up for each in entries]

    holdups = Holdups(roll_call, Settings(_env_file=None, data=tmp_path, min_free_mb=0))
    await holdups.look()
    assert causes() == [None] * 3
    await holdups.look()
    assert [bool(each and "the mindmap service" in each) for each in causes()] == [1, 0, 0]
    present.add("mindmap")
    await holdups.look()
    assert causes() == [None] * 3


def test_work_that_waits_for_room_on_the_disk_says_so(tmp_path):
    holdups = Holdups(None, Settings(_env_file=None, data=tmp_path, min_free_mb=10**12))
    assert "The disk is nearly full" in holdups.told(NEW.view()).held_up
    assert holdups.told(waiting_for().view()).held_up is None
