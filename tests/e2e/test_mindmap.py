import json
from xml.etree import ElementTree

from tests.mindmap.material import OUTLINE, assert_sound, lecture_srt
from tests.support.buddy import Buddy
from tests.support.model_server import ModelServer, Status, said
from tests.support.textbooks import inference_pdf
from tests.support.waiting import until


def route(document):
    return f"/api/documents/{document['id']}/mindmap"


def followed(buddy, document):
    """Give the name and data of each event of the progress stream."""
    response = buddy.request("GET", f"{route(document)}/progress")
    assert response.headers["content-type"].startswith("text/event-stream")
    events = [each.split("\n") for each in response.text.split("\n\n") if each.startswith("event")]
    return [(name.removeprefix("event: "), json.loads(data[5:])) for name, data in events]


def test_a_ready_book_has_a_map_in_four_formats(buddy, book):
    assert book["stages"]["mindmap"] == "done"
    found = buddy.get(route(book))
    assert found["method"] == "rules"
    assert_sound(found, pages=book["pages"])

    def text(form, media_type):
        response = buddy.request("GET", route(book), query={"format": form})
        assert response.headers["content-type"] == f"{media_type}; charset=utf-8"
        return response.text

    assert "## Doubt [p. 2]" in text("markdown", "text/markdown")
    assert text("mermaid", "text/plain").startswith("mindmap\n")
    outlines = ElementTree.fromstring(text("opml", "text/x-opml")).iter("outline")
    assert [each.get("text") for each in outlines] == [node["label"] for node in found["nodes"]]


def test_a_lectures_map_points_at_times(buddy):
    lecture = buddy.add("kitchen.srt", lecture_srt())
    found = buddy.get(route(lecture))
    assert_sound(found, pages=lecture["pages"])
    refs = [ref for node in found["nodes"] for ref in node["source_refs"]]
    assert all(ref["type"] == "video" and ref["start_time"] and ref["end_time"] for ref in refs)


def test_the_command_prints_the_format_that_is_set(buddy, book, monkeypatch):
    assert buddy.cli("mindmap", "trials").stdout.startswith("# Garden Trials\n")
    monkeypatch.setenv("MINDMAP_FORMAT", "mermaid")
    assert buddy.cli("mindmap", "trials").stdout.startswith("mindmap\n")
    assert buddy.cli("mindmap", "trials", "--format", "opml").stdout.startswith("<?xml")
    assert json.loads(buddy.cli("mindmap", "trials", "--json").stdout) == buddy.get(route(book))


def test_a_translation_without_a_model_gives_the_map_and_says_what_it_needs(buddy, book):
    run = buddy.cli("mindmap", "trials", "--language", "zh")
    assert run.stdout.startswith("# Garden Trials\n")
    assert "--llm" in run.stderr
    assert buddy.request("POST", route(book)).status_code == 202
    name, found = followed(buddy, book)[-1]
    assert (name, found["warnings"]) == ("mindmap", [])


def test_bad_requests_name_their_fault(buddy, book):
    def refusal(method, path, **options):
        response = buddy.request(method, path, **options)
        return response.status_code, response.json()["detail"]

    status, detail = refusal("GET", route(book), query={"format": "pdf"})
    assert (status, "opml" in detail) == (422, True)
    status, detail = refusal("POST", route(book), json={"language": "fr"})
    assert (status, "'zh'" in detail) == (422, True)
    assert refusal("GET", route(book), query={"method": "llm"})[0] == 404
    assert refusal("GET", route(book), query={"space": "elsewhere"})[0] == 404
    for method, tail in (("GET", ""), ("POST", ""), ("GET", "/progress")):
        assert refusal(method, route({"id": "none"}) + tail)[0] == 404
    broken = buddy.add("broken.pdf", b"%PDF-1.7 and no more")
    status, detail = refusal("GET", route(broken))
    assert (status, broken["error"] in detail) == (409, True)


def test_a_deleted_book_has_no_map_until_it_is_added_again(buddy, book):
    buddy.request("DELETE", f"/api/documents/{book['id']}")
    until(lambda: buddy.request("GET", route(book)).status_code == 404)
    assert buddy.get(route(buddy.add("trials.pdf", inference_pdf())))["method"] == "rules"


def test_the_models_map_takes_two_calls_and_outlasts_a_rebuild(tmp_path):
    with ModelServer(context=4096) as server:
        server.answer = lambda request: OUTLINE
        quiet = {"BUDDY_EMBEDDING_MODEL": "none", "BUDDY_LLM_CALL_BUDGET": "0"}
        with Buddy(tmp_path, **server.variables, **quiet) as buddy:
            book = buddy.add("trials.pdf", inference_pdf())
            name, written = followed(buddy, book)[-1]
            assert (name, written["method"], written["model"]) == ("mindmap", "llm", "scripted")
            assert_sound(written, pages=book["pages"])
            until(lambda: buddy.settled(book["id"])["stages"]["enrich"] == "done")
            generate, refine = server.requests
            assert "[PAGE:4]" in said(generate)
            assert OUTLINE in said(refine)
            assert buddy.get(route(book), method="rules")["method"] == "rules"

            buddy.stop()
            for file in (buddy.data / "mindmap").iterdir():
                file.unlink()
            buddy.start()
            buddy.post("/api/rebuild")
            buddy.settled(book["id"])
            until(lambda: buddy.get(route(book)) == written)
            assert len(server.requests) == 2

            server.answer = lambda request: Status(404, {"error": "no such model"})
            buddy.post(route(book))
            kept = followed(buddy, book)[-1][1]
            assert kept["nodes"] == written["nodes"]
            assert "no such model" in kept["warnings"][-1]
