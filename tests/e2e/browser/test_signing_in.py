import re
import zipfile
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.support.textbooks import NULL_PAGE, P_VALUE_PAGE


@pytest.fixture
def tab(new_tab, guarded, buddy):
    guarded.space = buddy.space
    return new_tab(guarded)


def saved(tab, name):
    with tab.page.expect_download() as download:
        tab.button(re.compile(name)).click()
    return download.value


def test_a_link_signs_in_to_its_space_until_its_token_is_revoked(tab, guarded, lecture):
    token = guarded.issue(name := uuid4().hex, "write", guarded.space)
    addresses = []
    tab.page.on("request", lambda request: addresses.append(request.url.partition("#")[0]))
    tab.page.goto(f"{guarded.url}/#token={token}")
    tab.page.get_by_role("link", name=lecture["title"]).click()
    tab.page.wait_for_function("() => document.querySelector('video')?.duration > 0")
    assert token not in " ".join([tab.page.url, *addresses, str(tab.page.context.cookies())])

    guarded.request("DELETE", f"/api/tokens/{name}").raise_for_status()
    tab.page.get_by_role("link", name="Library").click()
    expect(tab.page.get_by_role("alert")).to_contain_text("has been revoked")
    expect(tab.page.get_by_text(lecture["title"])).to_have_count(0)
    tab.excuse("401")


def test_a_link_replaces_the_browsers_token_only_once_the_user_agrees(tab, guarded):
    own, other = (guarded.issue(uuid4().hex, each, guarded.space) for each in ("write", "read"))
    tab.page.goto(f"{guarded.url}/#token={own}")
    expect(tab.button("Add files")).to_be_visible()

    tab.page.goto(f"{guarded.url}/#token=buddy_wrong")
    tab.button("Switch").click()
    expect(tab.page.get_by_role("alert")).to_contain_text("not one of this Buddy’s")
    assert tab.barriers() == []
    tab.excuse("401")

    tab.page.goto(f"{guarded.url}/#token={other}")
    tab.button("Stay as I am").click()
    expect(tab.button("Add files")).to_be_visible()

    tab.page.goto(f"{guarded.url}/#token={other}")
    tab.button("Switch").click()
    expect(tab.button(re.compile("read only"))).to_be_visible()


def test_a_read_token_is_typed_in_and_can_read_and_ask_but_not_write(tab, guarded, stocked):
    guarded.space = stocked.space
    book = next(each for each in guarded.get("/api/documents")["documents"] if each["pages"])
    tab.open(f"/read/{book['id']}?page={NULL_PAGE}")
    box = tab.page.get_by_label("Your token")
    box.fill("buddy_wrong")
    box.press("Enter")
    expect(tab.page.get_by_role("alert")).to_contain_text("not one of this Buddy’s")
    assert tab.barriers() == []
    tab.excuse("401")

    box.fill(guarded.issue(uuid4().hex, "read", stocked.space))
    box.press("Enter")
    expect(tab.page.locator(".textLayer").get_by_text("chance alone").first).to_be_visible()
    expect(tab.button("I’m stuck")).to_be_hidden()
    tab.ask("What is a p-value?")
    expect(tab.page.get_by_role("log").locator(".citation").first).to_be_visible()

    tab.page.get_by_role("link", name="Library").click()
    tab.button(re.compile("read only")).click()
    expect(tab.button("Add files")).to_be_hidden()
    tab.button(re.compile("Sign out")).click()
    expect(box).to_be_visible()
    assert tab.page.context.cookies() == []
    assert "buddy_" not in tab.page.evaluate("JSON.stringify(localStorage)")
    tab.excuse("401")


def test_a_read_token_turns_cards_over_and_downloads(tab, guarded, buddy, book):
    buddy.signal(buddy.session(book), P_VALUE_PAGE, "stuck")
    tab.page.goto(f"{guarded.url}/#token={guarded.issue(uuid4().hex, 'read', buddy.space)}")
    notes = saved(tab, "the notes on Garden Trials")
    assert notes.suggested_filename == "Garden Trials.zip"
    assert any("p-value" in each for each in zipfile.ZipFile(notes.path()).namelist())
    assert "manifest.json" in zipfile.ZipFile(saved(tab, "archive").path()).namelist()

    tab.page.get_by_role("link", name="Review", exact=True).click()
    assert "p-value" in saved(tab, "Anki").path().read_text()
    tab.button("Start").click()
    tab.button("Show answer").click()
    tab.button("Next").click()
    expect(tab.region("Summary")).to_contain_text("No cards were marked")
