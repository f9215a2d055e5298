"""Which of Buddy's languages a text is in."""

import re
from typing import Literal

Language = Literal["en", "zh"]

HAN = r"\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
KANA = r"\u3005\u3041-\u3096\u30a1-\u30fa\u30fc"
HANGUL = r"\uac00-\ud7a3"
_HAN = re.compile(f"[{HAN}]")
_LATIN_WORD = re.compile("[A-Za-z]+")


def han_count(text: str) -> int:
    return 0 if text.isascii() else len(_HAN.findall(text))


def language_of(text: str) -> Language:
    """Technical Chinese is full of English names, so a character counts as much as a word."""
    characters = han_count(text)
    return "zh" if characters and characters > len(_LATIN_WORD.findall(text)) else "en"
