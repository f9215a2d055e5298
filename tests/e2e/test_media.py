"""A lecture with its recording, and the files that Buddy serves back."""

import json
import random

import pytest

from tests.support.lectures import automatic_captions, spoken_words

CAPTIONS = automatic_captions(spoken_words()).encode()
# Over the megabyte that other routes allow.
VIDEO = b"\0\0\0\x18ftypisom" + random.Random(0).randbytes(1_500_000)
SIZE = len(VIDEO)


@pytest.fixture
def lecture(buddy):
    document = buddy.add("landforms.srt", CAPTIONS)
    assert (document["status"], document["media"]) == ("ready", None), document
    return f"/api/documents/{document['id']}"


def put(buddy, route, content=VIDEO, name="talk.mp4"):
    return buddy.request("PUT", f"{route}/media", files={"file": (name, content, "text/html")})


def test_a_search_of_a_lecture_gives_a_time(buddy, lecture):
    ref = buddy.get("/api/search", q="stalactite")["results"][0]["ref"]
    assert ref["type"] == "video"
    assert ref["start_time"] != ref["end_time"]
    assert "stalactite" in buddy.get(f"{lecture}/pages/{ref['page']}")["text"]


def test_a_recording_is_served_in_ranges_under_the_type_of_its_bytes(buddy, lecture):
    assert put(buddy, lecture, name="讲座 1.html").json()["size"] == SIZE
    whole = buddy.request("GET", f"{lecture}/media")
    assert (whole.headers["content-type"], whole.content) == ("video/mp4", VIDEO)
    assert whole.headers["x-content-type-options"] == "nosniff"
    for asked, start, end in [
        ("700000-900000", 700_000, 900_001),
        ("0-", 0, SIZE),
        ("-5", SIZE - 5, SIZE),
        ("1400000-9999999", 1_400_000, SIZE),
    ]:
        part = buddy.request("GET", f"{lecture}/media", headers={"Range": f"bytes={asked}"})
        assert (part.status_code, part.content) == (206, VIDEO[start:end])
        assert part.headers["content-range"] == f"bytes {start}-{end - 1}/{SIZE}"
    for headers, status in [
        ({"Range": f"bytes={SIZE}-"}, 416),
        ({"Range": "bytes=9-1"}, 200),
        ({"Range": "bytes=0-1", "If-Range": '"another"'}, 200),
        ({"If-None-Match": whole.headers["etag"]}, 304),
    ]:
        assert buddy.request("GET", f"{lecture}/media", headers=headers).status_code == status
    assert buddy.request("HEAD", f"{lecture}/media").headers["content-length"] == str(SIZE)


def test_what_is_no_recording_is_refused_and_the_old_one_stays(buddy, lecture, book):
    put(buddy, lecture)
    assert put(buddy, lecture, b"<html><script>").status_code == 415
    assert put(buddy, lecture, VIDEO * 2).status_code == 413
    assert put(buddy, f"/api/documents/{book['id']}").status_code == 409
    for url in ["javascript:alert(1)", "file:///talk.mp4", "http://", "http://a:b@talks.invalid/"]:
        assert buddy.request("PUT", f"{lecture}/media/link", json={"url": url}).status_code == 422
    assert buddy.request("GET", f"{lecture}/media").content == VIDEO


def test_a_recording_outlasts_a_rebuild_and_goes_with_its_document(buddy, lecture):
    put(buddy, lecture)
    buddy.post("/api/rebuild")
    assert buddy.request("GET", f"{lecture}/media").content == VIDEO
    buddy.request("DELETE", lecture)
    assert buddy.request("GET", f"{lecture}/media").status_code == 404


def test_the_command_adds_captions_with_a_file_or_a_link(buddy, tmp_path):
    (captions := tmp_path / "landforms.srt").write_bytes(CAPTIONS)
    (video := tmp_path / "talk.mp4").write_bytes(VIDEO)
    added = json.loads(buddy.cli("add", captions, "--media", video, "--json").stdout)
    assert added["media"]["filename"] == "talk.mp4"
    route, link = f"/api/documents/{added['id']}", "https://talks.invalid/watch?v=1"
    assert buddy.cli("add", captions, "--media", link).returncode == 0
    missing = buddy.cli("add", captions, "--media", tmp_path / "absent.mp4")
    assert (missing.returncode, "absent.mp4" in missing.stderr) == (1, True)
    assert buddy.get(route)["media"]["url"] == link
    assert buddy.request("GET", f"{route}/media").status_code == 404
    assert buddy.request("DELETE", f"{route}/media").is_success
    assert buddy.get(route)["media"] is None


def test_a_documents_own_file_comes_back_as_a_pdf_or_as_plain_text(buddy, book):
    start = buddy.request(
        "GET", f"/api/documents/{book['id']}/file", headers={"Range": "bytes=0-4"}
    )
    assert (start.headers["content-type"], start.content) == ("application/pdf", b"%PDF-")
    text = b"Notes on tags.\n\n<script>alert(1)</script>"
    notes = buddy.request("GET", f"/api/documents/{buddy.add('notes.md', text)['id']}/file")
    assert (notes.headers["content-type"], notes.content) == ("text/plain; charset=utf-8", text)
