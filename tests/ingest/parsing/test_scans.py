import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from buddy_ingest.parsing.pdf.scanned import Scan, Strip
from buddy_ingest.parsing.pdf.scans import placed
from buddy_ingest.parsing.readers import read
from tests.support.parsed import blocks, outline, parse
from tests.support.pdfs import make_pdf, new_canvas
from tests.support.scans import scanned

SLOPE = 0.02


def askew(text, left, baseline, size=11, width=400):
    left, baseline = left - SLOPE * baseline, baseline + SLOPE * left
    return Strip(text=text, left=left, right=left + width, baseline=baseline, size=size)


def test_scans_are_laid_out_as_typeset_pages_are_though_askew_and_roughly_measured(tmp_path):
    def page(number):
        strips = [
            askew(f"{number} The Quarterly Gazette", 72, 50, width=150),
            askew(f"{number - 6}.1 Square Matrices", 72, 100, width=120),
            askew("Every square matrix of real numbers has at least one eigen-", 73, 124, 11.9),
            askew("value, which may well be complex and is often hard to", 71, 138, 10.3),
            askew("work out by hand.", 72, 152, width=90),
        ]
        return Scan(width=595, height=842, slope=SLOPE, strips=strips)

    (path := tmp_path / "upload").write_bytes(scanned(make_pdf([["x"]] * 3), dpi=10))
    book = read(path, "scan.pdf", "pdf", {at: page(at + 6) for at in (1, 2, 3)})
    assert [each.label for each in book.pages] == ["7", "8", "9"]
    assert outline(book)[1] == (1, "2.1 Square Matrices", 2)
    [_, (kind, text)] = blocks(book.pages[1])
    assert (kind, "eigenvalue" in text, text.endswith("to work out by hand.")) == (
        "prose",
        True,
        True,
    )


def over_pictures(*texts):
    canvas = new_canvas()
    for text in texts:
        canvas.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 0, 0, 595, 842)
        canvas.drawString(72, 40, text)
        canvas.showPage()
    return canvas.getpdfdata()


def test_a_librarys_stamp_does_not_hide_that_pages_are_scans():
    stamp = "This content was downloaded from the Sea Library on 3 May, page {}."
    slide = "The water rises and falls twice a day on most of the coasts."
    assert parse(over_pictures(stamp.format(1), slide, stamp.format(3))).scans == [1, 3]


def test_a_title_over_a_picture_is_not_replaced_by_a_misreading_of_it(tmp_path):
    (path := tmp_path / "upload").write_bytes(over_pictures("Spring tides"))
    misread = Scan(strips=[askew("Spnng tldes", 72, 800)])
    assert read(path, "slide.pdf", "pdf", {1: misread}).pages[0].text == "Spring tides"


@pytest.mark.parametrize(
    ("turns", "place"),
    [(0, (0.1, 0.2, 0)), (1, (0.2, 0.9, -90)), (2, (0.9, 0.8, -180)), (3, (0.8, 0.1, -270))],
)
def test_a_line_is_placed_on_the_page_as_it_lay_before_it_was_turned(turns, place):
    strip = Strip(text="Tides", left=10, right=60, baseline=47.8, size=10)
    [line] = placed(Scan(width=100, height=200, turns=turns, strips=[strip]))
    assert (line.left, line.top, line.angle) == place
