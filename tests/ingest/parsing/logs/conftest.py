import pytest

from buddy_ingest.parsing.logs.reader import read_log
from buddy_shared.contracts.records import Log


@pytest.fixture
def read(tmp_path):
    def read(filename, content, dates=None):
        path = tmp_path / "upload"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        log = read_log(path, filename, dates)
        # A log crosses the bus as JSON, so every test also checks that it can.
        assert Log.model_validate_json(log.model_dump_json()) == log
        return log

    return read
