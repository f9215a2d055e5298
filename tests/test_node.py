"""Getting Node where there is none, from a stand-in for its makers' site."""

import hashlib
import io
import platform
import shutil
import tarfile

import pytest

import node


@pytest.fixture
def releases(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    name = f"node-v22.20.0-{node.SYSTEMS[platform.system()]}-{node.MACHINES[platform.machine()]}"
    archive = tmp_path / f"{name}.tar.gz"
    with tarfile.open(archive, "w:gz") as tar:
        for program in ("node", "npm"):
            script = b"#!/bin/sh\necho v22.20.0\n"
            entry = tarfile.TarInfo(f"{name}/bin/{program}")
            entry.size, entry.mode = len(script), 0o755
            tar.addfile(entry, io.BytesIO(script))
    checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
    (tmp_path / "SHASUMS256.txt").write_text(f"{checksum}  {archive.name}\n")
    return archive


def test_the_release_is_fetched_once_and_put_on_the_path(releases, tmp_path):
    own = tmp_path / "own"
    assert shutil.which("npm", path=node.with_node(own, tmp_path.as_uri())["PATH"])
    releases.unlink()
    assert shutil.which("node", path=node.with_node(own, tmp_path.as_uri())["PATH"])


def test_a_release_that_fails_its_checksum_is_not_unpacked(releases, tmp_path):
    releases.write_bytes(releases.read_bytes() + b"\0")
    with pytest.raises(node.NoNodeError, match="checksum"):
        node.with_node(tmp_path / "own", tmp_path.as_uri())
    assert not (tmp_path / "own").exists()
