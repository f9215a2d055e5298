import textwrap

import pytest

from tests.support.parsed import blocks, emphasis, outline, parse

BODY = (
    "The moon pulls on the near side of the earth more strongly than on the far side. The oceans "
    "are drawn out into two bulges, and every harbour passes through both of them in a day."
)
WRAPPED = textwrap.fill(BODY, 60)


def read(text):
    return parse(text, "notes.txt")


@pytest.mark.parametrize(
    "source",
    [f"{WRAPPED}\n\n{WRAPPED}", f"{BODY}\n{BODY}", f"   {WRAPPED}\n   {WRAPPED}"],
    ids=["wrapped", "a line each", "indented"],
)
def test_paragraphs_are_found_however_they_were_typed(source):
    assert blocks(read(source).pages[0]) == [("prose", BODY)] * 2


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("Spring tides\n============\n", "Spring tides"),
        ("Spring tides\n------------", "Spring tides"),
        ("Chapter 3\n", "Chapter 3"),
        ("CHAPTER III.\n\nSpring tides\n", "CHAPTER III. Spring tides"),
        ("Chapter 3\nSpring tides\n", "Chapter 3 Spring tides"),
        ("2.1 Spring tides", "2.1 Spring tides"),
        ("2. Spring Tides.\n", "2. Spring Tides."),
        ("SPRING TIDES\n", "SPRING TIDES"),
        ("Spring tides\n", "Spring tides"),
        ("第三章 潮汐\n", "第三章 潮汐"),
    ],
)
def test_a_heading_opens_a_page(typed, title):
    book = read(f"{WRAPPED}\n\n{typed}\n{WRAPPED}")
    assert outline(book) == [(1, title, 2)]
    assert blocks(book.pages[1]) == [("heading", title), ("prose", BODY)]


@pytest.mark.parametrize(
    "typed",
    [
        "Chapter 3 explains why this is so.",
        "1. Check the tables\n2. Wait for the flood",
        "1. Check the tables\n\n2. Wait for the flood",
        "* * *",
        '"STOP THE BOAT!"',
    ],
)
def test_sentences_lists_and_rules_are_not_headings(typed):
    assert read(f"{WRAPPED}\n\n{typed}\n\n{WRAPPED}").sections == []


def test_numbers_give_headings_their_levels_under_the_title():
    book = read(f"The Sea\n\n1 Tides\n\n{WRAPPED}\n\n1.1 Springs\n\n{WRAPPED}")
    assert book.title == "The Sea"
    assert outline(book) == [(1, "The Sea", 1), (2, "1 Tides", 1), (3, "1.1 Springs", 2)]


def test_items_code_and_tables_keep_their_shape():
    source = "Take these:\n- a chart of the\n  harbour\n- a watch\n\n    h = f(t)\n    print(h)\n\n"
    assert blocks(read(source + "Port    Range\nDover   6").pages[0]) == [
        ("prose", "Take these:"),
        ("item", "a chart of the harbour"),
        ("item", "a watch"),
        ("code", "h = f(t)\nprint(h)"),
        ("other", "Port    Range\nDover   6"),
    ]


def test_typed_emphasis_is_kept_and_arithmetic_is_left_alone():
    page = read("A _neap tide_ has low_water_mark of 2*3*4 feet.").pages[0]
    assert page.text == "A neap tide has low_water_mark of 2*3*4 feet."
    assert emphasis(page) == [("italic", "neap tide")]
