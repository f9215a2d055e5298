import io

import docx
import pytest

from buddy_shared.errors import InvalidError
from tests.support.documents import docx_parts, make_docx, paragraph, run, zipped
from tests.support.parsed import blocks, emphasis, outline, parse

TEXT = "The water rises and falls twice a day."


def read(*body, **related):
    return parse(make_docx("".join(body), **related), "paper.docx")


def blocks_of(*body, **related):
    return [block for page in read(*body, **related).pages for block in blocks(page)]


def style(style_id, name, inside=""):
    return f'<w:style w:styleId="{style_id}"><w:name w:val="{name}"/>{inside}</w:style>'


def listed(text, listing, depth=0, **options):
    number = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{listing}"/></w:numPr>'
    return paragraph(text, properties=number, **options)


def test_a_document_made_from_words_own_template_keeps_its_structure():
    document = docx.Document()
    document.add_heading("The Sea", 0)
    document.add_heading("Tides", 1)
    sentence = document.add_paragraph("A ")
    for piece in ("spr", "ing", " ", "tide "):
        sentence.add_run(piece).bold = piece != " "
    sentence.add_run("is large", style="Emphasis")
    for text, kind in [("Ebb", "Number"), ("Flood", "Number"), ("Slack", "Bullet")]:
        document.add_paragraph(text, f"List {kind}")
    document.add_paragraph("Table 1: Ports", "Caption")
    table = document.add_table(2, 3)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Place"
    for at, text in {(0, 2): "m", (1, 0): "Brest", (1, 1): "FR", (1, 2): "7"}.items():
        table.cell(*at).text = text
    document.sections[0].header.paragraphs[0].text = "Draft"
    document.save(file := io.BytesIO())

    book = parse(file.getvalue(), "paper.docx")
    assert (book.title, outline(book)) == ("The Sea", [(1, "The Sea", 1), (2, "Tides", 1)])
    assert blocks(book.pages[0])[2:] == [
        ("prose", "A spring tide is large"),
        *(("item", "1. Ebb"), ("item", "2. Flood"), ("item", "Slack")),
        *(("caption", "Table 1: Ports"), ("other", "Place |  | m\nBrest | FR | 7")),
    ]
    assert emphasis(book.pages[0]) == [("bold", "spring tide"), ("italic", "is large")]


@pytest.mark.parametrize(
    "styles",
    [
        style("s", "heading 2"),
        style("s", "Überschrift 2"),
        style("s", "标题 2"),
        style("s", "Mine", '<w:pPr><w:outlineLvl w:val="1"/></w:pPr>'),
        style("s", "Mine", '<w:basedOn w:val="2"/>')
        + style("2", "Titre 2", '<w:basedOn w:val="s"/>'),
    ],
)
def test_a_heading_is_known_in_any_language_and_through_its_ancestors(styles):
    body = paragraph("Sea", style="Heading1"), paragraph("Tides", style="s"), paragraph(TEXT)
    assert outline(read(*body, styles=styles)) == [(1, "Sea", 1), (2, "Tides", 1)]


def test_bold_lines_are_the_headings_of_a_document_without_styles():
    lines = [run("1. Tides", "<w:b/>"), TEXT, run("1.1 Springs", "<w:b/>"), run("Mind!", "<w:b/>")]
    book = read(*map(paragraph, [*lines, run("Not bold", '<w:b w:val="0"/>')]))
    assert outline(book) == [(1, "1. Tides", 1), (2, "1.1 Springs", 2)]


def test_tracked_changes_are_read_as_accepted_and_the_user_is_told():
    book = read(
        paragraph(
            *("Tides come ", "<w:del><w:r><w:delText>once</w:delText></w:r></w:del>"),
            *(f"<w:ins>{run('twice')}</w:ins>", f"<w:moveFrom>{run(' surely')}</w:moveFrom>"),
            properties="<w:rPr><w:del/></w:rPr>",
        ),
        paragraph(run(" a day.", "<w:rPrChange><w:rPr><w:b/></w:rPr></w:rPrChange>")),
    )
    assert (book.pages[0].text, book.pages[0].emphasis) == ("Tides come twice a day.", [])
    assert "tracked changes" in book.warnings[0]


