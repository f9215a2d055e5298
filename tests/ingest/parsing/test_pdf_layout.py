import pytest
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont

from tests.support.parsed import blocks, parse
from tests.support.pdfs import make_pdf, new_canvas

LEFT = [
    "The moon pulls on the near side of the earth more",
    "strongly than on the far side, and so the oceans are",
    "drawn out into two bulges that stay in line with it",
    "while the planet turns beneath them, so that every",
]
RIGHT = [
    "harbour passes through both of them in a single day",
    "and sees the water rise and fall twice over, though",
    "the shape of the coast may delay the flood by hours",
    "or raise it to many times its height in the open sea.",
]
PLACES = ["Brest", "Cork", "Dover", "Leith", "Oban", "Wick"]


def write(canvas, x, y, lines, face="Times-Roman", size=10):
    canvas.setFont(face, size)
    for index, line in enumerate(lines):
        canvas.drawString(x, y - 1.2 * size * index, line)


def first_page(canvas):
    return blocks(parse(canvas.getpdfdata()).pages[0])


@pytest.mark.parametrize("order", ["by column", "right column first", "row by row"])
def test_two_columns_are_read_in_order_without_heads_or_numbers(order):
    canvas = new_canvas()
    lines = [
        (x, 700 - 12 * row, text)
        for x, column in [(72, LEFT), (305, RIGHT)]
        for row, text in enumerate(column)
    ]
    if order == "right column first":
        lines = lines[4:] + lines[:4]
    elif order == "row by row":
        lines.sort(key=lambda line: -line[1])
    for number, place in enumerate(PLACES, start=41):
        write(canvas, 290, 50, [str(number)])
        write(canvas, 72, 790, ["Journal of Coastal Studies"], size=9)
        write(canvas, 200, 740, [f"The spring tides at {place}"], "Times-Bold", 16)
        for x, y, text in lines:
            write(canvas, x, y, [text])
        canvas.showPage()
    book = parse(canvas.getpdfdata())
    assert [blocks(page) for page in book.pages] == [
        [("heading", f"The spring tides at {place}"), ("prose", " ".join(LEFT + RIGHT))]
        for place in PLACES
    ]
    assert [page.label for page in book.pages] == ["41", "42", "43", "44", "45", "46"]


def test_a_running_head_goes_even_when_its_words_appear_once():
    canvas = new_canvas()
    for number, place in enumerate(PLACES, start=1):
        write(canvas, 72, 790, [f"{place} and its harbour"])
        write(canvas, 500, 790, [str(number)])
        write(canvas, 72, 700, LEFT + RIGHT)
        canvas.showPage()
    assert {page.text for page in parse(canvas.getpdfdata()).pages} == {" ".join(LEFT + RIGHT)}


def test_pages_that_open_alike_lose_nothing():
    pages = [
        [f"# Lesson {n}", f"Read passage {n}.", "Then answer the questions."] for n in range(6)
    ]
    book = parse(make_pdf(pages))
    assert [page.text for page in book.pages] == ["\n\n".join(page)[2:] for page in pages]


def test_a_footnote_stays_out_of_the_sentence_that_flows_past_it():
    canvas = new_canvas()
    write(canvas, 72, 700, LEFT[:1])
    write(canvas, 72 + canvas.stringWidth(LEFT[0]), 704, ["1"], size=6)
    write(canvas, 72, 688, LEFT[1:])
    write(canvas, 72, 651, ["1"], size=5)
    write(canvas, 75, 648, ["The sun does too, but less."], size=8)
    write(canvas, 305, 700, RIGHT)
    assert first_page(canvas) == [
        ("prose", " ".join(LEFT + RIGHT)),
        ("prose", "The sun does too, but less."),
    ]


def test_an_indent_alone_starts_a_paragraph():
    canvas = new_canvas()
    write(canvas, 72, 700, RIGHT)
    write(canvas, 87, 652, ["Sailors have always known this, and they plan"])
    write(canvas, 72, 640, ["their voyages by it."])
    assert [text[:12] for _, text in first_page(canvas)] == ["harbour pass", "Sailors have"]


def test_each_kind_of_block_is_told_apart():
    canvas = new_canvas()
    write(canvas, 72, 760, ["2.1 Tides"], "Times-Bold", 14)
    write(canvas, 72, 730, LEFT + RIGHT)
    write(canvas, 80, 620, ["• Springs are high.", "• Neaps are low."])
    write(canvas, 72, 580, ["def height(t):", "    return cos(t)"], "Courier")
    write(canvas, 150, 540, ["h = a cos(2t) + b"], "Times-Italic")
    write(canvas, 72, 510, ["Table 2: Ranges in metres."])
    for x, column in [(72, ["Port", "Dover"]), (160, ["Springs", "6.0"]), (240, ["Neaps", "3.2"])]:
        for row, cell in enumerate(column):
            write(canvas, x, 480 - 12 * row, [cell])
    page = first_page(canvas)
    assert page[:-1] == [
        ("heading", "2.1 Tides"),
        ("prose", " ".join(LEFT + RIGHT)),
        ("item", "Springs are high."),
        ("item", "Neaps are low."),
        ("code", "def height(t):\n    return cos(t)"),
        ("other", "h = a cos(2t) + b"),
        ("caption", "Table 2: Ranges in metres."),
    ]
    assert page[-1][0] == "other"
    assert set(page[-1][1].split()) == {"Port", "Springs", "Neaps", "Dover", "6.0", "3.2"}


def test_a_table_of_contents_is_not_prose_and_the_text_after_it_is():
    entries = ["The pull of the moon . . . . . . 1", "Why some harbours have four tides 9"]
    book = parse(make_pdf([["# Contents", *entries], [" ".join(LEFT + RIGHT)]]))
    assert [[kind for kind, _ in blocks(page)] for page in book.pages] == [
        ["heading", "other", "other"],
        ["prose"],
    ]


def test_a_page_turned_on_its_side_reads_the_same():
    canvas = new_canvas()
    canvas.rotate(90)
    write(canvas, 72, -100, LEFT + RIGHT)
    assert first_page(canvas) == [("prose", " ".join(LEFT + RIGHT))]


def test_a_typewritten_document_is_prose_not_code():
    canvas = new_canvas()
    write(canvas, 72, 700, LEFT + RIGHT, "Courier")
    page = parse(canvas.getpdfdata()).pages[0]
    assert blocks(page) == [("prose", " ".join(LEFT + RIGHT))]
    assert page.emphasis == []


def test_chinese_lines_join_with_no_space():
    registerFont(UnicodeCIDFont("STSong-Light"))
    lines = ["潮汐是海水在月球和太阳的引", "力作用下产生的周期性涨落。"]
    canvas = new_canvas()
    write(canvas, 72, 700, lines, "STSong-Light")
    assert first_page(canvas) == [("prose", "".join(lines))]


def test_a_justified_line_of_chinese_has_no_spaces_between_its_characters():
    registerFont(UnicodeCIDFont("STSong-Light"))
    lines = ["潮 汐 是 海 水 在 月 球 和 太 阳 的 引", "力作用下产生的周期性涨落，英文叫 tide 。"]
    canvas = new_canvas()
    write(canvas, 72, 700, lines, "STSong-Light")
    assert first_page(canvas) == [("prose", lines[0].replace(" ", "") + lines[1])]
