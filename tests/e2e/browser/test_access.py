import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.textbooks import NULL_PAGE, P_VALUE_PAGE

OVERFLOWS = "document.documentElement.scrollWidth > innerWidth"


@pytest.mark.parametrize(("viewport", "theme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=str)
def test_axe_finds_nothing_serious_and_nothing_overflows_in_any_view(
    new_tab, buddy, book, lecture, viewport, theme
):
    tab = new_tab(buddy, viewport=viewport, color_scheme=theme, reduced_motion="reduce")
    buddy.signal(buddy.session(book), NULL_PAGE, "stuck")
    buddy.post(f"/api/documents/{book['id']}/annotations", page=4, quote="luck", note="Or not.")

    def check(selector):
        expect(tab.page.locator(selector).first).to_be_visible()
        assert (selector, tab.barriers(), tab.page.evaluate(OVERFLOWS)) == (selector, [], False)

    for route, selector in (("/", ".resume"), ("/?q=frost", ".hits a"), ("/progress", ".moment")):
        tab.open(route)
        check(selector)
    tab.open("/review")
    check(".recall")
    for name, selector in (("Start", ".blank"), ("I don’t know", ".mark"), ("End", ".results")):
        tab.button(name).click()
        check(selector)
    tab.open(f"/ready/{book['id']}?page={P_VALUE_PAGE}")
    check(".results")
    tab.read(lecture)
    check(".player video")
    tab.read(book, P_VALUE_PAGE)
    for name, selector in (
        ("Find", ".find-bar"),
        ("Contents", ".contents-list"),
        ("Highlights and notes", "ul.notes"),
        ("Concepts", ".concept"),
        ("I’m stuck", ".assist"),
        ("Mind map", ".markmap button"),
        ("Concept map", ".node"),
        ("Correct", "dialog"),
    ):
        tab.button(name).click()
        check(selector)
    tab.page.keyboard.press("Escape")
    tab.button("Finish").click()
    check(".finished")
    # By now the style sheet of pdf.js has been loaded too.
    tab.open("/progress")
    check(".moment")
    expect(tab.page.locator(".standings li").first).to_have_css("text-align", "start")


def test_a_question_and_its_citation_take_only_the_keyboard(tab, book):
    tab.read(book)
    keyboard = tab.page.keyboard
    keyboard.press("a")
    expect(tab.page.get_by_label("Your question")).to_be_focused()
    keyboard.type("What is a frost pocket?\n")
    expect(tab.page.locator(".citation").first).to_be_visible()
    keyboard.press("Shift+Tab")
    keyboard.press("Enter")
    tab.is_at("4")
    keyboard.press("Escape")
    expect(tab.region("Pages")).to_be_focused()


def test_on_a_phone_a_citation_closes_the_panel_that_covers_the_page(new_tab, buddy, book):
    tab = new_tab(buddy, viewport=PHONE, has_touch=True)
    tab.read(book)
    tab.ask("What is a frost pocket?")
    tab.page.locator(".citation").first.tap()
    expect(tab.page.get_by_role("log")).to_be_hidden()
    tab.is_at("4")


def test_the_chosen_theme_wins_over_the_systems_and_is_kept(tab):
    tab.open()
    tab.button("Theme").click()
    tab.button("Dark").click()
    tab.page.reload()
    expect(tab.page.locator("html")).to_have_css("color-scheme", "dark")
