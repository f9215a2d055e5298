import pytest

from buddy_shared.errors import InvalidError
from tests.support.documents import web_page
from tests.support.parsed import blocks, emphasis, outline, parse

TEXT = "The water rises and falls twice a day on most of the coasts of the world."


def read(body, head=""):
    return parse(web_page(body, head), "page.html")


def blocks_of(body, head=""):
    return [block for page in read(body, head).pages for block in blocks(page)]


def test_a_page_reads_as_the_same_markdown_does():
    html = read(
        "<h1>Tides</h1>\n<p>A <b>spring\n tide</b> is <em>large</em>; see <code>tide()</code>.</p>"
        "<h2>Kinds</h2><ul><li>Neap<li><p>Spring</ul><ol start=3><li>Ebb<li>Flood</ol>"
        "<pre><code>if high:\n\n    <span>wait</span>()\n</code></pre>"
        "<table><tr><th>Port<th>Range<tr><td>Brest<td><p>7 m</table>"
        '<p><img src="a.png" alt="A tide gauge"></p>'
    )
    markdown = parse(
        "# Tides\n\nA **spring tide** is *large*; see `tide()`.\n\n## Kinds\n\n- Neap\n- Spring\n\n"
        "3. Ebb\n4. Flood\n\n```\nif high:\n    wait()\n```\n\n|Port|Range|\n|-|-|\n|Brest|7 m|\n\n"
        "![A tide gauge](a.png)\n",
        "page.md",
    )
    assert html == markdown.model_copy(update={"kind": "html"})


@pytest.mark.parametrize(
    "layout",
    [
        "<header>Sea Weekly</header><nav>Home</nav><main>{}</main><footer>All rights</footer>",
        "<p>Sea Weekly<article>{}</article><div class=comments><article>First!</article></div>",
        '<div id=top-nav>Home</div><div class="post has-menu">{}</div><p id=footer>Rights',
        '<form><div class="cookie-notice">We use cookies.</div>{}<aside>Buy now</aside></form>',
        '<div role="main">{}<div class="share-buttons">Share</div></div><p>Made with love</p>',
        '{}<div class="sidebar"><h3>More</h3><a href="/a">Ten tides to see this year</a></div>',
    ],
)
def test_what_a_site_puts_around_an_article_is_left_out(layout):
    article = f'<h1>Tides<a class="headerlink" href="#t">¶</a></h1><p>{TEXT}</p>'
    assert blocks_of(layout.format(article)) == [("heading", "Tides"), ("prose", TEXT)]


def test_content_that_is_named_like_chrome_stays():
    body = (
        f'<p>{TEXT * 4}</p><section id="comments"><h2>Comments</h2><p>Start with #.</p></section>'
        '<div class="sidebar">A bore is a tidal wave.</div><p>Open <span class="menu">File</span>.'
    )
    assert [text for _, text in blocks_of(body)][1:] == [
        *("Comments", "Start with #.", "A bore is a tidal wave.", "Open File.")
    ]


def test_a_documents_own_header_stays():
    assert blocks_of(f"<header><h1>Tides</h1><p>By Airy</p></header><p>{TEXT}")[:2] == [
        ("heading", "Tides"),
        ("prose", "By Airy"),
    ]


def test_every_post_of_a_page_of_posts_is_read():
    assert len(blocks_of(f"<article>{TEXT}</article>" * 3)) == 3


def test_nothing_is_read_that_a_browser_would_not_show():
    body = (
        "<p>Tides<script>alert('<p>x')</script><span hidden>a</span><span class=off>b</span>"
        "<del>c</del><!-- d --><template>e</template> <ruby>潮<rt>cháo</rt></ruby>.</p></html>Late."
    )
    style = "<style>.off{display:none} @media print { .on{display:none} }</style>"
    assert blocks_of(f"<div class=on>{body}", style) == [("prose", "Tides 潮."), ("prose", "Late.")]


def test_emphasis_is_known_by_its_class_too():
    css = "<style>/* } */ .c1, .c9 {font-weight:700} span.c2{font-style: italic}</style>"
    body = (
        '<b style="font-weight:normal"><p>A<span class="c1"> ne</span><span class="c1">ap </span>'
        'is <span class="c0 c2">small</span>.</p></b>'
    )
    assert emphasis(read(body, css).pages[0]) == [("bold", "neap"), ("italic", "small")]


def test_a_note_keeps_its_words_and_loses_its_marks():
    body = (
        '<p>Tides<sup class="reference"><a href="#n1">[1]</a></sup> lift 10<sup>6</sup> ships.</p>'
        '<section class="footnotes"><p id="n1">Twice a day. <a href="#r1">↩︎</a></p></section>'
    )
    assert blocks_of(body) == [("prose", "Tides lift 10⁶ ships."), ("caption", "Twice a day.")]


def test_a_formula_is_written_once_on_one_line():
    total = "<mrow><mi>a</mi><mo>+</mo><msub><mi>b</mi><mi>i</mi></msub></mrow>"
    half = f"<mfrac>{total}<mn>2</mn></mfrac>"
    square = "<semantics><msup><mi>x</mi><mn>2</mn></msup><annotation>x^2</annotation></semantics>"
    body = (
        f'<p>Take <span style="display: none"><math>{square}</math></span>'
        '<img class="math-fallback" aria-hidden="true" alt="x^2">, so that'
        f'<math display="block"><mi>m</mi><mo>=</mo>{half}</math>holds.</p>'
    )
    assert blocks_of(body) == [
        ("prose", "Take x², so that"),
        ("other", "m = (a + b_i)/2"),
        ("prose", "holds."),
    ]