def test_fields_give_their_result_and_hidden_text_and_the_contents_are_left_out():
    field = "<w:r><w:instrText>ADDIN CITATION {...}</w:instrText></w:r>"
    control = (
        f"<w:sdt><w:sdtContent><w:hyperlink>{run('(Airy)')}</w:hyperlink></w:sdtContent></w:sdt>"
    )
    body = (
        paragraph("Tides\t3", style="TOC1"),
        paragraph("See ", field, control, run("x", "<w:vanish/>")),
    )
    assert blocks_of(*body) == [("prose", "See (Airy)")]


def test_a_footnote_and_a_text_box_follow_their_paragraph_once():
    cite = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    box = f"<w:txbxContent>{paragraph('A bore is a wave.')}</w:txbxContent>"
    drawn = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    body = paragraph(
        "Tides", cite, f"<w:r><mc:AlternateContent>{drawn}</mc:AlternateContent></w:r>", " rise."
    )
    notes = f'<w:footnote w:id="2">{paragraph(" And fall.", cite)}</w:footnote>'
    assert blocks_of(body, footnotes=notes) == [
        *(("prose", "Tides rise."), ("caption", "And fall."), ("prose", "A bore is a wave."))
    ]


def test_numbers_are_counted_as_word_counts_them():
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for at, (form, text) in enumerate(
            [("decimal", "%1."), ("lowerLetter", "%1%2)"), ("none", "%3")]
        )
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    numbering = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>' + "".join(
        f'<w:num w:numId="{at}"><w:abstractNumId w:val="0"/>{more}</w:num>'
        for at, more in [(1, ""), (2, restart)]
    )
    items = [
        listed("x", *place) for place in [(1, 0), (1, 1), (1, 1), (1, 0), (1, 1), (2, 0), (2, 2)]
    ]
    assert [text for _, text in blocks_of(*items, numbering=numbering)] == [
        *("1. x", "1a) x", "1b) x", "2. x", "2a) x", "1. x", "x")
    ]


def test_typewritten_paragraphs_are_one_listing_and_a_typewritten_word_is_code():
    mono = '<w:rFonts w:ascii="Consolas"/>'
    lines = [paragraph(run(line, mono)) for line in ("if high:", "", "    wait()")]
    page = read(paragraph("Call ", run("wait", mono), " so:"), *lines).pages[0]
    assert blocks(page) == [("prose", "Call wait so:"), ("code", "if high:\n    wait()")]
    assert emphasis(page) == [("code", "wait")]


def test_a_document_that_is_all_typewritten_is_prose():
    lines = [paragraph(run(TEXT, '<w:rFonts w:ascii="Courier New"/>'))] * 2
    page = read(*lines).pages[0]
    assert (blocks(page), page.emphasis) == ([("prose", TEXT)] * 2, [])


def test_an_equation_is_written_on_one_line():
    def part(name, text):
        return f"<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>"

    square = f"<m:oMath><m:sSup>{part('e', 'x')}{part('sup', '2')}</m:sSup></m:oMath>"
    mean = f"<m:r><m:t>m=</m:t></m:r><m:f>{part('num', 'a+b')}{part('den', '2')}</m:f>"
    body = (
        paragraph("Take ", square),
        paragraph(f"<m:oMathPara><m:oMath>{mean}</m:oMath></m:oMathPara>"),
    )
    assert blocks_of(*body) == [("prose", "Take x²"), ("other", "m = (a + b)/2")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (make_docx(paragraph(TEXT))[:300], "cut short"),
        (make_docx("<w:p>"), "damaged"),
        (make_docx("<w:p/>"), "no text"),
        (zipped(docx_parts("") | {"word/document.xml": "<workbook/>"}), "not a Word document"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "password, or is in the old .doc format"),
    ],
    ids=["cut short", "not XML", "empty", "spreadsheet", "locked"],
)
def test_an_unreadable_document_is_refused_with_its_cause(data, cause):
    with pytest.raises(InvalidError, match=cause):
        parse(data, "paper.docx")


def test_a_font_of_signs_gives_the_signs_that_it_draws():
    def sign(code, font="Symbol"):
        return f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'

    in_symbol = '<w:rFonts w:ascii="Symbol"/>'
    dose = ["5", sign("F0B1"), "2 ", run("m", in_symbol), "g at ", run("\uf061\uf0a3", in_symbol)]
    rest = ["1", sign("F0E0", "Wingdings"), "2", sign("F021", "Webdings"), "3", sign("D800"), "4"]
    assert blocks_of(paragraph(*dose, *rest)) == [("prose", "5±2 μg at α≤1→2 3 4")]
