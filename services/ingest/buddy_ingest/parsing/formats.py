"""Tell what kind of file an upload is, from its first bytes and its name."""

import re
from pathlib import PurePosixPath

from buddy_ingest.parsing.decoding import looks_binary, preview
from buddy_ingest.parsing.logs.sniffing import is_log
from buddy_ingest.parsing.transcript.timings import opens_as_captions
from buddy_shared.contracts.books import Kind
from buddy_shared.contracts.ingest import DocumentKind
from buddy_shared.errors import InvalidError, UnsupportedError

SUPPORTED = (
    "Buddy reads PDF (.pdf), Markdown (.md), plain text (.txt) and captions (.srt, .vtt, .sbv), "
    "and imports life logs (.jsonl), calendars (.ics), mail (.mbox), bank statements (.csv) and "
    "ChatGPT exports."
)

_BY_EXTENSION: dict[str, Kind] = {
    ".pdf": "pdf",
    **dict.fromkeys([".md", ".markdown", ".mdown", ".mkd"], "markdown"),
    **dict.fromkeys([".txt", ".text"], "text"),
    **dict.fromkeys([".srt", ".vtt", ".sbv"], "transcript"),
}
_RECORDINGS = frozenset({".mp4", ".m4v", ".m4a", ".mov", ".mkv", ".webm", ".mp3", ".ogg", ".wav"})
# A number or a phrase after a dot is part of the name: "notes v1.2", "Dr. No".
_EXTENSION = re.compile(r"\.\d?[a-z][a-z\d]{0,8}")
# Some servers put a few bytes before the header. Text that quotes one has no objects after it.
_PDF = re.compile(rb"\s*%PDF-\d|.{1,1024}?%PDF-\d\.\d\s.{0,200}?\d+ \d+ obj", re.DOTALL)
_SIGNATURES = {
    b"PK\x03\x04": "a ZIP archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"\x1f\x8b": "a gzip archive",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF89a": "a GIF image",
    b"{\\rtf": "an RTF document",
    b"%!PS": "a PostScript document",
}
# Text with a structure of its own, which would make nonsense as prose.
_STRUCTURED = {
    "a web page": re.compile(r"(?i)<!doctype html|<html[\s>]"),
    "an XML file": re.compile(r"<\?xml "),
    "a JSON file": re.compile(r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:'),
}
_MARKDOWN = re.compile(r"^(?:#{1,6} \S.*\r?\n\r?\n|```)", re.MULTILINE)


def detect(filename: str, head: bytes) -> DocumentKind:
    """Choose a reader from the file's first 4 KB. What it holds counts for more than its name."""
    if not head:
        raise InvalidError("The file is empty.")
    extension = PurePosixPath(filename.strip()).suffix.lower()
    named = _BY_EXTENSION.get(extension)
    if named == "pdf" or _is_pdf(head):
        return "pdf"
    if opens_as_captions(preview(head)):
        return "transcript"
    if is_log(filename, head):
        return "log"
    if extension in _RECORDINGS:
        raise UnsupportedError(
            "Buddy reads a lecture's captions, and does not transcribe. "
            "Add them with the recording: `buddy add CAPTIONS --media RECORDING`."
        )
    if not named and _EXTENSION.fullmatch(extension):
        raise UnsupportedError(f"Files of type {extension} are not supported. {SUPPORTED}")
    if other := _other_format(head):
        raise UnsupportedError(f"This file is {other}, which is not supported. {SUPPORTED}")
    if named:
        return named
    if looks_binary(head):
        raise UnsupportedError(f"This file holds binary data, not text. {SUPPORTED}")
    return "markdown" if _MARKDOWN.search(preview(head)) else "text"


def _is_pdf(head: bytes) -> bool:
    # An archive that stores a PDF uncompressed has that header early on too.
    is_other = head.startswith(tuple(_SIGNATURES)) or head[257:262] == b"ustar"
    return not is_other and bool(_PDF.match(head))


def _other_format(head: bytes) -> str | None:
    for signature, name in _SIGNATURES.items():
        if head.startswith(signature):
            return name
    text = preview(head).lstrip()
    return next((name for name, opening in _STRUCTURED.items() if opening.match(text)), None)
