import re

import pytest
from playwright.sync_api import expect

from tests.support.textbooks import NULL_PAGE, P_VALUE_PAGE

OFFERS = re.compile(r"review|\bcards?\b", re.IGNORECASE)


@pytest.fixture
def stuck(buddy, book):
    buddy.signal(buddy.session(book), P_VALUE_PAGE, "stuck")


def reply(tab, words):
    expect(tab.page.get_by_label("Your answer")).to_be_focused()
    tab.page.keyboard.type(f"{words}\n")


def press(tab, key, button):
    expect(tab.button(button)).to_be_visible()
    tab.page.keyboard.press(key)


def deal(tab, cards):
    """Start a round of these cards. Left to itself, Buddy takes weeks to get to each kind."""
    due = {"cards": cards, "due": len(cards), "total": len(cards), "next_at": None}
    tab.page.route("**/api/cards/due?*limit=20", lambda route: route.fulfill(json=due), times=1)
    tab.open("/review")
    tab.open("/round")


def test_a_stuck_page_leads_to_a_card_only_after_reading_and_a_pass_to_understood(tab, buddy, book):
    tab.read(book, P_VALUE_PAGE)
    tab.button("I’m stuck").click()
    expect(tab.region("Stuck Assist")).to_be_visible()
    assert buddy.get("/api/cards/due")["due"] == 1
    tab.page.reload()
    expect(tab.region("Pages")).to_be_focused()
    tab.button("Concepts").click()
    expect(tab.page.locator(".concept .badge")).to_have_text("Gave you trouble")
    expect(tab.page.get_by_text(OFFERS)).to_have_count(0)

    tab.button("Finish").click()
    press(tab, "Enter", "Review 1 card")
    expect(tab.region("Card")).to_contain_text("is the probability of a result")
    assert "p-value" not in (tab.page.content() + tab.page.url).lower()
    assert "Evidence" not in tab.page.content()
    (sitting,) = buddy.get("/api/timeline")["sessions"]
    assert sitting["ended_at"]

    reply(tab, "P-value")
    expect(tab.region("Card")).to_contain_text(re.compile("Right.*Due again.*A p-value is the"))
    tab.page.get_by_role("link", name="Garden Trials, p. 3").click()
    tab.is_at("3")
    tab.button("Concept map").click()
    expect(tab.page.locator(".node.understood .name")).to_have_text("p-value")
    tab.page.go_back()
    tab.button("Back to Review").click()
    press(tab, "Enter", "Next")
    expect(tab.region("Summary")).to_contain_text("You passed 1 of 1 card")
    tab.page.get_by_role("link", name="My Progress").click()
    expect(tab.page.locator(".standings li")).to_contain_text("p-valuePassed its card")
    newest = tab.page.locator(".sitting").first
    expect(newest).to_contain_text(re.compile("You passed 1 of 1 card.*Passed a card at p. 3"))


def test_a_miss_walks_to_the_gap_which_the_round_does_not_ask_again(tab, buddy, book, stuck):
    buddy.signal(buddy.session(book), NULL_PAGE, "stuck")
    cards = buddy.get("/api/cards/due")["cards"]
    deal(tab, sorted(cards, key=lambda each: each["name"] != "p-value"))
    reply(tab, "luck")
    expect(tab.region("Card")).to_contain_text("Not quite")
    path = tab.region("Reading path from null hypothesis")
    while not path.count():
        press(tab, "Enter", "Check an earlier idea")
        expect(tab.page.get_by_role("note")).to_contain_text("to find the gap")
        asked = tab.region("Card").inner_text()
        known = "population" if "whole group" in asked else "random sample"
        reply(tab, "?" if "assumption" in asked else known)
        expect(tab.page.locator(".mark")).to_be_visible()
    expect(path.get_by_role("link")).to_have_text(["null hypothesis", "p-value"])
    press(tab, "Enter", "Next")
    expect(tab.region("Summary").locator(".troubled")).to_have_count(2)

    path.get_by_role("link", name="p-value").click()
    tab.is_at("3")
    tab.button("I’m stuck").click()
    expect(tab.page.locator(".evidence")).to_contain_text("you missed its card, from p.\u00a02")


