"""The reader keeps their place, and what they have typed, whatever happens around them."""

from playwright.sync_api import expect

from tests.support.pdfs import make_pdf
from tests.support.textbooks import NULL_PAGE
from tests.support.waiting import until

FILLER = "The bees come and go at the door of the hive all day long. "


def test_the_way_back_from_another_document_leads_to_the_conversation(tab, buddy, book):
    tab.read(buddy.add("bees.txt", FILLER.encode()))
    tab.ask("What is a frost pocket?")
    tab.page.get_by_label("Your question").fill("And why")
    tab.page.locator(".citation").first.click()
    tab.is_at("4")
    tab.page.locator(".way-back").click()
    expect(tab.page.get_by_role("log")).to_contain_text("A frost pocket is a hollow")
    expect(tab.page.get_by_label("Your question")).to_have_value("And why")


def test_a_new_note_keeps_to_its_page_and_outlasts_a_second_tab(tab, buddy, book):
    tab.read(book, NULL_PAGE)
    other = tab.page.context.new_page()
    other.goto(tab.page.url.split("?page")[0] + "?page=1")
    other.get_by_role("button", name="Highlights and notes").click()
    other.get_by_role("button", name="Note on p. i").click()

    tab.button("Highlights and notes").click()
    tab.button("Note on p. 2").click()
    tab.page.get_by_role("textbox", name="Note on").fill("Like a jury.")
    until(lambda: "jury" in other.evaluate("JSON.stringify(localStorage)"))
    other.get_by_role("textbox", name="Note on").fill("Something else.")
    other.close()

    tab.page.reload()
    tab.is_at("2")
    tab.button("Highlights and notes").click()
    tab.button("Note on p. 2").click()
    tab.region("Pages").press("j")
    tab.is_at("3")
    tab.button("Save").click()
    expect(tab.page.locator("ul.notes li")).to_have_text("p. 2Like a jury.")


def test_a_document_that_is_deleted_elsewhere_is_said_to_be_gone(tab, buddy, book):
    with tab.page.expect_response("**/api/state*"):
        tab.read(book)
    assert buddy.request("DELETE", f"/api/documents/{book['id']}").is_success
    tab.page.keyboard.press("j")
    expect(tab.page.get_by_text("It may have been deleted")).to_be_visible()
    tab.page.close()
    tab.excuse("404")


def test_a_page_of_a_long_text_is_gone_to_exactly(tab, buddy):
    days = (f"# Day {n}\n\n" + "Rain.\n\n" * 25 for n in range(1, 156))
    tab.read(buddy.add("diary.md", "".join(days).encode()))
    expect(tab.page.locator(".book.long")).to_be_visible()
    tab.page.get_by_role("textbox", name="Page").fill("90")
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator(".leaf").nth(89).locator("p").first).to_be_in_viewport()
    tab.page.evaluate("new Promise((done) => setTimeout(() => requestAnimationFrame(done), 200))")
    assert tab.page.locator(".leaf").nth(89).bounding_box()["y"] < 100
    tab.is_at("90")


def test_zooming_keeps_the_middle_of_the_page_in_the_middle(tab, book):
    tab.read(book)
    for _ in range(5):
        tab.page.keyboard.press("+")
    box = tab.page.locator(".pdf .page").first.bounding_box()
    assert box["width"] > 1500
    assert abs(box["x"] + box["width"] / 2 - 640) < 20


def test_a_section_is_named_only_once_its_heading_is_reached(tab, buddy):
    pages = [["# 1 Hives", *[FILLER * 4] * 6, "# 2 Frames", FILLER], ["# 3 Honey", FILLER]]
    tab.read(buddy.add("bees.pdf", make_pdf(pages)))
    expect(tab.page.locator(".footer .section")).to_have_text("1 Hives")
    tab.button("Contents").click()
    tab.button("2 Frames 1").click()
    expect(tab.page.locator(".footer .section")).to_have_text("2 Frames")
