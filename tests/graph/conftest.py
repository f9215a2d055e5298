from contextlib import closing

import pytest

from buddy_graph.store.sqlite import SqliteGraph


@pytest.fixture
def store(tmp_path):
    with closing(SqliteGraph(tmp_path / "graph.sqlite")) as opened:
        yield opened
