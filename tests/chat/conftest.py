from contextlib import closing

import pytest

from buddy_chat.store.sqlite import SqliteJournal


@pytest.fixture
def journal(tmp_path):
    with closing(SqliteJournal(tmp_path / "journal.sqlite")) as opened:
        yield opened
