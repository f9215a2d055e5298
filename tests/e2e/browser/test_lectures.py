import re

from playwright.sync_api import expect

from tests.support.waiting import until


def time_of(tab):
    return tab.page.locator("video").evaluate("(media) => media.currentTime")


def go_to(tab, time):
    tab.page.get_by_role("textbox", name="Time").fill(time)
    tab.page.keyboard.press("Enter")


def test_a_transcript_keeps_in_step_with_its_player(tab, lecture):
    tab.read(lecture)
    player = tab.page.get_by_label("Recording", exact=True)
    player.evaluate("(media) => { media.currentTime = 301 }")
    expect(tab.page.locator(".spoken").first).to_have_attribute("data-start", "300")
    expect(tab.page.locator(".spoken").first).to_be_in_viewport()
    tab.page.locator("[data-start='306']").first.click(position={"x": 2, "y": 5}, force=True)
    until(lambda: 300 < player.evaluate("(media) => media.currentTime") != 301)

    tab.page.mouse.wheel(0, -3000)
    tab.button("Follow the player").click()
    expect(tab.page.locator(".spoken").first).to_be_in_viewport()


def test_a_linked_recording_opens_elsewhere_at_the_time(tab, buddy, captions):
    tab.read(buddy.add("landforms.srt", captions))
    tab.button("Add the recording").click()
    tab.page.get_by_label("Or a link").fill("https://example.org/talk")
    tab.button("Use link").click()
    expect(tab.page.get_by_role("dialog")).to_be_hidden()
    go_to(tab, "5:00")
    link = tab.page.get_by_role("link", name="Watch from 5:00")
    expect(link).to_have_attribute("href", "https://example.org/talk#t=300")


def test_a_lecture_shows_its_time_and_resumes_at_it(tab, lecture):
    tab.read(lecture)
    with tab.page.expect_response(lambda r: re.search('"page":[2-9]', r.request.post_data or "")):
        go_to(tab, "5:07")
    tab.is_at("5:07")
    tab.page.get_by_role("link", name="Library").click()
    tab.page.locator(".document a").click()
    until(lambda: time_of(tab) == 307)


def test_a_listener_is_where_the_player_is_wherever_the_transcript_was_left(tab, lecture):
    tab.read(lecture)
    tab.page.keyboard.press("ArrowDown")
    expect(tab.button("Follow the player")).to_be_visible()
    tab.page.locator("video").evaluate("(media) => { media.currentTime = 400 }")
    with tab.page.expect_response(lambda r: re.search('"page":[2-9]', r.request.post_data or "")):
        tab.page.keyboard.press("Space")
    tab.page.keyboard.press("Space")
    expect(tab.page.locator("video")).to_have_js_property("paused", True)

    until(lambda: tab.page.evaluate("history.state.spot.seconds") > 400)
    tab.page.reload()
    until(lambda: time_of(tab) > 400)
    tab.is_at("0:00")
