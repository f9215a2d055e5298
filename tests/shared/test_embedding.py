import os
import socket
import subprocess
import sys
from types import SimpleNamespace

from buddy_shared.embedders.downloads import Download

# A process of its own, since the hub's address is read once, at import.
EMBED_ONE_BATCH = """
import asyncio
from buddy_extract.batches import Embedding
from buddy_shared.contracts.events import PassagesQueued
from buddy_shared.embedding import Embedder
from buddy_shared.settings import Settings

batch = PassagesQueued(space="me", document_id="doc", generation=1, part=0, parts=1, passages=[])
embedding = Embedding(Embedder(Settings(_env_file=None), stall_seconds=1), threads=1)
print(asyncio.run(embedding.passages(batch)).skipped)
"""


def test_a_stalled_download_ends_in_a_skipped_batch_that_says_why(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent_hub:
        variables = {
            "BUDDY_CACHE": str(tmp_path),
            "HF_ENDPOINT": f"http://127.0.0.1:{silent_hub.getsockname()[1]}",
            "HF_HUB_OFFLINE": "0",
            "no_proxy": "127.0.0.1",
        }
        said = subprocess.check_output(
            [sys.executable, "-c", EMBED_ONE_BATCH], env=os.environ | variables, text=True
        )
    assert "keyword only, because the download" in said
    assert "has stalled" in said


def test_a_download_is_idle_only_since_its_last_byte(tmp_path, monkeypatch):
    now = [0]
    monkeypatch.setattr(
        "buddy_shared.embedders.downloads.time", SimpleNamespace(monotonic=lambda: now[0])
    )
    (tmp_path / "blobs").mkdir()
    download = Download(tmp_path)
    now[0] = 500
    (tmp_path / "blobs" / "model.incomplete").write_bytes(b"more")
    assert download.idle_seconds() == 0
    now[0] = 530
    assert download.idle_seconds() == 30
