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
    "Buddy reads PDF (.pdf), EPUB (.epub), Word (.docx), web pages (.html), Markdown (.md), "
    "plain text (.txt) and captions (.srt, .vtt, .sbv, .json), and imports life logs (.jsonl), "
    "calendars (.ics), mail (.mbox, .eml), bank statements (.csv) and ChatGPT exports."
)

_BY_EXTENSION: dict[str, Kind] = {
    ".pdf": "pdf",
    ".epub": "epub",
    **dict.fromkeys([".docx", ".docm", ".dotx"], "docx"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **dict.fromkeys([".md", ".markdown", ".mdown", ".mkd"], "markdown"),
    **dict.fromkeys([".txt", ".text"], "text"),
    **dict.fromkeys([".srt", ".vtt", ".sbv"], "transcript"),
}
_CONVERTIBLE = {
    **dict.fromkeys([".doc", ".odt", ".rtf", ".pages"], "DOCX or PDF"),
    **dict.fromkeys([".mobi", ".azw", ".azw3", ".fb2"], "EPUB"),
    **dict.fromkeys([".mht", ".mhtml", ".webarchive"], "HTML or PDF"),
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
    "an XML file": re.compile(r"<\?xml "),
    "a JSON file": re.compile(r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:'),
}
_WEB_PAGE = re.compile(
    r"(?is)(?:\s|<\?xml [^>]*>|<!--.*?-->)*+(?:<!doctype html|<(?:html|head|body)[\s>])"
)
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WORD_PART = re.compile(rb"(?s)PK\x03\x04.{26}word/")
_MARKDOWN = re.compile(r"^(?:#{1,6} \S.*\r?\n\r?\n|```)", re.MULTILINE)


def detect(filename: str, head: bytes) -> DocumentKind:
    """Choose a reader from the file's first 4 KB. What it holds counts for more than its name."""
    if not head:
        raise InvalidError("The file is empty.")
    extension = PurePosixPath(filename.strip()).suffix.lower()
    named = _BY_EXTENSION.get(extension)
    if named == "pdf" or _is_pdf(head):
        return "pdf"
    if packaged := _packaged(head, named):
        return packaged
    # A bank's or a mail program's "export" may be a web page, and is then no document to read.
    if _is_web_page(head, named) and (named or not is_log(filename, head)):
        return "html"
    if opens_as_captions(preview(head), extension):
        return "transcript"
    if is_log(filename, head):
        return "log"
    _refuse_others(head, extension, named)
    if named:
        return named
    return "markdown" if _MARKDOWN.search(preview(head)) else "text"


def _refuse_others(head: bytes, extension: str, named: Kind | None) -> None:
    if extension in _CONVERTIBLE:
        raise UnsupportedError(
            f"Files of type {extension} are not supported. Convert it to {_CONVERTIBLE[extension]}."
        )
    if extension in _RECORDINGS:
        raise UnsupportedError(
            "Buddy reads a lecture's captions, and does not transcribe. "
            "Add them with the recording: `buddy add CAPTIONS --media RECORDING`."
        )
    if not named and _EXTENSION.fullmatch(extension):
        raise UnsupportedError(f"Files of type {extension} are not supported. {SUPPORTED}")
    if other := _other_format(head):
        raise UnsupportedError(f"This file is {other}, which is not supported. {SUPPORTED}")
    if named in ("epub", "docx"):
        called = "an EPUB" if named == "epub" else "a Word document"
        raise UnsupportedError(f"This file is not {called}, despite its name. Download it again.")
    if not named and looks_binary(head):
        raise UnsupportedError(f"This file holds binary data, not text. {SUPPORTED}")


def _is_pdf(head: bytes) -> bool:
    # An archive that stores a PDF uncompressed has that header early on too.
    is_other = head.startswith(tuple(_SIGNATURES)) or head[257:262] == b"ustar"
    return not is_other and bool(_PDF.match(head))


def _packaged(head: bytes, named: Kind | None) -> Kind | None:
    if named == "docx" and head.startswith(_OLD_OFFICE):
        raise UnsupportedError(
            "This Word document has a password, or is in the old .doc format. "
            "Save it as .docx without a password, and add that."
        )
    if not head.startswith(_ZIP):
        return None
    if b"mimetypeapplication/epub+zip" in head[:100]:
        return "epub"
    if _WORD_PART.search(head):
        return "docx"
    return named if named in ("epub", "docx") else None


def _is_web_page(head: bytes, named: Kind | None) -> bool:
    """Markdown may open with a tag. A download that failed often leaves a page to sign in on."""
    text = preview(head)
    if named == "html":
        return not head.startswith(tuple(_SIGNATURES))
    if not _WEB_PAGE.match(text) or named == "markdown":
        return False
    if named in ("epub", "docx", "transcript"):
        raise UnsupportedError(
            "This file holds a web page, despite its name. Download it again, "
            "or name it .html if the page is what you want."
        )
    return True


def _other_format(head: bytes) -> str | None:
    for signature, name in _SIGNATURES.items():
        if head.startswith(signature):
            return name
    text = preview(head).lstrip()
    return next((name for name, opening in _STRUCTURED.items() if opening.match(text)), None)
