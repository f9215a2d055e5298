import subprocess
import sys

import pytest

from buddy_ingest.parsing.formats import detect
from buddy_shared.errors import InvalidError, UnsupportedError
from tests.support.documents import make_docx, make_epub

PDF = b"%PDF-1.7\n1 0 obj\n"


@pytest.mark.parametrize(
    ("filename", "head", "kind"),
    [
        ("book.PDF", PDF, "pdf"),
        ("download", PDF, "pdf"),
        ("book.txt", PDF, "pdf"),
        ("book.docx", b"junk first\n" + PDF, "pdf"),
        ("book.pdf", b"Not found", "pdf"),
        ("notes.MD", b"Words.", "markdown"),
        ("notes.md", b"A PDF starts with %PDF-1.7 and a comment.", "markdown"),
        ("README", b"Words.", "text"),
        ("page.HTM", b"<p>Words.", "html"),
        ("page.php", b"<!-- saved -->\n<!DOCTYPE html>", "html"),
        ("page.txt", '<?xml version="1.0"?><html>'.encode("utf-16"), "html"),
        ("notes.md", b"<html> opens a page.", "markdown"),
        ("book.zip", make_epub({}), "epub"),
        ("download", make_docx(""), "docx"),
        ("book.epub", b"PK\x03\x04", "epub"),
        ("bank.CSV", b"Date,Amount", "log"),
        ("export", b"BEGIN:VCALENDAR\r\n", "log"),
        ("talk.txt", b"\r\n1\r\n00:00:01,000 --> 00:00:02,000\r\nHello", "transcript"),
        ("talk.en", "WEBVTT\n\n".encode("utf-16"), "transcript"),
        ("talk", b"0:00:01.000,0:00:02.000\nHello", "transcript"),
        ("talk.SRT", b"Words.", "transcript"),
        ("timetable.txt", b"9:00 -> 10:00\nLatin", "text"),
        ("README", b"# Title\n\nWords.", "markdown"),
        ("notes v1.2", "Words.".encode("utf-16"), "text"),
    ],
)
def test_content_counts_for_more_than_the_name(filename, head, kind):
    assert detect(filename, head) == kind


@pytest.mark.parametrize("extension", ["xlsx", "pptx", "djvu"])
def test_other_formats_are_refused_by_name_with_what_is_supported(extension):
    with pytest.raises(UnsupportedError, match=rf"\.{extension} .*PDF.*Markdown.*plain text"):
        detect(f"file.{extension.upper()}", b"Readable words.")


@pytest.mark.parametrize(
    ("filename", "head", "cause"),
    [
        ("essay.txt", b"PK\x03\x04" + PDF, "ZIP archive"),
        ("talk.mp4", b"\0\0\0 ftypisom", "--media"),
        ("book.epub", b"<!doctype html>Sign in", "holds a web page"),
        ("paper.docx", b"Words.", "not a Word document"),
        ("book.mobi", b"BOOKMOBI", "Convert it to EPUB"),
        ("page.html", b"\x1f\x8b\x08", "gzip"),
        ("export", b'[{"id": 1}]', "JSON"),
        ("blob", bytes(range(256)), "binary"),
    ],
)
def test_other_formats_are_refused_by_content(filename, head, cause):
    with pytest.raises(UnsupportedError, match=cause):
        detect(filename, head)


def test_an_empty_file_is_called_empty():
    with pytest.raises(InvalidError, match="empty"):
        detect("book.pdf", b"")


def test_the_service_loads_no_parser_in_its_own_process():
    script = "import sys, buddy_ingest.parsing.formats, buddy_ingest.parsing.sandbox as s; "
    script += "print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"pypdfium2", "lxml", "charset_normalizer", "buddy_ingest.parsing.markdown"} & set(
        loaded
    )
