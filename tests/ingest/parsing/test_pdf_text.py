import pytest

from tests.support.drawn_pdfs import drawn_pdf, font
from tests.support.parsed import blocks, emphasis, parse
from tests.support.pdfs import make_pdf

ROMAN = font("Garamond")


def page_of(*lines, fonts=(ROMAN,)):
    """Set lines of text operators one under another."""
    content = "BT /F0 11 Tf 13 TL 72 700 Td " + " T* ".join(lines) + " ET"
    return parse(drawn_pdf(content, *fonts)).pages[0]


def text_of(*lines, **unicode):
    fonts = [font("Garamond", unicode=unicode)]
    return page_of(*(f"({line}) Tj" for line in lines), fonts=fonts).text


def test_nul_and_lone_surrogates_are_dropped_and_an_astral_letter_survives():
    text = text_of("Let Qthe Xfield Yhold Z always.", Q="0000", X="D835", Y="DC00", Z="D835DD3D")
    assert text == "Let the field hold 𝔽 always."


def test_emphasis_stays_exact_after_an_astral_letter_and_a_ligature():
    fonts = [font("Garamond", unicode={"Z": "D835DD3D", "Q": "FB01"}), font("Garamond-Bold")]
    page = page_of("(Then Z is a Qnite ) Tj /F1 11 Tf (ring) Tj /F0 11 Tf ( too.) Tj", fonts=fonts)
    assert page.text == "Then 𝔽 is a finite ring too."
    assert emphasis(page) == [("bold", "ring")]


def test_a_ligature_and_a_word_broken_at_a_line_end_come_out_whole():
    text = text_of("Each coeQcient scales an eigen-", "value of the matrix.", Q="FB03")
    assert text == "Each coefficient scales an eigenvalue of the matrix."


def test_a_hyphen_at_a_line_end_stays_when_the_book_writes_it_elsewhere():
    text = text_of("The chi-squared test needs a chi-", "squared table.")
    assert text == "The chi-squared test needs a chi-squared table."


def test_a_word_broken_by_a_page_end_is_finished_where_it_began():
    pages = [["Every square matrix has an eigen-"], ["value, which may be complex."]]
    assert [page.text for page in parse(make_pdf(pages)).pages] == [
        "Every square matrix has an eigenvalue,",
        "which may be complex.",
    ]


def test_an_accent_drawn_just_before_its_letter_is_composed():
    page = page_of(r"[(The theorem of G\250) 500 (odel is short.)] TJ")
    assert page.text == "The theorem of Gödel is short."


def test_an_accent_drawn_after_the_whole_line_finds_its_letter():
    page = page_of(r"(Godel proved it long ago.) Tj 5.5 0 Td (\250) Tj")
    assert page.text == "Gödel proved it long ago."


def test_a_bar_drawn_after_its_letter_stays_off_the_next_word():
    page = page_of(r"[(The mean x) 500 (\257) -200 ( is not robust.)] TJ")
    assert page.text == "The mean x\u0304 is not robust."


def test_backticks_beside_letters_are_not_accents():
    assert text_of("Type `echo` and then press a key.") == "Type `echo` and then press a key."


def test_the_script_l_of_tex_is_not_a_backtick():
    line = "(Draw the line ) Tj /F1 11 Tf (`) Tj /F0 11 Tf ( through it.) Tj"
    page = page_of(line, fonts=[ROMAN, font("CMMI10", unicode={"`": "0060"})])
    assert page.text == "Draw the line ℓ through it."


def test_an_exponent_is_not_run_into_its_base():
    page = page_of("(There are 10) Tj /F0 7 Tf 4 Ts (6) Tj /F0 11 Tf 0 Ts ( cells in it.) Tj")
    assert page.text == "There are 10⁶ cells in it."


@pytest.mark.parametrize(
    ("face", "style"),
    [
        (font("ABCDEF+CMBX10"), "bold"),
        (font("CMTI10"), "italic"),
        (font("CMTT10"), "code"),
        (font("SFBX1095"), "bold"),
        (font("NimbusRomNo9L-Medi"), "bold"),
        (font("BCDEEE+Calibri-Bold"), "bold"),
        (font("Cambria,Italic"), "italic"),
        (font("Consolas"), "code"),
        (font("MinionPro-It"), "italic"),
        (font("MyriadPro-Semibold"), "bold"),
        (font("HelveticaNeueLTStd-Bd"), "bold"),
        (font("CIDFont+F2", stem=160), "bold"),
        (font("CIDFont+F3", flags=32 + 64), "italic"),
        (font("CIDFont+F4", width=250), "code"),
        (font("CMMI10", flags=32 + 64), None),
        (font("CambriaMath", flags=32 + 64), None),
        (font("Roboto-Medium"), None),
    ],
    ids=lambda value: value["name"] if isinstance(value, dict) else value,
)
def test_emphasis_is_known_by_a_fonts_name_flags_weight_or_widths(face, style):
    line = "(We call this the ) Tj /F1 11 Tf (drift rate) Tj /F0 11 Tf ( of the clock.) Tj"
    assert emphasis(page_of(line, fonts=[ROMAN, face])) == [(style, "drift rate")] * bool(style)


def test_a_chinese_fonts_fixed_pitch_is_not_code():
    song = font("SimSun", flags=32 + 1, unicode={"A": "6F6E", "B": "6C50"})
    line = "(The word for tides is ) Tj /F1 11 Tf (AB) Tj /F0 11 Tf ( in Chinese.) Tj"
    page = page_of(line, fonts=[ROMAN, song])
    assert (page.text, page.emphasis) == ("The word for tides is 潮汐 in Chinese.", [])


def test_bold_faked_by_stroking_is_bold():
    page = page_of("(We call this the ) Tj 2 Tr (drift) Tj 0 Tr ( of the clock.) Tj")
    assert emphasis(page) == [("bold", "drift")]


@pytest.mark.parametrize(
    ("paragraph", "expected"),
    [
        ("Let <i>x</i> be the <i>median,</i> and <i>ab</i> a product.", [("italic", "median")]),
        ("<i>Every bounded sequence of reals has a subsequence that converges.</i>", []),
        (
            "<i>A line that meets a circle just once is called a</i> tangent <i>of it.</i>",
            [("italic", "tangent")],
        ),
        (
            "<i>A line that meets a circle twice is called a <b>secant</b> of it.</i>",
            [("bold", "secant")],
        ),
        ("<i>For every acute angle we know that</i> sin <i>is always positive.</i>", []),
    ],
)
def test_only_terms_are_emphasis_not_variables_or_whole_theorems(paragraph, expected):
    assert emphasis(parse(make_pdf([[paragraph]])).pages[0]) == expected


def test_a_drop_capital_opens_its_word():
    content = (
        "BT /F0 44 Tf 72 674 Td (T) Tj /F0 11 Tf 13 TL 23 26 Td (ides rise twice a day on) Tj T* "
        "(most coasts, and fall as) Tj T* (often as they have risen.) Tj ET"
    )
    assert blocks(parse(drawn_pdf(content, ROMAN)).pages[0]) == [
        ("prose", "Tides rise twice a day on most coasts, and fall as often as they have risen.")
    ]
