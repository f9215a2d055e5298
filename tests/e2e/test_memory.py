import json

import pytest

from tests.support.textbooks import NULL_PAGE
from tests.support.waiting import until

pytestmark = pytest.mark.on_servers_too

JANUARY, JUNE = "2024-01-10T09:00:00Z", "2024-06-03T09:00:00Z"
DIARY = [
    (JANUARY, "My rate is $60 an hour."),
    ("2024-02-04T20:00:00Z", "I went kayaking on the Wye yesterday with my sister Ana."),
    ("2024-03-09T20:00:00Z", "The boiler broke down again. The plumber blames the valve."),
    (JUNE, "I raised my rate to $85 an hour."),
]


def log(*entries, **common):
    lines = ({"ts": ts, "text": text, "source": "lifelog", **common} for ts, text in entries)
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def facts(buddy, **query):
    return buddy.get("/api/facts", **query)["facts"]


def found(buddy, words, **query):
    return [hit["text"] for hit in buddy.get("/api/search", q=words, **query)["results"]]


def rebuild(buddy):
    for each in buddy.post("/api/rebuild")["documents"]:
        buddy.settled(each["id"])
    # The journal is told again before this, so it has been taken in when this has.
    buddy.post("/api/records", text="The rebuild is over.", ts=JANUARY, type="event")
    until(lambda: found(buddy, "rebuild over"))


@pytest.fixture
def diary(buddy):
    document = buddy.add("diary.jsonl", log(*DIARY))
    assert (document["status"], document["kind"], document["records"]) == ("ready", "log", 4)
    return document


@pytest.mark.parametrize("june_first", [False, True])
@pytest.mark.parametrize(
    ("january", "june"),
    [
        ("My rate is $60/hour.", "I raised my hourly rate to $85."),
        ("I charge $60 an hour.", "I'm now billing clients $85/hr."),
        ("USER: My rate is $60. ASSISTANT: Charge $70.", "Bumped my rate from $60 to $85."),
    ],
)
def test_the_latest_value_wins_by_when_it_was_said(buddy, january, june, june_first):
    for n, entry in enumerate(sorted([(JANUARY, january), (JUNE, june)], reverse=june_first)):
        buddy.add(f"{n}.jsonl", log(entry))
    for question in ("What is my rate?", "How much do I charge?", "What's my current hourly rate?"):
        now, earlier = buddy.ask(question)["answer"].split("Before that")
        assert (now.startswith("$85"), "$60" in earlier) == (True, True)
    for then in (
        buddy.ask("What is my rate?", as_of="2024-03-31"),
        buddy.ask("What was my rate in March?"),
    ):
        assert ("$60" in then["answer"], "$85" in then["answer"]) == (True, False)
    assert buddy.ask("What is my rate?", as_of="2023-12-01")["abstained"]
    new, old = facts(buddy, history=True)
    assert (old["valid_to"], new["valid_to"]) == (new["valid_from"], None)
    assert (facts(buddy), facts(buddy, as_of="2024-03-31")) == ([new], [old])
    assert "UPDATED_TO" in {edge["type"] for edge in buddy.get("/api/facts/graph")["edges"]}


def test_what_was_never_said_is_not_known(buddy, diary):
    for question in ("What car do I drive?", "What is my heart rate?", "Who won the World Cup?"):
        answer = buddy.ask(question)
        assert (answer["abstained"], answer["citations"]) == (True, []), answer


def test_evidence_is_dated_and_its_relative_days_are_resolved(buddy, diary):
    answer = buddy.ask("When did I go kayaking?")
    assert answer["answer"].startswith("4 February 2024, you: “I went kayaking")
    assert "3 February 2024" in answer["answer"]
    assert answer["citations"][0]["ref"]["type"] == "record"
    assert "boiler" in buddy.ask("What happened on 9 March 2024?")["answer"]


def test_a_fact_told_in_one_chat_is_known_in_the_next_after_a_restart(buddy):
    assert buddy.ask("By the way, I live in Leeds.")["method"] == "noted"
    for no_fact in (
        "Do I live in York?",
        "Suppose I live in Bath.",
        "You said I live in Hull.",
    ):
        buddy.ask(no_fact)
    buddy.restart()
    assert buddy.ask("Where do I live?")["answer"].startswith("Leeds")
    assert [each["quote"] for each in facts(buddy, history=True)] == ["I live in Leeds."]


