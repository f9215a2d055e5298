from playwright.sync_api import expect

from tests.support.pdfs import MARGIN, WIDTH, make_pdf
from tests.support.scans import require_tesseract, scanned
from tests.support.waiting import until

WORDS = "A neap tide is a tide of small range, and it comes twice a month."


def test_the_words_of_a_scan_can_be_highlighted_where_their_picture_is(tab, buddy):
    require_tesseract()
    tab.read(buddy.add("scan.pdf", scanned(make_pdf([[WORDS]]))))
    expect(line := tab.page.locator(".scanned span")).to_have_text(WORDS)
    page, words = tab.page.locator(".page").bounding_box(), line.bounding_box()
    assert abs((words["x"] - page["x"]) / page["width"] - MARGIN / WIDTH) < 0.01

    tab.select("small range")
    tab.button("Highlight").click()
    assert until(lambda: tab.marked("highlight")) == ["small range"]
