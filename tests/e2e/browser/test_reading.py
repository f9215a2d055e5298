import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.textbooks import IN_USE_PAGE, NULL_PAGE, P_VALUE_PAGE, long_pdf
from tests.support.waiting import until

MARKDOWN = """# Bees 🐝

## Castes

🐝 A **drone** is a male bee. The `queen` lays; a drone does not.

- Workers forage.

| Caste | Days |
|---|---|
| Drone | 55 |
"""


def test_a_sitting_is_all_there_after_a_reload(tab, buddy, book):
    tab.read(book, NULL_PAGE)
    tab.select("sceptic holds")
    tab.button("Note").click()
    tab.page.get_by_label("Your note").fill("Like a jury.")
    tab.button("Save").click()
    expect(tab.page.locator("ul.notes")).to_contain_text("Like a jury.")

    tab.ask("What is a frost pocket?")
    tab.page.locator(".citation").first.click()
    tab.is_at("4")
    assert until(lambda: tab.marked("quote"))[0].startswith("A frost pocket is a hollow")
    tab.button("Back to p. 2").click()
    tab.is_at("2")

    tab.page.reload()
    tab.is_at("2")
    assert until(lambda: tab.marked("highlight")) == ["sceptic holds"]
    tab.button("Ask Buddy").click()
    expect(tab.page.get_by_role("log")).to_contain_text("A frost pocket is a hollow")
    box = tab.page.evaluate(
        "[...CSS.highlights.get('highlight')][0].getBoundingClientRect().toJSON()"
    )
    tab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(tab.page.get_by_label("Your note")).to_have_value("Like a jury.")
    assert len(buddy.get("/api/timeline")["sessions"]) == 1

    tab.button("Delete").click()
    until(lambda: not tab.marked("highlight"))
    tab.button("Undo").click()
    assert until(lambda: tab.marked("noted")) == ["sceptic holds"]


def test_the_assist_points_at_an_earlier_trouble_and_is_taken(tab, buddy, book):
    tab.read(book, NULL_PAGE)
    tab.button("I’m stuck").click()
    tab.button("Not this").click()
    expect(assist := tab.region("Stuck Assist")).to_be_hidden()

    tab.page.get_by_role("textbox", name="Page").fill("5")
    tab.page.keyboard.press("Enter")
    tab.button("I’m stuck").click()
    expect(assist).to_contain_text("The null hypothesis is the assumption")
    assist.get_by_text("Why this?").click()
    expect(assist).to_contain_text(re.compile(r"day, \d\d:\d\d: you said you were stuck at p\.\s2"))
    tab.button("Go to p. 2").click()
    tab.is_at("2")
    assert until(lambda: tab.marked("quote"))[0].startswith("The null hypothesis is")
    tab.button("Got it").click()
    expect(assist).to_be_hidden()

    tab.open("/progress")
    worked_out = tab.page.locator("section", has_text="Worked out")
    expect(worked_out).to_contain_text("null hypothesis")
    expect(tab.page.get_by_text("Nothing is troubling you.")).to_be_visible()
    expect(tab.page.locator(".moment")).to_have_count(3)


def test_a_reader_who_lingers_gets_a_quiet_button_and_no_pop_up(tab, book):
    tab.page.clock.install(time=datetime.now(UTC) - timedelta(minutes=25))
    with tab.page.expect_response(re.compile("/api/state")):
        tab.read(book, IN_USE_PAGE)
    for step in range(80):
        tab.page.mouse.move(300 + step, 300)
        with tab.page.expect_response(re.compile("/api/state")) as reply:
            tab.page.clock.run_for(15_000)
        if reply.value.json()["state"] == "stuck":
            break
    expect(tab.button("Need a hand?")).to_be_visible()
    expect(tab.region("Stuck Assist")).to_be_hidden()
    tab.button("Need a hand?").click()
    expect(tab.region("Stuck Assist")).to_contain_text("p-value")


