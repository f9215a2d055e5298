"""What each format's release stored still opens whole. The fixtures are never changed."""

import hashlib
import json
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

from buddy_cli.launcher.data_format import FORMAT
from tests.support.buddy import COMMAND, Buddy
from tests.support.spaces import at_rest, derived, given

FORMATS = Path(__file__).parent.parent / "formats"
EVERY_FORMAT = pytest.mark.parametrize("number", [str(n) for n in range(1, FORMAT + 1)])
RELEASED = {"1": "6b4d3a2d47e7c2139705812bc4ca493fa6fed8881a00f3e7564eab288f323ce0"}


def cut_to(expected, found):
    """Leave out the fields that replies have gained since."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: cut_to(expected[key], found[key]) for key in expected if key in found}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return list(map(cut_to, expected, found))
    return found


def check_whole(buddy, number):
    at_rest(buddy)
    expected = json.loads((FORMATS / number / "given.json").read_text(encoding="utf-8"))
    assert cut_to(expected, given(buddy)) == expected
    seen = derived(buddy)
    facts = {each["text"] for each in seen["facts"]["facts"]}
    assert {"I charge $65.", "I moved to Bristol.", "I play the oboe."} <= facts
    assert "cold hollow" in str(seen)
    assert [each["reviews"] for each in seen["cards"]["concepts"] if each["reviews"]] == [1]
    assert "allergic" not in str(seen)
    assert "due to chance alone" in str(seen["null hypothesis"])


@EVERY_FORMAT
def test_the_fixtures_are_as_they_were_released(number):
    content = b"".join(each.read_bytes() for each in sorted((FORMATS / number).iterdir()))
    assert hashlib.sha256(content).hexdigest() == RELEASED[number]


@EVERY_FORMAT
def test_an_archive_is_imported_whole(buddy, number):
    archive = (FORMATS / number / "archive.zip").read_bytes()
    assert buddy.request("POST", "/api/import", files={"file": archive}).status_code == 202
    check_whole(buddy, number)


@EVERY_FORMAT
def test_a_data_folder_opens_whole_and_its_derived_stores_can_be_remade(
    tmp_path, nats_program, number
):
    with tarfile.open(FORMATS / number / "data.tar.xz") as packed:
        packed.extractall(tmp_path / "data", filter="data")
    with Buddy(tmp_path) as buddy:
        check_whole(buddy, number)
        buddy.stop()
        for service in ("graph", "retrieve", "mindmap", "profile"):
            shutil.rmtree(buddy.data / service)
        buddy.start()
        assert buddy.get("/api/facts")["facts"] == []
        buddy.post("/api/rebuild")
        check_whole(buddy, number)


def test_a_newer_data_folder_is_refused_untouched(tmp_path):
    (tmp_path / "format").write_text(f"{FORMAT + 1}\n")
    command = [*COMMAND, "up", "--data", tmp_path, "--no-browser"]
    ran = subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)
    assert (ran.returncode, "from a newer Buddy" in ran.stderr) == (1, True)
    assert [(f.name, f.read_text()) for f in tmp_path.iterdir()] == [("format", f"{FORMAT + 1}\n")]
