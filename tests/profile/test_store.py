"""The store, and the results that are kept over it, with the real classifier."""

import sqlite3
from contextlib import aclosing, closing
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from buddy_profile.changes import Changes
from buddy_profile.keeping import WhenQuiet
from buddy_profile.observations import Observation
from buddy_profile.observing.observer import Observer
from buddy_profile.profiles import Profiles
from buddy_profile.store.sqlite import MIGRATIONS, SqliteProfiles
from buddy_shared.contracts import events
from buddy_shared.contracts import profile as api
from buddy_shared.contracts.records import Study
from buddy_shared.errors import SetupError, UnavailableError
from tests.profile.made_up import END, RULES, day, memory

ASKED = api.ScoreDimensions(space="me", dimensions=["Physical Vitality"])
DOCUMENT = {"space": "me", "document_id": "log", "generation": 1}


class NobodyElse:
    async def ask(self, request):
        raise UnavailableError("No other service is running.")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "profiles.sqlite"


@pytest.fixture
def store(path):
    with closing(SqliteProfiles(path)) as opened:
        yield opened


@pytest.fixture(scope="module")
def observer():
    return Observer(NobodyElse())


@pytest.fixture
async def service(store, observer):
    profiles = Profiles(store, observer, NobodyElse(), RULES)
    async with aclosing(WhenQuiet(profiles.work_ahead, NobodyElse())) as ahead:
        changes = Changes(store, profiles, ahead)

        async def add(memories, **document):
            event = events.FactsExtracted(**DOCUMENT | document, study="")
            await changes.imported(event, Study(memories=memories, facts=[]))

        async def workouts():
            findings = (await profiles.scores(ASKED)).findings
            return findings[0].signals[0].count if findings else 0

        yield SimpleNamespace(profiles=profiles, changes=changes, add=add, workouts=workouts)


def runs(weekday):
    text = "Morning run (30m) - Towpath"
    return [memory(day(n, weekday), text, "calendar", type="event") for n in range(10)]


async def rows(store):
    sources = await store.tally("me")
    return [n for each in sources for _, n in await store.rows("me", each, day(99), END)]


def test_the_format_is_recorded_and_a_newer_one_refused(path):
    SqliteProfiles(path).close()
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS),)
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(SetupError, match="format 99, from a newer Buddy"):
        SqliteProfiles(path)


async def test_an_observation_outlasts_a_restart_but_not_its_method(path):
    with closing(SqliteProfiles(path)) as store:
        await store.hold("me", "log", 1, runs(0)[:1], imported=True)
        (row,) = await rows(store)
        await store.put_observations("old", {row: Observation(workout=True)})
    with closing(SqliteProfiles(path)) as store:
        assert (await store.get([row], "old"))[0].observation.workout
        assert (await store.get([row], "new"))[0].observation is None


async def test_a_result_is_kept_until_new_records_come(service):
    await service.add(runs(0))
    assert await service.profiles.scores(ASKED) is await service.profiles.scores(ASKED)
    assert await service.workouts() == 10
    await service.add(runs(2), document_id="more")
    assert await service.workouts() == 20


async def test_a_forgotten_record_leaves_the_scores_and_the_disk_for_good(service, path):
    held = [*runs(0), memory(day(3, 4), "Swim (30m) - Quarrymans Pool", "calendar", type="event")]
    await service.add(held)
    assert await service.workouts() == 11
    await service.changes.amended(events.MemoryAmended(space="me", target=held[-1].id, text=None))
    assert await service.workouts() == 10
    await service.add(held, generation=2)
    assert await service.workouts() == 10
    assert not any(b"Quarrymans" in each.read_bytes() for each in path.parent.iterdir())


async def test_a_record_stays_while_any_import_holds_it(service):
    held = runs(0)
    await service.add(held)
    await service.add(held[:6], document_id="copy")
    assert await service.workouts() == 10
    await service.changes.deleted(events.DocumentDeleted(**DOCUMENT))
    assert await service.workouts() == 6


async def test_an_import_that_is_heard_of_after_its_delete_stays_deleted(service):
    await service.changes.deleted(events.DocumentDeleted(**DOCUMENT))
    await service.add(runs(0))
    assert await service.workouts() == 0


async def test_every_tool_says_that_an_empty_space_has_no_evidence(service):
    await service.add(runs(0), space="another")
    tools = {
        "search": api.SearchProfile,
        "scores": api.ScoreDimensions,
        "patterns": api.AnalysePatterns,
        "scenarios": api.ProjectScenarios,
        "compare": api.CompareProfiles,
        "actions": api.RecommendActions,
    }
    for name, request in tools.items():
        report = await getattr(service.profiles, name)(request(space="me"))
        assert (report.enough, report.findings) == (False, [])
        assert "not enough evidence" in report.summary


async def test_reading_counts_once_and_goes_with_its_book(service, store):
    read = events.PageRead(**DOCUMENT, id="a", at=datetime.now(UTC), page=1, seconds=40, seq=1)
    for _ in range(2):
        await service.changes.read(read)
    assert await store.reading("me") == [read]
    assert "graph service did not answer" in (await service.profiles.scores(ASKED)).warnings[0]
    await service.changes.deleted(events.DocumentDeleted(**DOCUMENT))
    await service.changes.read(read)
    assert await store.reading("me") == []