def test_a_lost_reply_counts_once_a_mark_is_overruled_and_a_walk_is_stopped(tab, buddy, stuck):
    tab.open()
    tab.page.get_by_role("link", name="1 card to review").click()
    tab.page.route("**/api/reviews?*", lambda route: (route.fetch(), route.abort()), times=1)
    reply(tab, "observed significance")
    expect(tab.page.get_by_role("alert")).to_contain_text("not answering")
    tab.excuse("ERR_FAILED")
    tab.page.keyboard.press("Enter")
    expect(tab.button("Stop looking")).to_be_visible()
    tab.page.reload()
    press(tab, "r", "I had it right")
    expect(tab.page.locator(".mark")).to_contain_text("Right")
    (concept,) = buddy.get("/api/cards")["concepts"]
    assert (concept["reviews"], buddy.get("/api/timeline")["open"]) == (1, [])

    tab.page.get_by_role("link", name="Review").click()
    expect(tab.region("What is due")).to_contain_text(re.compile("Nothing is due.*next card is"))
    deal(tab, concept["cards"][:1])
    tab.button("I don’t know").click()
    press(tab, "Escape", "Stop looking")
    expect(tab.region("Summary")).to_contain_text("You passed 0 of 1 card")


def test_a_choice_a_meaning_and_an_unmarked_why_take_only_the_keyboard(tab, buddy, stuck):
    (card,) = buddy.get("/api/cards/due")["cards"]
    mark = tab.page.locator(".mark")
    deal(tab, [card | {"kind": "choice", "choices": ["population", "p-value"]}])
    press(tab, "2", "p-value")
    expect(mark).to_contain_text("Right")

    deal(tab, [card | {"kind": "meaning", "question": "What is it?", "text": ""}])
    expect(tab.button("Show answer")).to_be_visible()
    assert "probability" not in tab.page.content()
    tab.page.keyboard.press(" ")
    expect(tab.region("Card")).to_contain_text("A p-value is the probability")
    press(tab, "4", "Easy")
    expect(mark).to_contain_text("Passed")

    deal(tab, [card | {"kind": "why", "question": "Why?", "text": ""}])
    reply(tab, "<b>Because.</b>")
    expect(tab.region("Card")).to_contain_text(re.compile("give a rating.*<b>Because.*A p-value"))
    tab.excuse("409")
    press(tab, "1", "Again")
    expect(mark).to_contain_text("Missed")


def test_am_i_ready_asks_first_and_then_gives_the_verdict(tab, buddy, book):
    cards = buddy.get(f"/api/documents/{book['id']}/readiness", page=NULL_PAGE)["cards"]
    assert "random sample" in [each["name"] for each in cards]
    tab.read(book, NULL_PAGE)
    tab.button("Contents").click()
    tab.button("Am I ready for this chapter?").click()
    tab.page.get_by_role("button", name="End", exact=True).click()
    expect(tab.region("Verdict")).to_contain_text("cannot tell yet")
    expect(tab.region("Verdict")).not_to_contain_text("random sample")
    tab.page.get_by_role("button", name=re.compile(r"Answer \d")).click()
    for card in cards:
        reply(tab, card["name"])
        press(tab, "Enter", "Next")
    expect(tab.region("Verdict")).to_contain_text(re.compile("You are ready.*Knownrandom sample"))
    press(tab, "Enter", "Read the chapter")
    tab.is_at("2")


def test_a_card_whose_book_is_gone_says_so_and_can_be_skipped(tab, buddy, book, stuck):
    tab.open("/round")
    expect(tab.region("Card")).to_be_visible()
    buddy.request("DELETE", f"/api/documents/{book['id']}")
    reply(tab, "p-value")
    expect(tab.page.get_by_role("alert")).to_contain_text("no document")
    tab.excuse("404")
    tab.button("Skip this card").click()
    expect(tab.region("Summary")).to_contain_text("No cards were marked")
