import re

from playwright.sync_api import expect

from tests.support.buddy import Buddy
from tests.support.textbooks import inference_pdf
from tests.support.waiting import until

DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, type, bytes] of files) {
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name, { type }));
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def drop(tab, *files):
    expect(tab.page.locator(".document, .welcome, .reader").first).to_be_visible()
    tab.page.evaluate(DROP, [[name, kind, list(content)] for name, kind, content in files])


def test_a_dropped_book_is_read_resumed_and_deleted(tab, buddy):
    tab.open()
    expect(tab.page.get_by_text("Drop a book or a lecture here")).to_be_visible()
    drop(tab, ("trials.pdf", "application/pdf", inference_pdf()))
    tab.page.get_by_role("link", name="Garden Trials").click()
    tab.is_at("i")
    expect(tab.page.get_by_text("These notes are for gardeners")).to_be_visible()
    with tab.page.expect_response(lambda r: '"page":3' in (r.request.post_data or "")):
        tab.page.keyboard.press("ArrowRight")
        tab.page.keyboard.press("ArrowRight")

    tab.page.get_by_role("link", name="Library").click()
    expect(tab.page.get_by_text("Resume at p. 2")).to_be_visible()
    tab.page.get_by_role("link", name="Garden Trials").click()
    tab.is_at("2")

    tab.page.go_back()
    tab.button("Delete Garden Trials").click()
    tab.button("Keep it").click()
    assert buddy.get("/api/documents")["documents"]
    tab.button("Delete Garden Trials").click()
    tab.button("Delete").click()
    expect(tab.page.get_by_text("Drop a book or a lecture here")).to_be_visible()


def test_a_file_that_is_dropped_on_an_open_book_is_added(tab, book):
    tab.read(book)
    drop(tab, ("bees.txt", "text/plain", b"A drone is a male bee."))
    expect(tab.page.locator(".document")).to_have_count(2)


def test_a_book_opens_while_its_stages_are_still_running(tab, buddy):
    (extract,) = buddy.processes("extract")
    extract.suspend()
    try:
        tab.open()
        drop(tab, ("trials.pdf", "application/pdf", inference_pdf()))
        expect(tab.page.get_by_label("Pages: done")).to_be_visible()
        expect(tab.page.get_by_label("Concepts: running")).to_be_visible()
        tab.page.get_by_role("link", name="Garden Trials").click()
        expect(tab.page.get_by_text("These notes are for gardeners")).to_be_visible()
        tab.page.keyboard.press("ArrowRight")
        tab.button("Concepts").click()
        expect(tab.page.get_by_text("Buddy is finding the concepts")).to_be_visible()
    finally:
        extract.resume()
    expect(tab.button("random sample")).to_be_visible()


def test_a_failure_shows_its_reason_and_can_be_retried(tab, buddy):
    broken = buddy.add("torn.pdf", b"%PDF-1.4 and nothing more")
    tab.open(f"/read/{broken['id']}")
    expect(tab.page.get_by_role("alert")).to_contain_text(broken["error"])
    tab.button("Contents").click()
    expect(tab.page.get_by_text("There are no contents.")).to_be_visible()
    tab.open()
    expect(tab.page.locator(".document").get_by_role("alert")).to_contain_text(broken["error"])
    with tab.page.expect_response(re.compile("/retry")):
        tab.button("Retry").click()
    assert buddy.settled(broken["id"])["generation"] == broken["generation"] + 1

    drop(tab, ("photo.png", "image/png", b"\x89PNG\r\n\x1a\n\0\0"))
    expect(tab.page.locator(".upload")).to_contain_text("PDF")
    tab.excuse("415")


def test_a_recording_that_is_added_with_its_captions_is_given_to_them(
    tab, buddy, captions, silence
):
    tab.open()
    files = [("talk.wav", "audio/wav", silence), ("talk.en.srt", "text/plain", captions)]
    tab.page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": kind, "buffer": content} for name, kind, content in files]
    )
    expect(tab.page.locator(".document")).to_have_count(1)
    expect(tab.page.locator(".upload")).to_have_count(0)
    assert buddy.get("/api/documents")["documents"][0]["media"]["filename"] == "talk.wav"


def test_a_search_opens_its_passage_and_leads_back(tab, book):
    tab.open()
    tab.page.get_by_label("Search the library").fill("tender seedlings")
    tab.region("Search results").get_by_role("link").first.click()
    tab.is_at("4")
    assert until(lambda: tab.marked("quote"))[0].startswith("Tender seedlings die")
    tab.button("Back to the search").click()
    expect(tab.page.get_by_label("Search the library")).to_have_value("tender seedlings")


def test_each_space_has_its_own_library(tab, buddy, book):
    tab.open()
    tab.button(f"Space: {buddy.space}").click()
    tab.page.get_by_label("Name of a new space").fill("a-guest")
    tab.button("Open").click()
    expect(tab.page.get_by_text("Drop a book or a lecture here")).to_be_visible()
    tab.button("Space: a-guest").click()
    tab.page.get_by_role("link", name=buddy.space).click()
    expect(tab.page.get_by_role("link", name="Garden Trials")).to_be_visible()


def test_a_lost_connection_is_shown_loses_no_note_and_mends_itself(new_tab, tmp_path, nats_program):
    with Buddy(tmp_path, BUDDY_EMBEDDING_MODEL="none") as buddy:
        tab = new_tab(buddy)
        tab.read(buddy.add("trials.pdf", inference_pdf()))
        tab.button("Highlights and notes").click()
        tab.button("Note on p. i").click()
        tab.page.get_by_role("textbox", name="Note on").fill("Try this on the leeks.")
        buddy.stop()
        tab.button("Save").click()
        expect(tab.page.get_by_text("This page will carry on")).to_be_visible()
        buddy.start()
        expect(tab.page.get_by_text("This page will carry on")).to_be_hidden()
        tab.button("Save").click()
        expect(tab.page.locator("ul.notes")).to_contain_text("Try this on the leeks.")
        tab.page.close()
    tab.faults = [each for each in tab.faults if "Failed to load resource" not in each]
