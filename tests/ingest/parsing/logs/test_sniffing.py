import subprocess
import sys

import pytest

from buddy_ingest.parsing.logs.sniffing import is_log, log_format
from buddy_shared.errors import InvalidError


@pytest.mark.parametrize(
    ("filename", "head", "expected"),
    [
        ("export.txt", b"\xef\xbb\xbfBEGIN:VCALENDAR\r\n", "calendar"),
        ("export.csv", "BEGIN:VCALENDAR\r\n".encode("utf-16"), "calendar"),
        ("Inbox", b"From - Mon Jan 01 12:00:00 2024\nFrom: a@example.com\n", "mail"),
        ("diary.txt", b'{"id": 1, "ts": "2024-01-01", "text": "Hi"}', "json"),
        ("download", b'[{"title": "Hi", "mapping": {', "json"),
        ("march.txt", b"Date\tPayee\tAmount\n2024-03-01\tShop\t-5.00\n", "bank"),
        ("MARCH.CSV", b"anything", "bank"),
        ("export.zip", b"PK\x03\x04chat.html", "archive"),
    ],
)
def test_the_content_tells_the_format_before_the_name(filename, head, expected):
    assert log_format(filename, head) == expected


@pytest.mark.parametrize(
    ("filename", "head"),
    [
        ("notes.md", b"| Date | Payee | Amount |\n|---|---|---|\n| 2024-03-01 | Shop | 5 |\n"),
        ("notes.md", b"# CSV\n\nDate,Payee,Amount\n2024-03-01,Shop,5\n"),
        ("letter.txt", b"From here on, in 2024\nNote: things change.\n"),
        ("essay.docx", b"PK\x03\x04[Content_Types].xml"),
        ("statement.csv", b"%PDF-1.7\n"),
    ],
)
def test_a_document_is_not_a_log(filename, head):
    assert not is_log(filename, head)


def test_sniffing_loads_no_parser():
    code = "import sys, buddy_ingest.parsing.logs.sniffing; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"icalendar", "dateutil"} & set(loaded)


@pytest.mark.parametrize("extension", ["jsonl", "json", "ics", "mbox", "csv", "zip", "txt"])
@pytest.mark.parametrize("content", [b"", b" \n", b"Just words.\n", bytes(range(256)) * 4])
def test_a_file_with_nothing_to_read_is_refused(read, extension, content):
    with pytest.raises(InvalidError):
        read(f"file.{extension}", content)
