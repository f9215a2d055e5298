"""Turn the bytes of a text file into text, however it was saved."""

import codecs
import re
from typing import NamedTuple

from buddy_ingest.parsing.characters import clean
from buddy_shared.errors import InvalidError

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# The legacy encodings still met with, likeliest first. Rarer ones only win by mistake.
_LEGACY = [
    "cp1252", "gb18030", "cp932", "big5", "cp949", "euc_jp", "cp1251", "cp1250", "koi8_r",
    "cp1253", "cp1254", "cp1255", "cp1256", "mac_roman",
]  # fmt: skip
_SAMPLE = 65536
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
# Random bytes are a tenth controls, and text has next to none.
_MOST_CONTROLS = 0.03
_LINE_END = re.compile("\r\r?\n|[\r\x0b\x85\u2028]")
_PARAGRAPH_END = re.compile("[\x0c\u2029]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_PREFACE = re.compile(r"(?:\s*+(?:```|//|#)[^\r\n]*+)*+\s*")
_FOREIGN = re.compile(r"[^\x00-\x7f]")
# What another encoding looks like when read as Western: symbols inside words, or accents in a row.
_NOT_WESTERN = re.compile(
    r"[^\x00-\x7f\xa0]{4}|[a-zA-Z][¡¢£¤¥¦§¨©ª«¬¯±³¶¸¹º»¼½¾¿×÷ƒ†‡ˆ‰˜™›‹‚„][a-z]|[a-z][À-ÞŠŽŒŸ]|\ufffd"
)
_MOST_MISFITS = 0.03
# Czech or Turkish, read as Western, has letters that no one Western language has together.
_ALPHABETS = ["àâæçèêëîïôœùûüÿ", "äöüß", "áíñóúü", "áàâãçêíóôõú", "àèìòù", "åäöæø", "áðíóúýþæö"]
_WESTERN_LETTER = re.compile("[ß-öø-ÿœšž]")


class Decoded(NamedTuple):
    text: str
    warnings: list[str]


def preview(head: bytes) -> str:
    """Decode the start of a file well enough to see its shape."""
    return head.decode(_unicode_form(head) or "utf-8", "replace")


def looks_binary(data: bytes) -> bool:
    text = preview(data[:_SAMPLE]).rstrip("\0") or preview(data[:_SAMPLE])
    return len(_CONTROL.findall(text)) > max(_MOST_CONTROLS * len(text), 1)


def decode(data: bytes) -> Decoded:
    """Give clean text whose lines end in "\\n", and a warning for whatever had to be guessed."""
    text, warnings = characters(data)
    if not (text := tidy(text)).strip():
        raise InvalidError("This file holds only white space, so there is nothing to read.")
    return Decoded(text, warnings)


def tidy(text: str) -> str:
    """Remove the traces of the program and the system that wrote a text."""
    if text.isascii() and text.isprintable():
        return text
    text = _TERMINAL_COLOUR.sub("", text)
    return clean(_PARAGRAPH_END.sub("\n\n", _LINE_END.sub("\n", text))).replace("\xa0", " ")


def json_start(text: str) -> int:
    """JSON that is copied from a chat or a manual brings its fence, and perhaps a comment."""
    return preface.end() if (preface := _PREFACE.match(text)) else 0


def _unicode_form(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by the zero half of each space and line end.
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if max(even, odd) > max(4 * min(even, odd), min(len(data), _SAMPLE) / 20, 2):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def characters(data: bytes) -> Decoded:
    """Give the text exactly as it was written."""
    if looks_binary(data):
        raise InvalidError("This file holds binary data, not text. Is its extension right?")
    form = _unicode_form(data)
    try:
        return Decoded(data.decode(form or "utf-8"), [])
    except UnicodeDecodeError:
        text = data.decode(form or "utf-8", "replace")
    lost = text.count("\ufffd")
    # Legacy text is hardly ever valid UTF-8 by chance, so this is Unicode with a few bad bytes.
    if form or len(_FOREIGN.findall(text)) > 3 * lost:
        return Decoded(text, [f"Unreadable characters are shown as \ufffd ({lost} in all)."])
    return _legacy(data)


def _legacy(data: bytes) -> Decoded:
    # Statistics mistake one Latin alphabet for another, so plausible Western text is taken as is.
    western = data.decode("cp1252", "replace")
    if len(_NOT_WESTERN.findall(western)) <= _MOST_MISFITS * len(_FOREIGN.findall(western)):
        letters = set(_WESTERN_LETTER.findall(western.lower())) - {"é"}
        fits = any(letters.issubset(alphabet) for alphabet in _ALPHABETS)
        return Decoded(western, [] if fits else [_doubt("cp1252")])

    from charset_normalizer import from_bytes

    matches = list(from_bytes(data, cp_isolation=_LEGACY, preemptive_behaviour=False))
    if not matches:
        raise InvalidError("This file is not text in any common encoding. Save it as UTF-8.")
    return Decoded(str(matches[0]), [_doubt(matches[0].encoding)])


def _doubt(encoding: str) -> str:
    return (
        f"The file does not state its encoding, and was read as {encoding}. "
        "If its letters look wrong, save it as UTF-8 and add it again."
    )
