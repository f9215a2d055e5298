"""An archive that is damaged, too large or too new is refused before anything is imported."""

import hashlib
import io
import json
import zipfile
from types import SimpleNamespace

import pytest

from buddy_gateway.archive.importing import restore
from buddy_gateway.archive.reading import Archive
from buddy_shared.errors import DiskFull, InvalidError
from buddy_shared.settings import Settings

NOTES = b"# Notes\n\nSome words."
DOCUMENT = {
    "id": hashlib.sha256(NOTES).hexdigest()[:16],
    "filename": "a.md",
    "kind": "markdown",
    "title": "Notes",
    "added_at": "2025-01-01T00:00:00Z",
    "file": "a.md",
    "written": "w",
}
MANIFEST = {
    "format": "buddy-archive",
    "version": 1,
    "buddy": "0",
    "space": "me",
    "exported_at": "2025-01-01T00:00:00Z",
    "journal": "journal",
    "documents": [DOCUMENT],
}
WRITTEN = {"key": "k", "model": "m", "body": "b"}


def zipped(manifest=(), members=(), method=zipfile.ZIP_DEFLATED):
    whole = {"manifest.json": json.dumps(MANIFEST | dict(manifest)), "journal": "", "a.md": NOTES}
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in (whole | {"w": json.dumps(WRITTEN)} | dict(members)).items():
            if content is not None:
                archive.writestr(name, content)
    return file.getvalue()


def opened(content):
    return Archive(io.BytesIO(content), member_mb=2, total_mb=3)


def test_a_sound_archive_opens_even_with_fields_that_are_unknown():
    archive = opened(zipped({"colour": "blue"}))
    (document,) = archive.manifest.documents
    assert archive.writings(document).model_dump() == {"written": [WRITTEN]}


async def test_the_disk_must_have_room_for_what_is_unpacked(tmp_path):
    async def no_documents(_):
        return SimpleNamespace(documents=[])

    archive = opened(zipped(members={"w": "\n" * 1_500_000}))
    settings = Settings(_env_file=None, data=tmp_path, min_free_mb=10**12)
    with pytest.raises(DiskFull, match="needs about 2 MB"):
        await restore(SimpleNamespace(ask=no_documents), archive, "me", settings)


FAULTS = {
    "not an archive": zipped()[:-30],
    "has no manifest": zipped(members={"manifest.json": None}),
    "format 2, from a newer Buddy": zipped({"version": 2, "documents": "of another shape"}),
    "lacks a.md": zipped(members={"a.md": None}),
    "not the file that was exported": zipped(members={"a.md": "Other words."}),
    "w: key": zipped(members={"w": "{}"}),
    "a line of w is over": zipped(members={"w": json.dumps(WRITTEN | {"body": "b" * 1_000_000})}),
    "not the folder": zipped(members={"manifest.json": None, "mine/manifest.json": "{}"}),
    "a.md cannot be unpacked": zipped(method=zipfile.ZIP_STORED).replace(b"Some", b"Same"),
    "another method": zipped(method=zipfile.ZIP_BZIP2),
    "journal is over 2 MB": zipped(members={"journal": " " * 2_000_001}),
    "over 3 MB": zipped(members={"journal": " " * 1_900_000, "w": " " * 1_900_000}),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_the_fault_is_named(cause):
    with pytest.raises(InvalidError, match=cause):
        opened(FAULTS[cause])
