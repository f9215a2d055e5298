"""Decode a web page by the encoding that it declares."""

import codecs
import re

from buddy_ingest.parsing.decoding import Decoded, decode

_REACH = 16_384
_COMMENT = re.compile(rb"(?s)<!--.*?(?:-->|\Z)")
_DECLARED = re.compile(
    rb"""(?i)<(?:meta\b[^<>]{0,300}?charset|\?xml\b[^<>]{0,100}?encoding)\s*=\s*["']?\s*([\w:-]+)"""
)
# Pages name a standard, and are written in its vendor's larger set. Browsers read them so too.
_SUPERSETS = {
    "ascii": "cp1252", "iso8859-1": "cp1252", "iso8859-9": "cp1254", "tis-620": "cp874",
    "gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "shift_jis": "cp932", "euc_kr": "cp949",
}  # fmt: skip
# Python's other codecs are not for text, or cannot be true of a page that is readable as ASCII.
_FOR_PAGES = re.compile(r"cp(?:8\d\d|9\d\d|125\d)|iso8859-|iso2022|koi8|mac-|euc_|gb|big5|shift_")


def decode_page(data: bytes) -> Decoded:
    """A page that was saved again often keeps its old declaration, so its bytes come first."""
    encoding = _declared(data)
    if encoding is None or _is_unicode(data):
        return decode(data)
    try:
        return decode(data.decode(encoding).encode())
    except UnicodeError:
        return decode(data)


def _is_unicode(data: bytes) -> bool:
    if data.startswith(codecs.BOM_UTF8):
        return True
    try:
        return not data.decode().isascii()
    except UnicodeError:
        return False


def _declared(data: bytes) -> str | None:
    found = _DECLARED.search(_COMMENT.sub(b"", data[:_REACH]))
    try:
        name = codecs.lookup(found[1].decode().lower().removeprefix("x-")).name if found else ""
    except LookupError:
        return None
    name = _SUPERSETS.get(name, name)
    return name if _FOR_PAGES.match(name) else None
