import asyncio
import subprocess
from concurrent.futures import ThreadPoolExecutor

import nats
import pytest

from buddy_shared.bus import topology
from buddy_shared.bus.blobs import Blobs
from tests.support.textbooks import NULL_PAGE, inference_pdf, long_pdf
from tests.support.waiting import until


def blob_names(buddy):
    async def listed():
        async with await nats.connect(buddy.nats_url) as connection:
            await (blobs := Blobs(topology.BLOBS)).open(connection.jetstream())
            return {blob.name for blob in await blobs.all()}

    return asyncio.run(listed())


def test_the_same_bytes_are_one_document_even_when_sent_at_once(buddy):
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda n: buddy.upload(f"{n}.txt", b"Bees hum all day."), range(4)))
    assert {reply.status_code for reply in replies} == {202}
    (document,) = buddy.get("/api/documents")["documents"]
    assert {reply.json()["id"] for reply in replies} == {document["id"]}
    assert buddy.settled(document["id"])["status"] == "ready"
    assert len(buddy.get("/api/search", q="bees")["results"]) == 1


@pytest.mark.parametrize(
    ("name", "content", "status", "cause"),
    [
        ("empty.pdf", b"", 422, "empty"),
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0", 415, "PDF"),
        ("huge.txt", b"word " * 500_000, 413, "over 2 MB"),
    ],
    ids=["empty", "unsupported", "too large"],
)
def test_a_file_that_cannot_be_a_document_is_refused_with_the_cause(
    buddy, name, content, status, cause
):
    reply = buddy.upload(name, content)
    assert (reply.status_code, reply.headers["content-type"]) == (
        status,
        "application/problem+json",
    )
    assert cause in reply.json()["detail"]
    assert buddy.get("/api/documents")["documents"] == []


def test_a_corrupt_file_fails_with_the_cause_and_the_next_goes_ahead(buddy):
    cut = buddy.add("cut.pdf", inference_pdf()[:900])
    assert (cut["status"], cut["stages"]["parse"]) == ("failed", "failed")
    assert "cut short" in cut["error"]
    assert "not a PDF" in buddy.add("fake.pdf", b"<html>Not found</html>")["error"]
    assert buddy.add("notes.md", b"# Bees\n\nBees hum.")["status"] == "ready"


def test_nothing_crosses_from_one_space_to_another(buddy, book):
    session = buddy.session(book)
    buddy.space = "stranger"
    assert buddy.get("/api/documents")["documents"] == []
    assert buddy.get("/api/search", q="p-value")["results"] == []
    assert buddy.ask("What is a p-value?")["abstained"]
    for path in (f"/api/documents/{book['id']}/pages/1", f"/api/sessions/{session}"):
        assert buddy.request("GET", path).status_code == 404


def test_a_deleted_document_takes_all_with_it_and_can_be_added_afresh(buddy):
    before = blob_names(buddy)
    book = buddy.add("trials.pdf", inference_pdf())
    other = buddy.add("bees.txt", b"Bees hum all day.")
    session, elsewhere = buddy.session(book), buddy.session(other)
    buddy.signal(session, NULL_PAGE, "stuck")
    assert not buddy.ask("What is a p-value?", session_id=elsewhere)["abstained"]

    assert buddy.request("DELETE", f"/api/documents/{book['id']}").status_code == 202
    until(lambda: buddy.request("GET", f"/api/documents/{book['id']}/graph").status_code == 404)
    until(lambda: buddy.request("GET", f"/api/sessions/{session}").status_code == 404)
    until(lambda: book["id"] not in str(buddy.get("/api/search", q="p-value")))
    until(lambda: "probability" not in str(buddy.get(f"/api/sessions/{elsewhere}")))
    until(lambda: len(blob_names(buddy) - before) == 3)  # The other's file, pages and concepts.

    assert buddy.add("trials.pdf", inference_pdf())["status"] == "ready"
    assert buddy.signal(buddy.session(book), 6, "stuck")["assist"]["evidence"] == []


def test_a_delete_in_mid_ingest_leaves_nothing(buddy):
    before = blob_names(buddy)
    path = f"/api/documents/{buddy.upload('long.pdf', long_pdf(30)).json()['id']}"
    until(lambda: buddy.get(path)["pages"])
    buddy.request("DELETE", path)
    # Both are short enough to share every queue, so when the later is ready, all work is over.
    later = buddy.add("bees.txt", b"Bees hum all day.")
    buddy.request("DELETE", f"/api/documents/{later['id']}")
    until(lambda: not buddy.get("/api/search", q="mineral")["results"])
    until(lambda: buddy.request("GET", f"{path}/graph").status_code == 404)
    until(lambda: blob_names(buddy) <= before)


def test_a_pipe_can_be_added_and_a_quotation_mark_stays_in_a_name(buddy, tmp_path):
    (path := tmp_path / 'The "Hive" 100%25.txt').write_text("Wasps nest in walls.")
    added = buddy.cli("add", "--json", "/dev/stdin", path, input="Bees hum all day.")
    assert (added.returncode, "Traceback" in added.stderr) == (0, False), added.stderr
    documents = buddy.get("/api/documents")["documents"]
    assert [each["filename"] for each in documents] == ["stdin", path.name]
    assert buddy.get("/api/search", q="bees")["results"][0]["text"] == "Bees hum all day."


def test_a_pipe_that_never_ends_is_refused_as_too_large(buddy, monkeypatch):
    monkeypatch.setenv("BUDDY_MAX_UPLOAD_MB", "1")
    with subprocess.Popen(["yes"], stdout=subprocess.PIPE) as endless:
        added = buddy.cli("add", "/dev/stdin", stdin=endless.stdout)
    assert (added.returncode, "over 1 MB" in added.stderr) == (1, True), added.stderr