def test_an_overlapping_export_adds_only_what_is_new_and_a_record_stays_while_held(buddy, diary):
    later = buddy.add("later.jsonl", log(*DIARY[2:], (JUNE, "The boiler is mended.")) + b"{torn\n")
    assert "4" in later["warnings"][0]
    assert len([each for each in found(buddy, "boiler") if "boiler" in each]) == 2
    buddy.request("DELETE", f"/api/documents/{diary['id']}")
    until(lambda: not any("kayaking" in each for each in found(buddy, "kayaking")))
    assert DIARY[2][1] in found(buddy, "plumber")
    until(lambda: not facts(buddy, q="kayaking"))


def test_documents_and_memories_are_searched_together_apart_or_by_date(buddy, book, diary):
    buddy.post("/api/records", text="A frost killed my beans.", ts="2024-04-02", id="r1", mood=2)
    until(lambda: found(buddy, "frost", scope="memories"))

    def kinds(**query):
        return {
            hit["ref"]["type"] for hit in buddy.get("/api/search", q="frost", **query)["results"]
        }

    assert (kinds(), kinds(scope="documents")) == ({"pdf", "record"}, {"pdf"})
    assert (kinds(**{"from": "2024-04-02"}), kinds(scope="memories", as_of="2023-01-01")) == (
        {"record"},
        set(),
    )
    hit = buddy.get("/api/search", q="frost", scope="memories", fusion="rank")["results"][0]
    assert (hit["ref"]["record_id"], hit["extra"]) == ("r1", {"mood": 2})
    assert (hit["item"]["@type"], hit["item"]["description"]) == ("DataFeedItem", hit["text"])


def test_a_correction_and_a_forgetting_outlast_a_rebuild(buddy, diary):
    rate, trip = facts(buddy, q="rate")[0], facts(buddy, q="kayaking")[0]
    buddy.ask("When did I go kayaking?")
    buddy.request("PATCH", f"/api/facts/{rate['id']}", json={"text": "My rate is $90 an hour."})
    assert buddy.request("DELETE", f"/api/facts/{trip['id']}").is_success
    boiler = buddy.get("/api/search", q="plumber")["results"][0]["ref"]["memory_id"]
    assert buddy.request("DELETE", f"/api/memories/{boiler}").is_success
    for _ in range(2):
        until(lambda: not any("boiler" in each for each in found(buddy, "boiler")))
        assert not facts(buddy, q="kayaking", history=True)
        assert "kayaking" not in str(buddy.get("/api/search", q="kayaking Wye"))
        assert buddy.ask("What is my rate?")["answer"].startswith("My rate is $90")
        rebuild(buddy)


def test_others_words_are_theirs_until_the_owner_claims_the_name(buddy):
    buddy.add(
        "chat.jsonl",
        log((JANUARY, "Ana: I live in Porto."), (JUNE, "Ben: I live in Ghent."), session="1"),
    )
    assert not facts(buddy)
    assert buddy.ask("Where does Ben live?")["answer"].startswith("Ghent")
    assert buddy.cli("owner", "Ana").stdout == "Ana\n"
    assert buddy.ask("Where do I live?")["answer"].startswith("Porto")
    assert "I live in Porto" in buddy.cli("facts").stdout


def test_notes_and_sittings_are_memories_that_go_with_their_book(buddy, book):
    buddy.post(f"/api/documents/{book['id']}/annotations", page=3, quote="sceptic", note="A jury!")
    buddy.signal(session := buddy.session(book), NULL_PAGE, "stuck")
    buddy.post(f"/api/sessions/{session}/end")
    until(lambda: len(found(buddy, "Garden Trials", scope="memories")) == 2)
    buddy.request("DELETE", f"/api/documents/{book['id']}")
    until(lambda: not found(buddy, "Garden Trials", scope="memories"))


def test_a_folder_is_added_and_a_statement_with_unclear_dates_asks(buddy, tmp_path):
    (tmp_path / "diary.jsonl").write_bytes(log(*DIARY))
    (bank := tmp_path / "bank.csv").write_text("Date,Description,Amount\n03/04/2024,Bakery,-4.50\n")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG")
    added = buddy.cli("add", tmp_path)
    assert (added.returncode, "4 records" in added.stdout, "--dates" in added.stderr) == (
        1,
        True,
        True,
    )
    assert buddy.cli("add", bank, "--dates", "dmy").returncode == 0
    assert "3 April 2024" in buddy.cli("search", "bakery", "--in", "memories").stdout


def test_what_needs_pages_says_that_a_log_has_none(buddy, diary):
    route = f"/api/documents/{diary['id']}"
    for reply in (
        buddy.request("GET", f"{route}/mindmap"),
        buddy.request("POST", f"{route}/mindmap"),
        buddy.request("POST", f"{route}/annotations", json={"page": 1, "note": "Hm."}),
        buddy.request("POST", "/api/sessions", json={"document_id": diary["id"]}),
    ):
        assert (reply.status_code, "life log" in reply.json()["detail"]) == (409, True)
