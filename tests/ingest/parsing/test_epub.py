import pytest

from buddy_shared.errors import InvalidError
from tests.support.documents import epub_parts, make_epub, zipped
from tests.support.parsed import blocks, emphasis, outline, parse

TEXT = "<p>The water rises and falls twice a day.</p>"
CHAPTERS = {
    "z one.xhtml": f"<h1>Tides</h1>{TEXT}<h1 id='s'>Springs</h1>{TEXT}<h4>Bores</h4>{TEXT}",
    "a.xhtml": f"<h1>Waves</h1>{TEXT}",
}
CONTENTS = [("Tides", "z%20one.xhtml", ("Springs", "z%20one.xhtml#s")), ("Waves", "A.xhtml")]


def read(chapters, contents=(), **options):
    return parse(make_epub(chapters, contents, **options), "book.epub")


def encrypting(name):
    return f'<encryption><CipherReference URI="{name}"/></encryption>'


@pytest.mark.parametrize("version", [2, 3])
def test_the_spine_gives_the_order_and_the_contents_the_levels(version):
    book = read(CHAPTERS, CONTENTS, version=version)
    assert (book.title, book.kind, book.warnings) == ("The Sea", "epub", [])
    assert outline(book) == [(1, "Tides", 1), (2, "Springs", 2), (3, "Bores", 3), (1, "Waves", 4)]


def test_without_contents_the_headings_give_the_sections():
    assert [level for level, *_ in outline(read(CHAPTERS))] == [1, 1, 2, 1]


def test_the_contents_supply_the_headings_of_a_book_that_marks_none():
    chapters = {
        "cover.xhtml": '<img src="cover.jpg" alt="Cover"/>',
        "1.xhtml": f'<p class="c">CHAPTER 1</p><p class="c">Tides</p>{TEXT}',
        "1b.xhtml": f'{TEXT}<a id="w"/><p>2. Waves</p>{TEXT}',
        "3.xhtml": TEXT,
    }
    contents = [
        *(("Cover", "cover.xhtml"), ("Chapter 1: Tides", "1.xhtml"), ("Waves", "1b.xhtml#w")),
        *(("Part Two", "3.xhtml", ("Storms", "3.xhtml")), ("Lost", "gone.xhtml")),
    ]
    book = read(chapters, contents)
    assert outline(book) == [
        *((1, "Chapter 1: Tides", 1), (1, "2. Waves", 2), (1, "Part Two", 3), (2, "Storms", 3))
    ]
    assert [kind for kind, _ in blocks(book.pages[0])] == ["heading", "prose", "prose"]


def test_emphasis_comes_from_the_books_style_sheet():
    chapter = '<p>A <span class="calibre7">neap</span> is&nbsp;small, <![CDATA[a < b]]>.</p>'
    page = read({"1.xhtml": chapter}, css=".calibre7 { font-style: italic }").pages[0]
    assert (page.text, emphasis(page)) == ("A neap is small, a < b.", [("italic", "neap")])


def test_page_numbers_and_note_marks_leave_the_sentence():
    chapter = (
        '<p>Tides<a epub:type="noteref" href="#n">1</a> rise <span epub:type="pagebreak">17</span>'
        "by <m:math><m:msqrt><m:mi>h</m:mi></m:msqrt></m:math>.</p>"
        '<aside epub:type="footnote" id="n" hidden="">And fall.</aside>'
    )
    assert blocks(read({"1.xhtml": chapter}).pages[0]) == [
        ("prose", "Tides rise by √h."),
        ("caption", "And fall."),
    ]


def test_a_missing_chapter_costs_only_itself():
    parts = epub_parts(CHAPTERS, CONTENTS)
    del parts["OPS/text/a.xhtml"]
    book = parse(zipped(parts), "book.epub")
    assert len(book.pages) == 3
    assert book.warnings == ["Of this EPUB's 2 files of text, 1 cannot be read."]


@pytest.mark.parametrize(
    ("licence", "scheme"),
    [
        ("rights.xml", "Adobe ADEPT"),
        ("license.lcpl", "Readium LCP"),
        ("sinf.xml", "Apple FairPlay"),
    ],
)
def test_drm_is_refused_by_name(licence, scheme):
    lock = {"META-INF/encryption.xml": encrypting("OPS/text/a.xhtml"), f"META-INF/{licence}": "x"}
    with pytest.raises(InvalidError, match=rf"DRM \({scheme}\)"):
        parse(zipped(epub_parts(CHAPTERS) | lock), "book.epub")


def test_a_scrambled_font_is_not_drm():
    font = {"META-INF/encryption.xml": encrypting("OPS/serif.otf")}
    assert len(parse(zipped(epub_parts(CHAPTERS) | font), "book.epub").pages) == 4


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (make_epub(CHAPTERS)[:700], "cut short"),
        (zipped({"notes.txt": "Words."}), "not an EPUB"),
        (make_epub({"1.xhtml": '<img src="1.jpg"/>'}), "only pictures"),
        (zipped(epub_parts({"1": ""}) | {"OPS/text/1": bytes(range(256))}), "damaged, or locked"),
    ],
    ids=["cut short", "another archive", "comic", "scrambled"],
)
def test_an_unreadable_epub_is_refused_with_its_cause(data, cause):
    with pytest.raises(InvalidError, match=cause):
        parse(data, "book.epub")


@pytest.mark.parametrize("reference", ["&#xD800;", "&#56320;"])
def test_a_reference_to_half_a_character_is_dropped(reference):
    parts = epub_parts(CHAPTERS, CONTENTS)
    (name,) = (each for each in parts if each.endswith(".opf"))
    parts[name] = parts[name].replace("The Sea", f"The {reference}Sea")
    assert parse(zipped(parts), "book.epub").title == "The Sea"
