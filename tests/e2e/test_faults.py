import random
from contextlib import contextmanager

import pytest

from tests.support.buddy import Buddy
from tests.support.faults.killer import PARTS, in_strikes
from tests.support.faults.meddler import REORDERINGS, REPEATS
from tests.support.faults.run import Run
from tests.support.textbooks import IN_USE_PAGE, NULL_PAGE, P_VALUE_PAGE, inference_pdf
from tests.support.waiting import until


@contextmanager
def frozen(buddy, name):
    (process,) = buddy.processes(name)
    process.suspend()
    try:
        yield
    finally:
        process.resume()
        until(buddy.healthy)


@pytest.mark.usefixtures("embedded_book")
def test_kills_and_repeated_and_reordered_events_lose_and_double_nothing(buddy):
    """`benchmarks/faults.py` is the same run at length."""
    run = Run(buddy, seed=1, readers=1, days=1)
    assert run.in_peace() == []
    strikes = in_strikes(PARTS, random.Random(run.seed))
    assert sorted(run.under_faults(strikes, lost=0)) == sorted(PARTS)
    assert run.faults() == []
    assert all(run.tally[deed] for deed in (REPEATS, REORDERINGS))

    ((client, ledger),) = run.spaces
    client.post("/api/records", text=ledger.told[0])
    found = "\n".join(run.faults(looks=1))
    assert f"memories of {ledger.told[0]}: 2 in place of 1" in found
    assert "rows/memories.memories" in found


def test_a_write_that_is_repeated_under_its_key_is_kept_once(buddy, book):
    def twice(path, **body):
        replies = [
            buddy.request("POST", path, json=body, headers={"Idempotency-Key": "1"}).json()
            for _ in range(2)
        ]
        return replies[0] if replies[0] == replies[1] else replies

    route, concept = f"/api/documents/{book['id']}", f"{book['id']}:null-hypothesis"
    session = twice("/api/sessions", document_id=book["id"])["id"]
    twice("/api/state", session_id=session, page=NULL_PAGE, event="stuck")
    twice("/api/chat", session_id=session, message="What is a p-value?")
    assert twice("/api/records", text="Sowed the beans.")["memory_id"]
    assert twice("/api/corrections", action="hide", concept_id=concept)["id"]
    notes = [twice(f"{route}/annotations", page=1, note=text) for text in ("One.", "Two.")]
    (sitting,) = buddy.get("/api/timeline")["sessions"]
    assert (len(sitting["hard"]), len(buddy.get(f"{route}/messages")["messages"])) == (1, 2)
    assert buddy.get(f"{route}/annotations")["annotations"] == notes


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


def test_a_reader_who_is_ahead_of_buddy_is_told_so_and_why(buddy):
    with frozen(buddy, "extract"):
        early = buddy.upload("trials.pdf", inference_pdf()).json()
        until(lambda: buddy.get(f"/api/documents/{early['id']}")["stages"]["parse"] == "done")
        state = buddy.signal(buddy.session(early), NULL_PAGE, "stuck")
        answer = buddy.ask("Who won the 1998 World Cup?")
        route = f"/api/documents/{early['id']}"
        # A service that an earlier test froze may be named for a moment longer.
        until(lambda: "extract" in (buddy.get(route)["held_up"] or ""))
        held_up = buddy.get(route)["held_up"]
        assert held_up in " ".join(buddy.cli("list").stderr.split())
    assert "has no worker: the extract service" in held_up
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
