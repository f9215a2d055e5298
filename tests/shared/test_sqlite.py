import shutil
from contextlib import closing

import pytest

from buddy_shared.contracts.events import DocumentAdded
from buddy_shared.errors import DiskFull, SetupError
from buddy_shared.outbox import OUTBOX_TABLES, SqliteOutbox
from buddy_shared.sqlite import Database

FIRST = "CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('kept')"
SECOND = "ALTER TABLE notes ADD COLUMN page INTEGER DEFAULT 1"


def test_an_older_store_is_migrated_with_its_data(tmp_path):
    Database(tmp_path / "s.sqlite", [FIRST]).close()
    with closing(Database(tmp_path / "s.sqlite", [FIRST, SECOND])) as database:
        assert [tuple(row) for row in database.read("SELECT * FROM notes")] == [("kept", 1)]
        assert database.read("PRAGMA user_version")[0][0] == 2


def test_a_newer_store_is_refused_untouched(tmp_path):
    Database(path := tmp_path / "s.sqlite", [FIRST, SECOND]).close()
    before = path.read_bytes()
    with pytest.raises(SetupError, match="format 2, from a newer Buddy"):
        Database(path, [FIRST])
    assert path.read_bytes() == before


def test_a_failed_migration_changes_nothing(tmp_path):
    with pytest.raises(SetupError, match="syntax error"):
        Database(tmp_path / "s.sqlite", [FIRST, "DELETE FROM notes; NONSENSE"])
    with closing(Database(tmp_path / "s.sqlite", [FIRST])) as database:
        assert len(database.read("SELECT * FROM notes")) == 1


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "s.sqlite").write_text("not a database, but long enough to be looked at")
    with pytest.raises(SetupError, match=r"s\.sqlite: file is not a database"):
        Database(tmp_path / "s.sqlite", [FIRST])


async def test_a_change_that_fails_leaves_no_event(tmp_path):
    event = DocumentAdded(space="me", document_id="doc", generation=1)
    with closing(Database(tmp_path / "s.sqlite", [OUTBOX_TABLES])) as database:
        with pytest.raises(ZeroDivisionError):
            await SqliteOutbox(database).commit(lambda _: 1 / 0, [event])
        assert database.read("SELECT * FROM outbox") == []


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.iterdir())


async def write_and_delete_a_secret(database):
    await database.write(lambda db: db.execute("INSERT INTO notes VALUES ('a secret')"))
    await database.write(lambda db: db.execute("DELETE FROM notes WHERE text != 'kept'"))


async def test_deleted_text_is_in_no_file_after_a_scrub(tmp_path):
    with closing(Database(tmp_path / "s.sqlite", [FIRST])) as database:
        await write_and_delete_a_secret(database)
        assert len(database.read("SELECT * FROM notes")) == 1
        await database.scrub()
        assert (b"secret" in on_disk(tmp_path), b"kept" in on_disk(tmp_path)) == (False, True)


async def test_a_scrub_that_a_crash_prevented_is_done_at_the_next_start(tmp_path):
    with closing(Database(tmp_path / "live" / "s.sqlite", [FIRST])) as database:
        await write_and_delete_a_secret(database)
        crashed = shutil.copytree(tmp_path / "live", tmp_path / "crashed")
    assert b"secret" in on_disk(crashed)
    with closing(Database(crashed / "s.sqlite", [FIRST])):
        assert b"secret" not in on_disk(crashed)


async def test_a_write_to_a_full_disk_is_refused_whole_and_the_store_goes_on(tmp_path):
    def two_rows(db):
        db.execute("PRAGMA max_page_count = 5")
        db.executemany("INSERT INTO notes VALUES (?)", [("short",), ("long" * 100_000,)])

    with closing(Database(tmp_path / "store.sqlite", ["CREATE TABLE notes (text)"])) as database:
        with pytest.raises(DiskFull, match="disk is full"):
            await database.write(two_rows)
        await database.write(lambda db: db.execute("INSERT INTO notes VALUES ('later')"))
        assert [row["text"] for row in database.read("SELECT * FROM notes")] == ["later"]
