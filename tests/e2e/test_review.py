"""Recall cards, from trouble to `understood`."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.spaces import at_rest
from tests.support.textbooks import NULL_PAGE, P_VALUE_PAGE, SAMPLE_PAGE
from tests.support.waiting import until

pytestmark = pytest.mark.on_servers_too


def ago(**span):
    return (datetime.now(UTC) - timedelta(**span)).isoformat()


def due(buddy, **query):
    return buddy.get("/api/cards/due", **query)


def answer(buddy, card, **attempt):
    about = {name: card[name] for name in ("concept_id", "kind", "walk_id")}
    return buddy.post("/api/reviews", **about | attempt)


def grasp(buddy, book):
    found = buddy.get(f"/api/documents/{book['id']}/grasp")
    return {
        part: {each.partition(":")[2] for each in found[part]}
        for part in ("understood", "troubled")
    }


@pytest.fixture
def card(buddy, book):
    buddy.signal(buddy.session(book), P_VALUE_PAGE, "stuck", at=ago(days=400))
    (only,) = due(buddy)["cards"]
    assert (only["name"], only["reason"], only["ref"]["page"]) == ("p-value", "stuck", P_VALUE_PAGE)
    return only


def test_cards_are_only_for_what_was_struggled_with_asked_about_or_highlighted(buddy, book):
    session = buddy.session(book)
    for page in (SAMPLE_PAGE, NULL_PAGE, P_VALUE_PAGE):
        buddy.signal(session, page, "view")
    assert due(buddy) == {"cards": [], "due": 0, "total": 0, "next_at": None}

    buddy.ask("What is a frost pocket?", session_id=session)
    buddy.post(f"/api/documents/{book['id']}/annotations", page=SAMPLE_PAGE, quote="population")
    found = [(each["name"], each["reason"]) for each in due(buddy)["cards"]]
    assert found == [("population", "highlighted"), ("frost pocket", "asked")]


def test_a_pass_is_understanding_and_each_puts_the_card_off_for_longer(buddy, book, card):
    at, gaps, kinds = ago(days=399), [], set()
    for _ in range(3):
        (card,) = due(buddy, at=at)["cards"]
        review = answer(buddy, card, rating="good", at=at)
        assert (review["next"], review["gap"], due(buddy, at=at)["due"]) == (None, None, 0)
        gaps.append(datetime.fromisoformat(review["due_at"]) - datetime.fromisoformat(at))
        at, kinds = review["due_at"], kinds | {card["kind"]}
    assert timedelta(days=1) <= gaps[0] < gaps[1] < gaps[2]
    assert len(kinds) > 1
    assert grasp(buddy, book) == {"understood": {"p-value"}, "troubled": set()}


def test_the_timeline_groups_answers_into_rounds_at_long_pauses(buddy, card):
    for rating, minutes in (("again", 200), ("good", 180), ("good", 5)):
        answer(buddy, card, rating=rating, at=ago(minutes=minutes))
    latest, first = buddy.get("/api/timeline")["rounds"]
    assert latest["summary"] == "You passed 1 of 1 card."
    assert first["summary"] == "You passed 1 of 2 cards."
    assert [each["concepts"][0]["name"] for each in first["missed"]] == ["p-value"]
    assert buddy.get("/api/timeline", sessions=1)["rounds"] == [latest]
    shown = buddy.cli("timeline").stdout
    assert shown.index(first["summary"]) < shown.index(latest["summary"])


def test_new_trouble_brings_a_card_back_at_once(buddy, book, card):
    assert answer(buddy, card, answer="P-values")["passed"]
    assert (due(buddy)["due"], due(buddy)["total"]) == (0, 1)
    buddy.signal(buddy.session(book), P_VALUE_PAGE, "stuck")
    assert due(buddy)["due"] == 1


def test_trouble_that_is_dated_in_the_future_is_due_now_and_a_pass_puts_it_off(buddy, book):
    buddy.signal(buddy.session(book), P_VALUE_PAGE, "stuck", at=ago(days=-3000))
    (card,) = due(buddy)["cards"]
    answer(buddy, card, rating="good")
    assert (due(buddy)["due"], due(buddy, at=ago(days=-30))["due"]) == (0, 1)


def test_a_time_that_is_out_of_range_only_in_utc_is_refused(buddy):
    for at in ("1970-01-01T00:00:00+14:00", "9000-12-31T23:00:00-12:00"):
        assert buddy.request("GET", "/api/cards/due", query={"at": at}).status_code == 422


def test_a_miss_walks_down_to_the_gap_which_stuck_assist_then_names(buddy, book, card):
    review = answer(buddy, card, answer="luck")
    while following := review["next"]:
        lacking = following["name"] == "null hypothesis"
        review = answer(buddy, following, rating="again" if lacking else "good")
    gap = review["gap"]
    assert gap["concept"]["name"] == "null hypothesis"
    assert [each["page"] for each in gap["path"]["steps"]] == [NULL_PAGE, P_VALUE_PAGE]
    assert grasp(buddy, book)["troubled"] == {"p-value", "null-hypothesis"}
    assert "random-sample" in grasp(buddy, book)["understood"]
    assert due(buddy)["total"] == 2

    assist = buddy.signal(buddy.session(book), P_VALUE_PAGE, "stuck")["assist"]
    assert assist["concept"]["name"] == "null hypothesis"
    assert "you missed its card" in assist["message"]


def test_results_reach_reading_mastery_and_the_weeks_actions(buddy, book):
    def asked(tool):
        return str(buddy.inquire("", tool=tool)["results"])

    for days, page in ((5, SAMPLE_PAGE), (4, NULL_PAGE), (3, P_VALUE_PAGE)):
        session = buddy.session(book)
        for seconds, event in ((120, "view"), (60, "stuck")):
            buddy.signal(session, page, event, at=ago(days=days, seconds=seconds))
        buddy.signal(session, 1, "view", at=ago(days=days))
    first, second, *_ = due(buddy)["cards"]
    until(lambda: "0 of 4 confusions resolved" in asked("dimension_scoring"))

    answer(buddy, first, rating="good")
    until(lambda: "1 of 4 confusions resolved" in asked("dimension_scoring"))
    answer(buddy, second, rating="again")
    until(lambda: "You missed its card" in asked("action_recommender"))


def test_a_mark_can_be_overruled_and_leaves_no_trouble(buddy, book, card):
    def confusions():
        return buddy.get(f"/api/concepts/{card['concept_id']}")["confusions"]

    missed = answer(buddy, card, answer="observed significance")
    until(lambda: confusions() == 2)
    mended = buddy.request("PATCH", f"/api/reviews/{missed['id']}", json={"rating": "good"}).json()
    assert (mended["passed"], mended["next"], mended["gap"]) == (True, None, None)
    assert grasp(buddy, book)["understood"] == {"p-value"}
    until(lambda: confusions() == 1)


def test_reviews_outlast_a_rebuild_an_export_and_an_import(buddy, book, card):
    answer(buddy, card, rating="hard", at=ago(days=9))
    answer(buddy, card, rating="good", at=ago(days=8))
    before = buddy.get("/api/cards"), grasp(buddy, book)
    assert before[0]["concepts"][0]["reviews"] == 2

    buddy.post("/api/rebuild")
    at_rest(buddy)
    assert (buddy.get("/api/cards"), grasp(buddy, book)) == before

    archive = buddy.request("GET", "/api/export").content
    buddy.request("DELETE", "/api/space")
    assert due(buddy)["total"] == 0
    buddy.request("POST", "/api/import", files={"file": archive})
    at_rest(buddy)
    assert (buddy.get("/api/cards"), grasp(buddy, book)) == before


def test_an_answer_that_is_sent_twice_counts_once(buddy, card):
    body = {"concept_id": card["concept_id"], "kind": card["kind"], "rating": "good"}
    for _ in range(2):
        buddy.request("POST", "/api/reviews", json=body, headers={"Idempotency-Key": "one"})
    assert buddy.get("/api/cards")["concepts"][0]["reviews"] == 1


def test_an_attempt_that_cannot_be_marked_is_refused_and_not_kept(buddy, book, card):
    for status, attempt in (
        (422, {}),
        (422, {"kind": "meaning", "answer": "A probability."}),
        (409, {"kind": "why", "answer": "Because."}),
        (404, {"rating": "good", "walk_id": "none"}),
        (404, {"rating": "good", "concept_id": f"{book['id']}:nothing"}),
    ):
        body = {"concept_id": card["concept_id"], "kind": "cloze"} | attempt
        assert buddy.request("POST", "/api/reviews", json=body).status_code == status, attempt
    assert buddy.get("/api/cards")["concepts"][0]["reviews"] == 0
