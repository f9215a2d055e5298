import pytest

from buddy_ingest.parsing.paging import PAGE_CHARACTERS
from buddy_shared.errors import InvalidError
from tests.support.parsed import blocks, emphasis, outline, parse


def read(text):
    return parse(text, "sea_notes.md")


def test_markup_leaves_the_text_and_stays_as_emphasis():
    page = read("A **spring\ntide** is *not* [seasonal](x.html) &amp; `h(t)` <b>peaks</b>.").pages[
        0
    ]
    assert page.text == "A spring tide is not seasonal & h(t) peaks."
    assert emphasis(page) == [
        ("bold", "spring tide"),
        ("italic", "not"),
        ("code", "h(t)"),
        ("bold", "peaks"),
    ]


def test_each_kind_of_block_is_kept():
    source = (
        "# Tides\n\n> Quoted.\n\n- [x] One\n  - Two\n\n```py\n# not a heading\n  x = 1\n```\n\n"
        "| Port | Range |\n|--|--|\n| Dover | 6 |\n\n$$h = a$$\n\n![A harbour](a.png)\n\n"
        "<!-- hidden -->"
    )
    assert blocks(read(source).pages[0]) == [
        ("heading", "Tides"),
        ("prose", "Quoted."),
        ("item", "One"),
        ("item", "Two"),
        ("code", "# not a heading\n  x = 1"),
        ("other", "Port | Range\nDover | 6"),
        ("other", "h = a"),
        ("caption", "A harbour"),
    ]


def test_a_numbered_list_keeps_its_numbers_as_they_are_rendered():
    source = (
        "3. Wait for **slack water**\n\n   It is brief.\n"
        "3. Row\n   1) Pull\n   - Rest\n3. ```\n   x\n   ```"
    )
    page = read(source).pages[0]
    assert blocks(page) == [
        ("item", "3. Wait for slack water"),
        ("item", "It is brief."),
        ("item", "4. Row"),
        ("item", "1. Pull"),
        ("item", "Rest"),
        ("item", "5."),
        ("code", "x"),
    ]
    assert emphasis(page) == [("bold", "slack water")]


def test_text_that_only_looks_like_html_is_kept():
    text = "A List<String> may end with <|endoftext|> if a < b."
    assert read(text).pages[0].text == text


def test_sections_are_pages_and_a_bare_heading_joins_the_next():
    book = read("# The sea\n\n## Tides\n\nThey turn.\n\n## Waves\n\nThey break.\n")
    assert [(page.label, page.text) for page in book.pages] == [
        ("1", "The sea\n\nTides\n\nThey turn."),
        ("2", "Waves\n\nThey break."),
    ]
    assert outline(book) == [(1, "The sea", 1), (2, "Tides", 1), (2, "Waves", 2)]
    assert book.sections[1].offset == len("The sea\n\n")


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ('---\ntitle: "Tides: a guide"\ntags:\n  - sea\n---\n# One\n\nText.', "Tides: a guide"),
        ("+++\ntitle = 'Tides'\n+++\nText.", "Tides"),
        ("# The sea\n\n## Tides\n\nText.", "The sea"),
        ("# Tides\n\nText.\n\n# Waves\n\nText.", "sea notes"),
    ],
)
def test_the_title_comes_from_front_matter_a_sole_top_heading_or_the_name(source, title):
    book = read(source)
    assert book.title == title
    assert "title" not in book.pages[0].text


def test_text_between_two_rules_is_not_front_matter():
    assert "Keep these words" in read("---\n\nKeep these words.\n\n---\n\nAnd these.").pages[0].text


def test_a_long_section_is_split_at_paragraph_ends():
    paragraphs = [f"Paragraph {n}. " + "The tide turns. " * 25 + "End." for n in range(20)]
    pages = read("\n\n".join(paragraphs)).pages
    assert [text for page in pages for _, text in blocks(page)] == paragraphs
    assert all(0.7 < len(page.text) / PAGE_CHARACTERS < 1.3 for page in pages)


def test_an_endless_paragraph_is_split_between_sentences_with_its_emphasis():
    pages = read("The **tide** turns again. " * 500).pages
    assert len(pages) > 2
    assert all(page.text.endswith("again.") for page in pages)
    assert [span for page in pages for span in emphasis(page)] == [("bold", "tide")] * 500


def test_wrapped_chinese_joins_with_no_space():
    assert read("潮汐是海水的\n**周期性**涨落。").pages[0].text == "潮汐是海水的周期性涨落。"


def test_what_is_nested_too_deeply_is_refused_and_never_dropped():
    def nested(levels):
        return "".join(f"{'  ' * n}- level {n + 1}\n" for n in range(levels))

    assert parse(nested(49), "a.md").pages[-1].text.endswith("level 49")
    for text in (nested(50), ">" * 200 + " Deep.", "*a **b " * 2000 + "c** d* " * 2000):
        with pytest.raises(InvalidError, match="nested more than 49 levels"):
            parse(text, "a.md")


def test_a_letter_that_only_folds_to_a_tags_name_is_text():
    assert read("A <İ>tide</İ>.").pages[0].text == "A <İ>tide</İ>."
