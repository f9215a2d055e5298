import signal
import time
from contextlib import contextmanager, suppress

import httpx
import psutil
import pytest

from tests.support.buddy import Buddy
from tests.support.textbooks import IN_USE_PAGE, NULL_PAGE, P_VALUE_PAGE, inference_pdf, long_pdf
from tests.support.waiting import until


def kill_when(buddy, name, check):
    """Kill a process once `check` holds. Extract runs only between looks, so it cannot race on."""

    def look():
        time.sleep(0.1)  # Its turn to work: a fraction of one batch.
        workers = buddy.processes("extract")
        try:
            _signal_all(workers, signal.SIGSTOP)
            time.sleep(0.05)  # What it has done so far reaches the catalogue meanwhile.
            if (victims := buddy.processes(name)) and (found := check()):
                _signal_all(victims, signal.SIGKILL)
                return found
            return None
        finally:
            _signal_all(workers, signal.SIGCONT)

    return until(look, longest=0.03)


def _signal_all(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


@contextmanager
def frozen(buddy, name):
    (process,) = buddy.processes(name)
    process.suspend()
    try:
        yield
    finally:
        process.resume()
        until(buddy.healthy)


def derived(buddy, document_id):
    """Give the graph, and the best passage for each concept with the cosine of its vector."""
    graph = buddy.get(f"/api/documents/{document_id}/graph")
    best = [buddy.get("/api/search", q=each["name"])["results"][0] for each in graph["concepts"]]
    return graph, [(hit["text"], hit["similarity"]) for hit in best]


@pytest.mark.usefixtures("embedded_book")
@pytest.mark.parametrize("victim", ["extract", "broker"])
def test_a_kill_in_mid_book_gives_the_same_graph_and_index_as_an_undisturbed_run(buddy, victim):
    pdf = long_pdf(60, paragraphs=0)
    buddy.space = "undisturbed"
    expected = derived(buddy, buddy.add("long.pdf", pdf)["id"])
    assert len(expected[0]["edges"]) > 50

    buddy.space = f"killed-{victim}"
    document_id = buddy.upload("long.pdf", pdf).json()["id"]

    def document():
        # A request that a dying broker took is never answered.
        with suppress(httpx.TimeoutException):
            return buddy.request("GET", f"/api/documents/{document_id}", timeout=1).json()
        return {}

    kill_when(buddy, victim, lambda: document().get("pages"))
    embedded = kill_when(buddy, victim, lambda: document().get("progress", {}).get("embed"))
    assert embedded < 1, "the book ended before the kill"

    assert buddy.settled(document_id)["status"] == "ready"
    until(buddy.healthy)
    assert derived(buddy, document_id) == expected


def test_with_graph_hung_a_signal_is_kept_and_questions_are_answered(buddy, book):
    session = buddy.session(book)
    with frozen(buddy, "graph"):
        health = buddy.http.get("/healthz")
        state = buddy.signal(session, NULL_PAGE, "stuck")
        answer = buddy.ask("What is a p-value?")
    assert (health.status_code, health.json()["services"]["graph"]) == (503, "down")
    assert (state["state"], state["assist"]) == ("stuck", None)
    assert "graph service did not answer" in state["warnings"][0]
    assert P_VALUE_PAGE in [each["ref"]["page"] for each in answer["citations"]]
    assert "may be incomplete" in answer["warnings"][-1]
    assist = buddy.signal(session, IN_USE_PAGE, "stuck")["assist"]
    assert (assist["concept"]["name"], len(assist["evidence"])) == ("null hypothesis", 1)


def test_with_graph_hung_a_named_concept_is_kept_and_the_page_is_still_checked(buddy, book):
    session = buddy.session(book)
    with frozen(buddy, "graph"):
        buddy.signal(session, 5, "stuck", concept_id=f"{book['id']}:null-hypothesis")
        beyond = {"session_id": session, "page": 99, "event": "view"}
        assert "no page 99" in buddy.request("POST", "/api/state", json=beyond).json()["detail"]
    message = buddy.signal(session, IN_USE_PAGE, "stuck")["assist"]["message"]
    assert "“null hypothesis”, which gave you trouble" in message
    assert "page 5 of the file" in message


def test_a_reader_who_is_ahead_of_buddy_is_told_so(buddy):
    with frozen(buddy, "extract"):
        early = buddy.upload("trials.pdf", inference_pdf()).json()
        until(lambda: buddy.get(f"/api/documents/{early['id']}")["stages"]["parse"] == "done")
        state = buddy.signal(buddy.session(early), NULL_PAGE, "stuck")
        answer = buddy.ask("Who won the 1998 World Cup?")
    assert "still reading 'Garden Trials'" in state["warnings"][0]
    assert "still reading 'Garden Trials'" in answer["warnings"][-1]


def test_with_no_model_to_be_had_buddy_works_by_keyword_and_says_so(tmp_path, nats_program):
    offline = {
        "HF_HUB_OFFLINE": "1",
        "BUDDY_CACHE": str(tmp_path / "empty"),
        "BUDDY_NATS_SERVER": str(nats_program),
    }
    with Buddy(tmp_path, **offline) as buddy:
        book = buddy.add("trials.pdf", inference_pdf())
        found = buddy.get("/api/search", q="frost")
        assert (book["status"], book["stages"]["embed"]) == ("ready", "skipped")
        assert (found["method"], found["results"][0]["ref"]["page"]) == ("keyword", 5)
        for warnings in (book["warnings"], found["warnings"], [buddy.cli("doctor").stderr]):
            assert "keyword only" in warnings[0]
        assert "cold air sinks" in buddy.ask("Why do tender seedlings die?")["answer"]
        assert buddy.ask("Who won the 1998 World Cup?")["abstained"]
