"""Export, import, and deletes that leave nothing."""

import io
import json
import zipfile
from uuid import uuid4

import pytest

from buddy_shared.bus.client import Bus
from buddy_shared.contracts.media import Locate
from buddy_shared.settings import Settings
from tests.support.residue import holders
from tests.support.spaces import TALK, VIDEO, at_rest, derived, furnish, given
from tests.support.waiting import until

pytestmark = pytest.mark.on_servers_too

LETTERS = str.maketrans("0123456789", "ghijklmnop")


def test_export_forget_and_import_give_the_same_space(buddy, tmp_path):
    furnish(buddy)
    before = given(buddy), derived(buddy)
    archive = tmp_path / "mine.zip"
    assert "3 documents" in buddy.cli("export", archive).stdout
    assert archive.stat().st_mode & 0o077 == 0

    assert buddy.request("DELETE", "/api/space").json()["documents"] == 3
    assert buddy.request("GET", "/api/export").status_code == 404
    assert "Added 3 documents" in buddy.cli("import", archive).stdout
    at_rest(buddy)

    assert (given(buddy), derived(buddy)) == before
    talk = before[0]["documents"][-1]
    assert buddy.request("GET", f"/api/documents/{talk['id']}/media").content == VIDEO
    again = buddy.request("POST", "/api/import", files={"file": archive.read_bytes()}).json()
    assert (again["documents_added"], again["records_added"]) == (0, 0)


def edited(archive, members=(), **changes):
    """Change the entry of its one document."""
    with zipfile.ZipFile(io.BytesIO(archive)) as old:
        whole = {name: old.read(name) for name in old.namelist()} | dict(members)
    manifest = json.loads(whole["manifest.json"])
    manifest["documents"][0] |= changes
    with zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name, content in (whole | {"manifest.json": json.dumps(manifest)}).items():
            new.writestr(name, content)
    return {"file": file.getvalue()}


def test_a_bad_recording_is_refused_before_anything_is_imported(buddy):
    buddy.add("bees.srt", TALK.encode())
    archive, buddy.space = buddy.request("GET", "/api/export").content, uuid4().hex
    for files in (
        edited(archive, link="ftp://talks.example/bees"),
        edited(archive, {"r": "No video."}, recording="r"),
        edited(archive, {"r": VIDEO}, recording="r", kind="text"),
    ):
        assert "recording of bees.srt" in buddy.request("POST", "/api/import", files=files).text
    assert buddy.get("/api/documents")["documents"] == []


def test_a_document_that_is_there_gains_what_a_model_wrote_of_it_once(buddy):
    talk = buddy.add("bees.srt", TALK.encode())
    line = {"key": "a-task/1", "model": "m", "body": "Dear to make."}
    files = edited(
        buddy.request("GET", "/api/export").content, {"w": json.dumps(line)}, written="w"
    )
    for _ in range(2):
        (found,) = buddy.request("POST", "/api/import", files=files).json()["documents"]
        assert found["generation"] == talk["generation"] + 1
    with zipfile.ZipFile(io.BytesIO(buddy.request("GET", "/api/export").content)) as archive:
        assert json.loads(archive.read(f"documents/{talk['id']}/written.jsonl")) == line


async def test_a_lost_file_is_named_by_an_export_and_mended_by_an_import(buddy):
    talk = buddy.add("bees.srt", TALK.encode())
    archive = buddy.request("GET", "/api/export").content
    async with Bus("test", Settings(_env_file=None, nats_url=buddy.nats_url)) as bus:
        where = Locate(space=buddy.space, document_id=talk["id"], which="original")
        await bus.blobs.delete((await bus.ask(where)).blob)
    assert "stored file of 'bees'" in buddy.request("GET", "/api/export").json()["detail"]
    buddy.request("POST", "/api/import", files={"file": archive}).raise_for_status()
    assert buddy.request("GET", f"/api/documents/{talk['id']}/file").text == TALK


def marked_book(marker, sections=1):
    section = f"A **{marker}** is a tool for lifting seedlings. Keep the {marker} dry.\n\n"
    return "".join(f"# Part {n}\n\n{section}" for n in range(sections)).encode()


def gone(buddy, marker):
    until(lambda: not holders(buddy, marker), describe=lambda: holders(buddy, marker), longest=2)


def test_deleted_words_can_be_read_from_no_store_and_can_be_added_again(buddy, book):
    of_book, of_log, of_owner, half_read = (
        f"zq{uuid4().hex[:8]}".translate(LETTERS) for _ in "1234"
    )
    log = json.dumps(
        {"ts": "2024-01-01", "text": f"I live in Leeds. I love {of_log} jam."}
    ).encode()
    tools, diary = buddy.add("tools.md", marked_book(of_book)), buddy.add("diary.jsonl", log)
    session = buddy.session(book)
    assert (
        of_book in buddy.ask("What is a tool for lifting seedlings?", session_id=session)["answer"]
    )
    buddy.signal(buddy.session(tools), 1, "stuck")
    buddy.post(f"/api/documents/{tools['id']}/annotations", page=1, quote=f"Keep the {of_book} dry")
    buddy.post("/api/records", ts="2024-02-02", text=f"My rate is $60 an hour at {of_owner}.")
    buddy.request("PUT", "/api/owner", json={"names": [of_owner]})
    (rate,) = buddy.get("/api/facts", q="rate")["facts"]
    buddy.request("PATCH", f"/api/facts/{rate['id']}", json={"text": f"I work for {of_owner}."})
    at_rest(buddy)
    found = holders(buddy, of_book)
    assert {"OBJ_blobs_1", "maps.sqlite", "profiles.sqlite"} <= found
    assert found >= (
        {"redis", "neo4j", "storage.sqlite"}
        if buddy.stores
        else {"journal.sqlite", "graph.sqlite", "memories.sqlite", "shard"}
    )

    under_way = buddy.upload("long.md", marked_book(half_read, sections=40)).json()
    until(lambda: buddy.get(f"/api/documents/{under_way['id']}")["stages"]["index"] != "pending")
    for document in (under_way, tools, diary):
        assert buddy.request("DELETE", f"/api/documents/{document['id']}").status_code == 202
    for marker in (half_read, of_book, of_log):
        gone(buddy, marker)
    assert holders(buddy, of_owner)

    assert buddy.request("DELETE", "/api/space").status_code == 202
    gone(buddy, of_owner)
    assert not list(buddy.folder.glob(f"*/retrieve/shards/{buddy.space}"))

    assert buddy.add("tools.md", marked_book(of_book))["status"] == "ready"
    assert of_book in buddy.get("/api/search", q="lifting seedlings")["results"][0]["text"]
    buddy.post("/api/records", ts="2024-02-02", text=f"My rate is $60 an hour at {of_owner}.")
    assert "$60" in buddy.get("/api/facts", q="rate")["facts"][0]["text"]


def test_no_space_is_forgotten_by_default(buddy):
    assert buddy.http.delete(f"{buddy.url}/api/space").status_code == 422
