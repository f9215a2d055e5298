"""Tell a life log from a document by its first 4 KB and its name, without loading any parser."""

import re
from pathlib import PurePosixPath
from typing import Literal

from buddy_ingest.parsing.decoding import preview
from buddy_ingest.parsing.logs.bank.table import opens_as_statement

Format = Literal["json", "calendar", "mail", "bank", "archive"]

_BY_EXTENSION: dict[str, Format] = {
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "json"),
    **dict.fromkeys([".ics", ".ical"], "calendar"),
    **dict.fromkeys([".csv", ".tsv"], "bank"),
    **dict.fromkeys([".mbox", ".eml"], "mail"),
    ".zip": "archive",
}
_OPENINGS: dict[Format, re.Pattern[str]] = {
    "calendar": re.compile(r"(?i)BEGIN:VCALENDAR"),
    "mail": re.compile(r"From \S+ [^\r\n]*\d\d:\d\d[^\r\n]*[\r\n]+[\w-]+:"),
    "json": re.compile(r'(?si)(?:\[\s*)?\{\s*(?=")(?:.*?[,{]\s*)??"(?:ts|mapping)"\s*:'),
}


def is_log(filename: str, head: bytes) -> bool:
    return log_format(filename, head) is not None


def log_format(filename: str, head: bytes) -> Format | None:
    """What the file holds counts for more than its name."""
    named = _BY_EXTENSION.get(PurePosixPath(filename.strip()).suffix.lower())
    if head.startswith(b"%PDF-"):
        return None
    if head.startswith(b"PK\x03\x04"):
        # Office documents and e-books are ZIP archives too.
        return "archive" if named == "archive" or b"conversations.json" in head else None
    text = preview(head).lstrip()
    if shown := next((kind for kind, opening in _OPENINGS.items() if opening.match(text)), None):
        return shown
    return "bank" if opens_as_statement(text) else named