def test_an_old_page_that_is_laid_out_with_tables_and_breaks_is_prose():
    lines = "".join(f"<p><font>Day {day} was<br>calm" for day in range(300))
    book = read(f"<table><tr><td><b>The log</b><br><br>{TEXT}<br>{TEXT}{lines}<td>Ads</table>")
    assert blocks(book.pages[0])[:4] == [
        *(("heading", "The log"), ("prose", TEXT), ("prose", TEXT), ("prose", "Day 0 was calm"))
    ]
    assert "Day 299 was calm" in book.pages[-1].text


def test_a_merged_cell_keeps_the_others_under_their_headings():
    table = "<caption>Ports</caption><tr><td colspan=2>Place<td>m<tr><td>Brest<td>FR<td>7"
    assert blocks_of(f"<table>{table}</table>") == [
        ("caption", "Ports"),
        ("other", "Place |  | m\nBrest | FR | 7"),
    ]


def test_a_list_of_links_is_not_prose_and_a_boxs_label_is_no_section():
    book = read(
        '<h1>Sea</h1><ul><li><a href="#a">Spring tides</a><li><a href="#b">Neap tides</a></ul>'
        f'<div class="note"><h3>Note</h3><p>{TEXT}</p></div>'
    )
    assert blocks(book.pages[0])[1] == ("other", "Spring tides\nNeap tides")
    assert outline(book) == [(1, "Sea", 1)]


def test_a_title_loses_the_name_of_its_site():
    assert read(f"<h1>Tides</h1>{TEXT}", "<title>Tides | Sea Weekly</title>").title == "Tides"
    assert read(f"<h1>Tides</h1>{TEXT}", "<title>Tides of war</title>").title == "Tides of war"


def test_lines_of_chinese_join_with_no_space():
    assert blocks_of("<p>潮汐是\n  海水的涨落。</p>") == [("prose", "潮汐是海水的涨落。")]


@pytest.mark.parametrize(
    ("words", "saved_as", "declaration"),
    [
        ("Прилив", "koi8-r", '<meta charset="KOI8-R">'),
        ("潮汐镕", "gbk", '<meta http-equiv="Content-Type" content="text/html; charset=gb2312">'),
        ("潮汐", "iso2022_jp", "<meta charset=iso-2022-jp>"),
        ("“Marée”", "cp1252", "<meta charset=iso-8859-1>"),
        ("Marée", "cp1252", ""),
        ("Marée", "cp1252", "<meta charset=utf-8>"),
        ("Marée", "utf-8", "<meta charset=windows-1252>"),
        ("Marée", "utf-16", "<meta charset=windows-1252>"),
        ("Marée", "cp1252", "<!-- <meta charset=koi8-r> -->"),
        ("1+2-3", "ascii", "<meta charset=utf-7>"),
        ("Tide", "ascii", "<meta charset=rot13>"),
    ],
)
def test_a_page_reads_the_same_however_it_was_saved(words, saved_as, declaration):
    book = parse(web_page(f"<p>{words}</p>", declaration).encode(saved_as), "page.html")
    assert (book.pages[0].text, book.warnings) == (words, [])


def test_a_page_that_only_a_script_fills_says_so():
    with pytest.raises(InvalidError, match="If a script fills it in"):
        read('<div id="app"></div><noscript>Enable scripts.</noscript><script>go()</script>')


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "<table><tr><th>Land<th>Port<th>m<tr><td rowspan=2>France<td>Brest<td rowspan=3>7"
            "<tr><td>Calais<tr><td>Wales<td>Barry</table>",
            ["Land | Port | m\nFrance | Brest | 7\n | Calais\nWales | Barry"],
        ),
        (
            "<p>2<sup>n</sup>, 10<sup>-1.5</sup> and Na<sup>+</sup> on the 2<sup>nd</sup>",
            ["2^n, 10^(-1.5) and Na⁺ on the 2nd"],
        ),
        ("<h2><button>Why?</button></h2><h2>How<button>Copy</button></h2>", ["Why?", "How"]),
        ("<li><input type=checkbox checked>Map<li><input type=checkbox>Oar", ["☒ Map", "☐ Oar"]),
        ("<p>She said <q>ebb</q>.", ["She said “ebb”."]),
        ("<ol reversed><li>Silver<li>Gold</ol>", ["2. Silver", "1. Gold"]),
        ('<p><a class="sdfootnotesym" href="#anc">1</a>5 ports', ["5 ports"]),
    ],
)
def test_numbers_and_words_keep_the_sense_that_a_browser_gives_them(body, expected):
    assert [text for _, text in blocks_of(body)] == expected


def test_a_section_that_is_only_named_like_a_sites_box_is_kept():
    work = "Newton was the first to explain them, and Laplace did it better."
    body = (
        f"<p>{TEXT}<p>{TEXT}<section class=related-work>{work}</section>"
        f"<div class=related-posts><a href=/waves>Waves</a> {work}</div><p class=share>Share this"
    )
    assert [text for _, text in blocks_of(body)] == [TEXT, TEXT, work]
