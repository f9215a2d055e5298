"""Repair the characters that typesetters, TeX above all, leave in a PDF."""

import re
import unicodedata

from buddy_ingest.parsing.characters import clean
from buddy_ingest.parsing.pdf.fonts import Font

# Where a font has no map to Unicode, PDFium passes on the glyph's place in TeX's encoding.
_BITMAP_TEXT = str.maketrans(
    {
        "\x0b": "ff", "\x0c": "fi", "\x0e": "ffi", "\x0f": "ffl", "\x10": "“", "\x11": "”",
        "\x15": "–", "\x16": "—", "\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi",
        "\x1f": "ffl", "\x88": "•",
    }
)  # fmt: skip
_BY_FAMILY = {
    "CMSY": str.maketrans(
        {"0": "′", "4": "△", "6": "\u0338", "7": "", "h": "⟨", "i": "⟩", "k": "∥"}
    ),
    "CMMI": str.maketrans({"`": "ℓ"}),
    "MSAM": str.maketrans({"6": "⩽", ">": "⩾", "]": "∡"}),
}
# Word draws its bullets from symbol fonts, at private code points.
_COMMON = str.maketrans(
    {"\uf0b7": "•", "\uf0a7": "•", "\uf0d8": "•", "\xa0": " ", "\t": " ", "\u2010": "-"}
)
_ACCENTS = {
    "`": "\u0300", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "¯": "\u0304", "˘": "\u0306",
    "˙": "\u0307", "¨": "\u0308", "˚": "\u030a", "˝": "\u030b", "ˇ": "\u030c", "¸": "\u0327",
    "\u0338": "\u0338",
}  # fmt: skip
LOOSE_ACCENT = re.compile("[`´ˆ˜¯˘˙¨˚˝ˇ¸]")
# What has no single character, such as the mean of x, and the stroke that negates a relation.
# An accent that closes up to a lone letter, and to nothing after it, was drawn after that letter.
DETACHED_ACCENT = re.compile(
    r"(?<!\w)(?P<before>[^\W\d_])(?P<late>[ˆ˜¯˙])(?![^\W\d_])"
    r"|(?P<early>[ˆ˜¯˙\u0338]) ?(?P<after>[^\W\d_]|[=≡∈∼])"
)


def repair(text: str, font: Font) -> str:
    if table := _BY_FAMILY.get(font.name[:4]):
        text = text.translate(table)
    if text.isascii() and text.isprintable():
        return text
    if not font.name:
        text = text.translate(_BITMAP_TEXT)
    return clean(text.translate(_COMMON))


def compose(accent: str, letter: str) -> str:
    return unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])
