import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from buddy_shared.errors import InvalidError
from tests.support.parsed import outline, parse
from tests.support.pdfs import make_pdf, new_canvas

TEXT = "The water rises and falls twice a day on most of the coasts of the world."
CHAPTERS = [
    ["# Chapter 1", "# Tides", TEXT, "## 1.1 Springs", TEXT],
    [TEXT, "## 1.2 Neaps", TEXT],
    ["# Chapter 2", "# Waves", TEXT],
]


def numbered(feet):
    canvas = new_canvas()
    for foot in feet:
        canvas.drawString(72, 700, TEXT)
        canvas.drawString(280, 50, foot)
        canvas.showPage()
    return parse(canvas.getpdfdata())


def with_scans(kinds, **options):
    canvas = new_canvas(**options)
    for kind in kinds:
        if kind == "scan":
            canvas.drawImage(ImageReader(Image.new("L", (8, 8), 128)), 0, 0, 595, 842)
        elif kind == "text":
            canvas.drawString(72, 700, TEXT)
        canvas.showPage()
    return canvas.getpdfdata()


def test_the_pdfs_own_labels_name_its_pages():
    labels = ["i", "ii", "iii", "1", "2"]
    book = parse(make_pdf([[TEXT]] * 5, labels=labels))
    assert [(page.number, page.label) for page in book.pages] == list(enumerate(labels, start=1))


@pytest.mark.parametrize(
    ("feet", "labels"),
    [
        (["", "ii", "iii", "", "2", "3"], ["i", "ii", "iii", "1", "2", "3"]),
        (["Page 7 of 9", "Page 8 of 9", "Page 9 of 9"], ["7", "8", "9"]),
        (["", "- 1 -", "- 2 -"], ["i", "1", "2"]),
    ],
)
def test_printed_numbers_become_labels_and_leave_the_text(feet, labels):
    book = numbered(feet)
    assert [page.label for page in book.pages] == labels
    assert {page.text for page in book.pages} == {TEXT}


def test_numbers_that_do_not_count_pages_are_left_alone():
    book = numbered(["1914", "12", "300"])
    assert [page.label for page in book.pages] == ["1", "2", "3"]
    assert book.pages[0].text.endswith("1914")


def test_bookmarks_give_sections_that_start_at_their_headings():
    pages = [["# Tides", TEXT, "## Springs", TEXT], [TEXT, "## Neaps", TEXT]]
    book = parse(make_pdf(pages, outline=True))
    assert outline(book) == [(1, "Tides", 1), (2, "Springs", 1), (2, "Neaps", 2)]
    for section in book.sections:
        assert book.pages[section.page - 1].text[section.offset :].startswith(section.title)


def test_headings_under_a_coarse_bookmark_become_its_subsections():
    pages = [["# Tides", TEXT], [TEXT, "## Springs", TEXT], ["## Neaps", TEXT], ["# Waves", TEXT]]
    assert outline(parse(make_pdf(pages, outline=True, outline_depth=1))) == [
        (1, "Tides", 1),
        (2, "Springs", 2),
        (2, "Neaps", 3),
        (1, "Waves", 4),
    ]


def test_without_bookmarks_headings_are_found_by_their_type():
    book = parse(make_pdf(CHAPTERS))
    assert outline(book) == [
        (1, "Chapter 1 Tides", 1),
        (2, "1.1 Springs", 1),
        (2, "1.2 Neaps", 2),
        (1, "Chapter 2 Waves", 3),
    ]
    assert book.sections[2].offset == len(TEXT) + 2


def test_a_title_page_gives_the_title_and_no_section():
    book = parse(make_pdf([["# The Restless Sea", "## A first course"], *CHAPTERS]))
    assert book.title == "The Restless Sea"
    assert book.sections[0].title == "Chapter 1 Tides"


def test_an_unnumbered_first_chapter_is_still_a_section():
    book = parse(make_pdf([["# Tides", TEXT], ["# Waves", TEXT]]))
    assert outline(book) == [(1, "Tides", 1), (1, "Waves", 2)]


@pytest.mark.parametrize(
    ("stated", "title"),
    [
        ("The Restless Sea", "The Restless Sea"),
        ("Microsoft Word - draft3.docx", "sea notes"),
        ("untitled", "sea notes"),
        ("main.dvi", "sea notes"),
        (None, "sea notes"),
    ],
)
def test_a_stated_title_is_used_only_when_it_is_one(stated, title):
    assert parse(make_pdf(CHAPTERS, title=stated), "sea_notes.pdf").title == title


def test_scanned_pages_are_named_and_the_rest_keep_their_numbers():
    book = parse(with_scans(["text", "scan", "scan", "blank", "text", "scan"]))
    assert [page.number for page in book.pages if page.text] == [1, 5]
    assert book.scans == [2, 3, 6]


def test_a_page_whose_letters_are_drawn_as_shapes_is_a_scan():
    canvas = new_canvas()
    for at in range(400):
        canvas.circle(72 + at, 700, 2)
        canvas.circle(72 + at, 680, 2)
    assert parse(canvas.getpdfdata()).scans == [1]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (with_scans(["blank"]), "no text"),
        (with_scans(["text"], encrypt="secret"), "encrypted"),
        (make_pdf(CHAPTERS)[:1500], "cut short"),
        (b"Just some words.", "not a PDF"),
        (b"<!DOCTYPE html><p>Please sign in", "not a PDF.*web page"),
        (b"%PDF-1.4\nnonsense\n%%EOF\n", "damaged"),
    ],
    ids=["blank", "encrypted", "cut short", "text", "web page", "damaged"],
)
def test_an_unreadable_pdf_is_refused_with_its_cause(data, reason):
    with pytest.raises(InvalidError, match=reason):
        parse(data)
