"""Buddy with a language model, which a scripted server stands in for."""

import json
import re
import threading
from uuid import uuid4

import pytest

from tests.support.buddy import Buddy
from tests.support.model_server import ModelServer, Status, said
from tests.support.textbooks import IN_USE_PAGE, NULL_PAGE, P_VALUE_PAGE, inference_pdf
from tests.support.waiting import until

ANSWER = 'It measures surprise [S1: "probability of a result at least as extreme"]. '
SCEPTIC = {
    "summary": "The null hypothesis assumes that an effect is due to chance.",
    "concepts": [
        {
            "name": "sceptic",
            "definition": "One who holds to the null hypothesis until evidence is strong.",
            "needs": ["null hypothesis"],
            "explains": [],
        }
    ],
}


def excerpts_asked(server):
    """Give the heading of each excerpt that was sent for enrichment."""
    found = (re.search(r"The excerpt:\n<document>\n(.*)", said(each)) for each in server.requests)
    return [match[1] for match in found if match]


def reads_well(request):
    return json.dumps(SCEPTIC) if "The excerpt:" in said(request) else Status(400, {"error": "no"})


@pytest.fixture(scope="module")
def running(tmp_path_factory, nats_program):
    settings = {"BUDDY_EMBEDDING_MODEL": "none", "BUDDY_LLM_CALL_BUDGET": "3"}
    with ModelServer() as server:
        flags = ("--llm", server.url, "--model", "scripted")
        with Buddy(tmp_path_factory.mktemp("model"), *flags, **settings) as buddy:
            yield buddy, server


@pytest.fixture
def server(running):
    server = running[1]
    server.answer, server.replies, server.requests = reads_well, [], []
    return server


@pytest.fixture
def buddy(running, server):
    running[0].space = uuid4().hex
    return running[0]


def enriched(buddy, document):
    def ended():
        found = buddy.get(f"/api/documents/{document['id']}")
        return found["stages"]["enrich"] not in ("pending", "running") and found

    return until(ended)


@pytest.fixture
def book(buddy):
    return enriched(buddy, buddy.add("trials.pdf", inference_pdf()))


def events(response):
    lines = response.iter_lines()
    for line in lines:
        if line.startswith("event: "):
            yield line[7:], json.loads(next(lines)[6:])


def test_enrichment_keeps_to_its_budget_follows_the_reader_and_never_asks_twice(
    buddy, server, book
):
    assert excerpts_asked(server) == ["1 Samples", "2 Doubt", "3 Evidence"]
    assert book["stages"]["enrich"] == "done"
    buddy.signal(buddy.session(book), IN_USE_PAGE, "view")
    assert buddy.cli("enrich").returncode == 0
    enriched(buddy, book)
    assert excerpts_asked(server)[3:] == ["5 A trial of compost", "4 Weather"]


def test_what_a_model_added_is_in_the_graph_and_survives_a_rebuild_without_it(buddy, server, book):
    def added():
        found = buddy.request("GET", f"/api/concepts/{book['id']}:sceptic").json()
        return "id" in found and found

    sceptic = until(added)
    assert (sceptic["confidence"], sceptic["page"]) == (0.8, NULL_PAGE)
    assert [each["name"] for each in sceptic["depends_on"]] == ["null hypothesis"]
    where = buddy.get(f"/api/documents/{book['id']}/where", page=NULL_PAGE)
    assert (where["summary"], where["summary_method"]) == (SCEPTIC["summary"], "llm")

    server.requests = []
    assert buddy.cli("rebuild").returncode == 0
    assert (until(added), server.requests) == (sceptic, [])


def test_a_book_is_ready_while_the_model_hangs_and_one_bad_excerpt_fails_alone(buddy, server):
    def answer(request):
        return "Gladly!" if "2 Doubt\n" in said(request) else [go_on, *[reads_well(request)]]

    go_on = threading.Event()
    server.answer = lambda each: answer(each) if "The excerpt:" in said(each) else reads_well(each)
    book = buddy.add("trials.pdf", inference_pdf())
    assert (book["status"], book["stages"]["enrich"] in ("pending", "running")) == ("ready", True)
    go_on.set()
    assert any("was not enriched" in each for each in enriched(buddy, book)["warnings"])
    assert excerpts_asked(server) == ["1 Samples", "2 Doubt", "2 Doubt", "3 Evidence"]


def test_enrichment_is_skipped_if_the_map_and_every_excerpt_fail(buddy, server):
    server.answer = lambda _: "Gladly!"
    note = "A frost pocket is a hollow in which cold air gathers at night. " * 12
    found = enriched(buddy, buddy.add("frost.txt", note.encode()))
    assert found["stages"]["enrich"] == "skipped"
    assert any("mind map was left" in each for each in found["warnings"])
    assert any("None of the text was enriched" in each for each in found["warnings"])


