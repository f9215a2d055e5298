"""Splits text of any script into words, so that two ways to write a word come out alike."""

import re
import unicodedata

_POSSESSIVE = re.compile(r"['’][sS]\b")
# Marks that writers of one word use or leave out: accents, Hebrew and Arabic vowel points,
# the arrows of mathematics, and variation selectors. In other scripts a mark is a letter.
_OPTIONAL_MARK = re.compile(r"[\u0300-\u036f\u0591-\u05c7\u064b-\u0652\u20d0-\u20ff\ufe00-\ufe0f]")
_ZERO_WIDTH_SPACE = "\u200b"

_SIGN_NAMES = {
    "+": "plus", "−": "minus", "#": "sharp", "♯": "sharp", "♭": "flat", "♮": "natural",
    "*": "star", "∗": "star",
}  # fmt: skip
_ANY_SIGN = re.compile(f"[{''.join(_SIGN_NAMES)}]")
# A sign that ends a name, and is no operator, footnote mark or emphasis.
_NAMING_SIGN = re.compile(
    r"""
    [♯♭♮]
    | (?<=\w) (?: \+\+ | [+−] (?![\w(]) )            # C++, Na+
    | (?<=\b[A-Za-z]) \# (?![^\W\d])                 # C#
    | (?<=\b[A-Za-z]) (?<![*∗].) [*∗] (?![\w(*∗])    # A*
    """,
    re.VERBOSE,
)


class _Letters(dict[int, str]):
    """A table for `str.translate` that fills as it is used. `re` has no class for marks."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if category[0] == "M":
            kept = "" if _OPTIONAL_MARK.match(character) else character
        elif category == "Cf" and character != _ZERO_WIDTH_SPACE:
            kept = ""  # Soft hyphens and joiners stand inside words.
        else:
            kept = character if character.isalnum() else " "
        self[code] = kept
        return kept


_LETTERS = _Letters()


def spelt_words(text: str) -> list[str]:
    """Give the words in their own case, without accents or possessives, and signs by name."""
    text = _POSSESSIVE.sub("", unicodedata.normalize("NFKD", text))
    if _ANY_SIGN.search(text):
        text = _NAMING_SIGN.sub(_named, text)
    return unicodedata.normalize("NFC", text.translate(_LETTERS)).split()


def _named(signs: re.Match[str]) -> str:
    return f" {' '.join(_SIGN_NAMES[sign] for sign in signs[0])} "
