import zipfile

import pytest

from buddy_ingest.parsing import limits
from buddy_ingest.parsing.pdf.pictures import draw
from buddy_ingest.parsing.readers import read
from buddy_shared.errors import InvalidError, TooLargeError
from tests.support import oversized
from tests.support.documents import docx_parts, epub_parts, paragraph, web_page, zipped
from tests.support.parsed import parse

OVERSIZED = {
    "swollen.epub": (lambda: oversized.claiming(oversized.swollen_epub(b" ", 1), 10**9), "200 MB"),
    "swollen.docx": (lambda: oversized.claiming(oversized.swollen_docx(b" ", 1), 10**9), "200 MB"),
    "tags.docx": (lambda: oversized.swollen_docx(b"<a/>", 21), "5,000,000 tags"),
    "deep.html": (lambda: oversized.deep_page(100_000), "2,048 levels"),
    "deep.docx": (lambda: oversized.deep_docx(100_000), "256 levels"),
    "formula.html": (lambda: web_page("<math>" + "<mrow>" * 999), "256 levels"),
    "headings.html": (lambda: "<h1>A</h1>b" * 200_000, "20,000 pages"),
    "long.pdf": (lambda: oversized.long_pdf(limits.MAX_PAGES + 1), "20,000 pages"),
}


@pytest.mark.parametrize("name", OVERSIZED)
def test_a_file_past_a_limit_is_refused_with_the_limit(name):
    make, limit = OVERSIZED[name]
    with pytest.raises(TooLargeError, match=limit):
        parse(make(), name)


def test_sections_count_towards_the_limit_on_pages(monkeypatch):
    monkeypatch.setattr("buddy_ingest.parsing.paging.MAX_PAGES", 3)
    assert len(parse("<h1>A</h1>b" * 3, "a.html").pages) == 3
    with pytest.raises(TooLargeError, match="pages"):
        parse("<h1>A</h1>b" * 4, "a.html")


def test_too_much_text_is_refused_unread(tmp_path):
    with (tmp_path / "upload").open("wb") as file:
        file.truncate(limits.MAX_TEXT_BYTES + 1)
    with pytest.raises(TooLargeError, match="200 MB of text"):
        read(tmp_path / "upload", "a.txt", "text")


def test_nesting_just_within_the_limits_is_read():
    assert parse(oversized.deep_page(2000), "a.html").pages[0].text == "Deep."
    boxes = "<w:tbl><w:tr><w:tc>" * 80 + paragraph("Deep.") + "</w:tc></w:tr></w:tbl>" * 80
    assert parse(zipped(docx_parts(boxes)), "a.docx").pages[0].text == "Deep."


def test_a_part_that_is_larger_than_it_says_is_not_unpacked():
    with pytest.raises(InvalidError, match="damaged"):
        parse(oversized.claiming(oversized.swollen_docx(b" ", 5), 100), "a.docx")


def test_a_method_that_unpacks_without_bound_is_refused():
    with pytest.raises(InvalidError, match="compressed in an unusual way"):
        parse(zipped(docx_parts(paragraph("Words.")), zipfile.ZIP_BZIP2), "a.docx")


def test_a_vast_page_is_drawn_smaller_and_a_vast_picture_not_at_all(tmp_path):
    (path := tmp_path / "upload").write_bytes(oversized.picture_pdf(side=200_000))
    assert max(map(int, draw(path, 1, 0).split(b"\n", 3)[2].split())) <= 5001
    path.write_bytes(oversized.picture_pdf(picture_side=60_000))
    with pytest.raises(TooLargeError, match="250 million pixels"):
        draw(path, 1, 0)


@pytest.mark.parametrize("kind", ["docx", "epub", "html"])
def test_no_entity_is_expanded_and_no_other_file_is_read(tmp_path, kind):
    (secret := tmp_path / "secret.txt").write_text("marker")
    doctype = f'<!DOCTYPE html [<!ENTITY a SYSTEM "{secret.as_uri()}"><!ENTITY b "marker">]>'
    words = "Tides &a; &b; rise."
    parts = docx_parts(paragraph(words)) if kind == "docx" else epub_parts({"1.xhtml": words})
    if kind == "epub":
        parts["OPS/book.opf"] = parts["OPS/book.opf"].replace("The Sea", words)
    for name in parts.keys() & {"word/document.xml", "OPS/book.opf"}:
        parts[name] = doctype + parts[name]
    book = parse(f"{doctype}<p>{words}" if kind == "html" else zipped(parts), f"a.{kind}")
    assert book.pages[0].text.startswith("Tides")
    assert "marker" not in book.model_dump_json()
