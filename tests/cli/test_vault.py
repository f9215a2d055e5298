import io
from zipfile import ZipFile

import pytest

from buddy_cli.vault import Export, update
from buddy_shared.contracts.notes import RECEIPT, Receipt, digest
from buddy_shared.errors import BuddyError


def export(files, folder="Book", **changes):
    digests = {path: digest(text.encode()) for path, text in files.items()}
    receipt = Receipt(**{"space": "me", "document_id": "d1", "files": digests} | changes)
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for path, text in (files | {RECEIPT: receipt.model_dump_json()}).items():
            archive.writestr(f"{folder}/{path}", text)
    return Export.unpacked(packed.getvalue())


def held(vault):
    return {each.name: each.read_text() for each in vault.rglob("*.md")}


def test_what_buddy_wrote_is_updated_and_what_the_user_wrote_is_kept(tmp_path):
    update(tmp_path, export(dict.fromkeys(("a.md", "b.md", "c.md", "d.md", "e.md"), "old")))
    for name in ("b.md", "d.md", "e.md", "f.md", "own.md"):
        (tmp_path / "Book" / name).write_text("mine")
    newer = export({"a.md": "new", "b.md": "new", "e.md": "old", "f.md": "new"})

    done = update(tmp_path, newer)
    assert (done.written, done.removed, done.kept) == (["a.md"], ["c.md"], ["d.md", "b.md", "f.md"])
    mine = dict.fromkeys(("b.md", "d.md", "e.md", "f.md", "own.md"), "mine")
    assert held(tmp_path) == mine | {"a.md": "new"}
    assert update(tmp_path, newer).kept == ["b.md", "f.md"]

    assert update(tmp_path, newer, force=True).written == ["b.md", "e.md", "f.md"]
    assert [held(tmp_path)[name] for name in ("b.md", "d.md", "own.md")] == ["new", "mine", "mine"]


def test_changed_line_ends_are_no_edit(tmp_path):
    update(tmp_path, export({"a.md": "old\n"}))
    (tmp_path / "Book/a.md").write_bytes(b"old\r\n")
    assert update(tmp_path, export({"a.md": "new\n"})).written == ["a.md"]


@pytest.mark.parametrize(
    ("receipt", "cause"),
    [
        ('{"space": "me", "document_id": "d2", "files": {}}', "another document"),
        ('{"format": 99, "space": "me", "document_id": "d1", "files": {}}', "newer Buddy"),
        ('{"space": "me", "document_id": "d1", "files": {"../a.md": ""}}', "damaged"),
        ("{", "damaged"),
    ],
)
def test_a_folder_that_is_not_this_exports_is_left_alone(tmp_path, receipt, cause):
    (tmp_path / "Book").mkdir()
    (tmp_path / "Book" / RECEIPT).write_text(receipt)
    with pytest.raises(BuddyError, match=cause):
        update(tmp_path, export({"a.md": "new"}), force=True)
    assert held(tmp_path) == {}


@pytest.mark.parametrize(("folder", "path"), [("..", "a.md"), ("B", "../a.md"), ("B", "C:\\a.md")])
def test_no_note_is_written_outside_its_folder(folder, path):
    with pytest.raises(BuddyError, match="not a folder of Buddy's notes"):
        export({path: "text"}, folder)


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "Book").write_text("A file.")
    with pytest.raises(BuddyError, match=r"Cannot write .*Book"):
        update(tmp_path, export({"a.md": "new"}))
