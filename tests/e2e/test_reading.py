import json

import pytest

from tests.support.textbooks import IN_USE_PAGE, NULL_PAGE, P_VALUE_PAGE, SAMPLE_PAGE
from tests.support.waiting import until

pytestmark = pytest.mark.on_servers_too


def concept_named(buddy, book, name):
    concepts = buddy.get(f"/api/documents/{book['id']}/graph")["concepts"]
    return next(each for each in concepts if each["name"] == name)


def test_trouble_before_a_restart_is_named_after_it(buddy, book):
    first = buddy.session(book)
    assert buddy.signal(first, NULL_PAGE, "stuck", at="2025-03-04T12:00:00Z")["state"] == "stuck"
    buddy.ask("What is a population?", session_id=first)
    ended = buddy.post(f"/api/sessions/{first}/end")

    (card,) = (c for c in buddy.get("/api/cards/due")["cards"] if c["name"] == "population")
    buddy.post("/api/reviews", concept_id=card["concept_id"], kind=card["kind"], rating="good")
    deck = buddy.get("/api/cards")

    buddy.restart()

    assert buddy.get("/api/cards") == deck
    assert buddy.get(f"/api/sessions/{first}") == ended
    assert [each["role"] for each in ended["messages"]] == ["user", "assistant"]
    assert [(each["state"], each["page"]) for each in ended["episodes"]] == [("stuck", NULL_PAGE)]
    assist = buddy.signal(buddy.session(book), IN_USE_PAGE, "stuck")["assist"]
    assert assist["concept"]["name"] == "null hypothesis"
    assert "gave you trouble before" in assist["message"]
    assert "due to chance alone" in assist["refresher"]
    assert (assist["ref"]["page"], assist["ref"]["label"]) == (NULL_PAGE, "2")
    assert [(each["at"], each["page"], each["session_id"]) for each in assist["evidence"]] == [
        ("2025-03-04T12:00:00Z", NULL_PAGE, first)
    ]
    assert until(lambda: concept_named(buddy, book, "null hypothesis")["confusions"]) == 1


def test_with_no_history_the_assist_claims_none(buddy, book):
    assist = buddy.signal(buddy.session(book), IN_USE_PAGE, "stuck")["assist"]
    assert (assist["concept"]["name"], assist["evidence"]) == ("p-value", [])
    assert "trouble" not in assist["message"]


def test_a_concept_once_understood_is_not_blamed_again(buddy, book):
    session = buddy.session(book)
    buddy.signal(session, NULL_PAGE, "stuck")
    assert buddy.signal(session, NULL_PAGE, "understood")["state"] == "focused"
    assert buddy.signal(session, IN_USE_PAGE, "stuck")["assist"]["evidence"] == []


def test_a_focused_reader_is_told_their_place_and_offered_nothing(buddy, book):
    state = buddy.signal(buddy.session(book), P_VALUE_PAGE, "view")
    assert (state["state"], state["assist"]) == ("focused", None)
    assert state["where_am_i"]["section"] == "3 Evidence"
    assert state["where_am_i"]["concepts"][0]["name"] == "p-value"


def test_the_context_bundle_holds_the_page_its_chain_and_the_readers_past(buddy, book):
    session = buddy.session(book)
    buddy.signal(session, SAMPLE_PAGE, "stuck")
    buddy.ask("What is a p-value?", session_id=session)
    path = f"/api/documents/{book['id']}/context"
    context = buddy.get(path, page=P_VALUE_PAGE, session_id=session)
    assert [each["page"] for each in context["passage_window"]] == [3, 4, 5]
    assert context["related_concepts"][0]["name"] == "p-value"
    assert context["prereq_chain"][0]["name"] == "null hypothesis"
    assert "random sample" in [each["concept"] for each in context["confusion_history"]]
    assert context["chat_history"][0]["text"] == "What is a p-value?"


def test_a_definition_is_quoted_from_the_page_that_is_cited(buddy, book):
    answer = buddy.ask("What is a p-value?")
    first = answer["citations"][0]
    assert first["quote"].startswith("A p-value is the probability")
    assert (first["ref"]["type"], first["ref"]["page"]) == ("pdf", P_VALUE_PAGE)
    assert "(p. 3)" in answer["answer"]
    for citation in answer["citations"]:
        page = buddy.get(f"/api/documents/{book['id']}/pages/{citation['ref']['page']}")
        assert citation["quote"] in page["text"]


def test_what_the_library_does_not_say_is_not_known(buddy, book):
    for question in ("Who won the 1998 World Cup?", "How tall is Mount Everest?", "the of *"):
        answer = buddy.ask(question)
        assert (answer["abstained"], answer["citations"]) == (True, [])
        assert answer["answer"].startswith("I don't know")


def test_what_is_this_about_is_answered_from_the_page_being_read(buddy, book):
    session = buddy.session(book)
    buddy.signal(session, 5, "view")
    assert "frost pocket" in buddy.ask("What is this page about?", session_id=session)["answer"]


def test_search_finds_a_page_that_shares_no_word_with_the_query(buddy, embedded_book):
    found = buddy.get("/api/search", q="freezing temperatures killing young plants")
    assert (found["method"], found["results"][0]["ref"]["page"]) == ("hybrid", 5)


def test_a_streamed_answer_adds_up_to_the_whole(buddy, book):
    response = buddy.request("POST", "/api/chat", json={"message": "p-value", "stream": True})
    assert response.headers["content-type"].startswith("text/event-stream")
    *deltas, whole = [
        json.loads(event.split("data: ", 1)[1]) for event in response.text.split("\n\n") if event
    ]
    assert "".join(each["text"] for each in deltas) == whole["answer"]
    assert whole == buddy.ask("p-value")


def test_a_note_is_added_edited_seen_by_the_graph_and_deleted(buddy, book):
    path = f"/api/documents/{book['id']}/annotations"
    made = buddy.post(path, page=NULL_PAGE, quote="The null hypothesis is the assumption")
    buddy.request("PATCH", f"/api/annotations/{made['id']}", json={"note": "<b>=1+1</b>"})
    (kept,) = buddy.get(path)["annotations"]
    assert (kept["quote"], kept["note"]) == (made["quote"], "<b>=1+1</b>")
    until(lambda: concept_named(buddy, book, "null hypothesis")["annotations"] == 1)
    assert buddy.request("DELETE", f"/api/annotations/{made['id']}").status_code == 204
    assert buddy.get(path)["annotations"] == []
    until(lambda: concept_named(buddy, book, "null hypothesis")["annotations"] == 0)