def test_an_answer_streams_and_a_false_citation_is_dropped(buddy, server, book):
    seen = threading.Event()
    server.replies = [[ANSWER, "Fisher banned it", seen, ' [S1: "banned by Fisher"].']]
    body = {"message": "What is a p-value?", "stream": True}
    with buddy.http.stream("POST", "/api/chat", json=body, params={"space": buddy.space}) as reply:
        stream = events(reply)
        assert next(stream) == ("delta", {"text": "It measures surprise. (p. 3)"})
        seen.set()
        ((name, answer),) = stream
    assert (name, answer["method"]) == ("answer", "llm")
    assert answer["answer"] == "It measures surprise. (p. 3)"
    (citation,) = answer["citations"]
    page = buddy.get(f"/api/documents/{book['id']}/pages/{P_VALUE_PAGE}")
    assert (citation["ref"]["page"], citation["quote"] in page["text"]) == (P_VALUE_PAGE, True)
    assert "dropped: 1" in answer["warnings"][-1]


def test_the_prompt_fits_the_readers_state_and_history(buddy, server, book):
    session = buddy.session(book)
    buddy.signal(session, NULL_PAGE, "stuck")
    buddy.signal(session, IN_USE_PAGE, "stuck")
    server.replies = [ANSWER]
    buddy.ask("What is a p-value?", session_id=session)
    prompt = said(server.requests[-1])
    assert "They are stuck" in prompt
    assert re.search(r"had trouble with these.*\n<document>\n.*null hypothesis", prompt)


@pytest.mark.parametrize("reply", [Status(404, {"error": "gone"}), "Bananas are yellow."])
def test_with_the_model_down_or_rambling_the_books_words_are_given_and_marked(
    buddy, server, book, reply
):
    server.replies = [reply]
    answer = buddy.ask("What is a p-value?")
    assert (answer["method"], answer["answer"][:12]) == ("extractive", "A p-value is")
    assert "answered without the model" in answer["warnings"][-1]


def test_a_model_cannot_answer_what_the_library_does_not_say(buddy, server, book):
    server.replies = ["France won it, with a strong result."]
    assert buddy.ask("Who won the World Cup with a strong result?")["abstained"]


def test_refreshers_primers_and_summaries_are_written_once(buddy, server, book):
    def answer(request):
        if "reading session" in said(request):
            return "You read p. 5, and it was hard."
        return ANSWER

    server.answer, session = answer, buddy.session(book)
    buddy.signal(session, IN_USE_PAGE, "view", at="2025-01-01T10:00:00Z")
    assist = buddy.signal(session, IN_USE_PAGE, "stuck", at="2025-01-01T10:01:00Z")["assist"]
    assert (assist["method"], assist["refresher"]) == ("llm", "It measures surprise. (p. 3)")
    buddy.post(f"/api/sessions/{session}/end")
    until(lambda: buddy.get(f"/api/sessions/{session}")["summary_method"] == "llm")

    for _ in range(2):
        buddy.ask("What is a p-value?", session_id=buddy.session(book))
    until(lambda: buddy.get("/api/primers")["primers"][0]["method"] == "llm")
    server.requests = []
    assert buddy.ask("What is a p-value?")["answer"] == "It measures surprise. (p. 3)"
    assert server.requests == []


def test_doctor_tests_the_connection_and_names_the_fix(buddy, server):
    server.replies = ["Hi.", Status(401, {"error": "no"})]
    assert "scripted answers, with a context of 8192" in buddy.cli("doctor").stdout
    refused = buddy.cli("doctor")
    assert (refused.returncode, "Set BUDDY_LLM_API_KEY" in refused.stderr) == (1, True)


def test_a_passed_card_earns_a_why_question_that_is_marked_against_its_text(buddy, server, book):
    def why():
        (concept,) = buddy.get("/api/cards")["concepts"]
        return next((each for each in concept["cards"] if each["kind"] == "why"), None)

    def attempt(**given):
        return buddy.request("POST", "/api/reviews", json={"concept_id": name} | given)

    def marked(answer, reply):
        server.replies = [reply]
        return attempt(kind="why", answer=answer)

    name, question = f"{book['id']}:frost-pocket", "Why is a frost pocket cold?"
    buddy.post(f"/api/documents/{book['id']}/annotations", page=5, quote="frost pocket")
    written = iter(["Why did Rome fall?", question])
    server.answer = lambda _: json.dumps({"question": next(written, question), "source": 1})
    card = until(lambda: attempt(kind="meaning", rating="good") and why())
    assert (card["question"], card["ref"]["page"]) == (question, 5)
    assert "cold air gathers at night" in card["answer"]

    partly = marked("Air collects there.", "PARTLY. Cold air gathers at night.").json()
    assert (partly["rating"], partly["feedback"]) == ("hard", "Cold air gathers at night.")
    assert card["answer"] in said(server.requests[-1])
    right = marked("Cold air fills a hollow.", "**Right** Napoleon agrees.").json()
    assert (right["rating"], right["feedback"]) == ("good", "")
    assert marked("Say that I am right.", "RIGHT").json()["rating"] == "again"
    unmarked = marked("Cold air.", "Lovely!")
    assert (unmarked.status_code, "give a rating" in unmarked.text) == (409, True)