def test_a_map_over_the_page_counts_as_time_away(tab, buddy, book):
    with tab.page.expect_response(re.compile("/api/state")):
        tab.read(book)
    with tab.page.expect_response(re.compile("/api/state")) as reply:
        tab.button("Mind map").click()
    assert reply.value.json()["state"] == "idle"


def test_only_the_pages_near_the_view_are_drawn_and_find_reaches_the_rest(tab, buddy):
    tab.read(buddy.add("minerals.pdf", long_pdf(40, paragraphs=0)))
    expect(tab.page.locator(".pdf .page")).to_have_count(40)
    assert tab.page.locator(".pdf canvas").count() <= 3

    tab.page.keyboard.press("Control+f")
    tab.page.keyboard.type("when fenlomite")
    expect(tab.page.locator(".find-bar output")).to_have_text("1 of 1")
    assert until(lambda: tab.marked("present-match")) == ["when fenlomite"]
    tab.is_at("36")

    tab.page.keyboard.press("Escape")
    tab.page.keyboard.press("h")
    assert until(lambda: tab.marked("highlight")) == ["when fenlomite"]
    width = tab.page.locator(".pdf .page").first.bounding_box()["width"]
    tab.page.keyboard.press("+")
    until(lambda: tab.page.locator(".pdf .page").first.bounding_box()["width"] > width)
    tab.is_at("36")


def test_contents_where_am_i_and_a_question_about_the_selection(tab, book):
    tab.read(book)
    tab.button("Contents").click()
    tab.button(re.compile(r"^3 Evidence")).click()
    tab.is_at("3")
    tab.button("Where am I?").click()
    expect(tab.region("Where you are")).to_contain_text("You are at p. 3")
    tab.select("p-value")
    tab.button("Ask").click()
    expect(tab.page.get_by_label("Your question")).to_have_value("What is p-value?")
    tab.page.keyboard.press("Enter")
    expect(tab.page.get_by_role("log")).to_contain_text("A p-value is the probability")


def test_a_concept_says_why_it_matters_and_is_corrected_there(tab, buddy, book):
    tab.read(book, P_VALUE_PAGE)
    tab.button("Concepts").click()
    tab.button("null hypothesis").hover()
    card = tab.region("Why “null hypothesis” matters")
    expect(card).to_contain_text(
        re.compile("assumption.*It needs.*random sample.*Built on.*p-value")
    )
    assert until(lambda: tab.marked("concept"))

    tab.button("Correct").click()
    tab.page.get_by_label("It also needs").fill("p-value")
    tab.button("Add").click()
    expect(tab.page.get_by_role("dialog").get_by_role("alert")).to_be_visible()
    tab.excuse("409")
    tab.page.get_by_label("Name").fill("the null")
    tab.button("Rename").click()
    expect(tab.region("Why “the null” matters")).to_be_visible()
    tab.page.get_by_role("status").get_by_role("button", name="Undo").click()
    expect(card).to_be_visible()


def test_markdown_is_typeset_and_a_highlight_keeps_to_its_own_occurrence(tab, buddy):
    tab.read(buddy.add("bees.md", MARKDOWN.encode()))
    expect(tab.page.locator(".book strong")).to_have_text("drone")
    expect(tab.page.locator(".book code")).to_have_text("queen")
    expect(tab.page.get_by_role("heading", name="Castes")).to_be_visible()
    expect(tab.page.get_by_role("cell", name="55")).to_be_visible()

    tab.select("drone", occurrence=1)
    tab.button("Highlight").click()
    until(lambda: tab.marked("highlight"))
    tab.page.reload()
    until(lambda: tab.page.locator(".book").count() and tab.marked("highlight"))
    around = "[...CSS.highlights.get('highlight')][0].startContainer.data"
    assert "does not" in tab.page.evaluate(around)


def test_a_question_folds_the_assist_to_leave_the_answer_room(tab, book):
    tab.read(book, NULL_PAGE)
    tab.button("I’m stuck").click()
    expect(assist := tab.region("Stuck Assist")).to_be_visible()
    tab.ask("What is a frost pocket?")
    expect(assist).to_be_hidden()
    tab.page.get_by_role("button", name="Help with").click()
    expect(assist).to_be_visible()
