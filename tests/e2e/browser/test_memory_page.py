import json

from playwright.sync_api import expect

from tests.support.browser import PHONE

MARKUP = "<img src=x onerror=alert(1)>"
DIARY = [
    {"ts": "2024-01-10", "text": "My rate is $60 an hour."},
    {"ts": "2024-02-04", "text": f"I went kayaking yesterday. The sign said {MARKUP}."},
    {"ts": "2024-06-03", "text": "I raised my rate to $85 an hour."},
]


def test_facts_are_shown_asked_about_corrected_and_forgotten(new_tab, buddy):
    buddy.add("diary.jsonl", "\n".join(map(json.dumps, DIARY)).encode())
    tab = new_tab(buddy, viewport=PHONE)
    tab.open()
    tab.page.get_by_role("link", name="diary").click()
    rate = tab.region("Facts").get_by_role("listitem").filter(has_text="$85")
    rate.get_by_text("History").click()
    expect(rate).to_contain_text("until 3 June 2024")
    assert tab.barriers() == []

    tab.page.get_by_label("Search your memory").fill("What is my rate?")
    tab.page.get_by_label("As of").fill("2024-03-01")
    tab.button("Ask").click()
    expect(tab.region("Answer")).to_contain_text("As of 1 March 2024: $60")

    tab.page.get_by_label("Search your memory").fill("kayaking")
    tab.region("Records").get_by_role("button", name="kayaking").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text(MARKUP)
    tab.button("Close").click()
    tab.page.get_by_role("button", name="Forget: I went kayaking").click()
    tab.button("Forget the fact").click()

    tab.open("/memory")
    tab.page.get_by_role("button", name="Correct: I raised").click()
    tab.page.get_by_label("What is true").fill("My rate is $90 an hour.")
    tab.button("Save").click()
    expect(tab.region("Facts")).to_contain_text("corrected by you")
    tab.page.reload()
    expect(tab.region("Facts")).to_contain_text("$90")
    expect(tab.region("Facts")).not_to_contain_text("kayaking")


def test_what_is_told_in_a_book_is_cited_there(tab, book):
    tab.read(book)
    tab.ask("I live in Leeds.")
    expect(tab.page.get_by_role("log")).to_contain_text("I will remember")
    tab.page.locator(".citation").click()
    expect(tab.page.get_by_role("dialog").locator("mark")).to_have_text("I live in Leeds.")


def test_a_statement_with_unclear_dates_asks_which_comes_first(tab, buddy):
    buddy.add("bank.csv", b"Date,Description,Amount\n03/04/2024,Bakery,-4.50\n")
    tab.open()
    tab.button("The day comes first").click()
    expect(tab.page.locator(".document")).to_contain_text("1 record")
    expect(tab.page.locator(".stages")).to_be_hidden()
    tab.page.get_by_label("Search the library").fill("bakery")
    expect(tab.region("Search results")).to_contain_text("3 April 2024")
