"""Whether what is left on a card hints too plainly at the term that was taken out."""

import re
import unicodedata
from itertools import takewhile

from buddy_shared.text.chinese import has_han
from buddy_shared.text.keywords import FUNCTION_WORDS, stem
from buddy_shared.text.language import HAN
from buddy_shared.text.terms import words

# Stems that share this many letters are of one root. A short stem needs one fewer.
SHARED_LETTERS = 5
SHORT_STEM = 6
# "max" and "arg" are the start of what they stand for.
MIN_ABBREVIATION = 3

_PREFIXES = frozenset({"inter", "inte", "trans", "tran", "under", "super", "comp", "cons", "cont"})
_AFFIXES = frozenset({"de", "re", "un", "sub", "non", "pre"})
_HAN_PAIR = re.compile(f"(?=([{HAN}]{{2}}))")
_AFTER_THE_HEAD = re.compile(r" (?:of|from|in|to|for|on|by|at) .*")
# What a sign is read as, where its name in Unicode does not say.
_READ_AS = {
    "⊥": "perpendicular orthogonal", "≅": "congruent", "∼": "similar", "≡": "congruent equivalent",
    "∑": "sum", "π": "pi", "°": "degree", "∈": "element member",
}  # fmt: skip


def head_of(key: str) -> str:
    """Give the word of a name that says what kind of thing it is, or "" if it has only one."""
    parts = _AFTER_THE_HEAD.sub("", key).split()
    return parts[-1] if " " in key and not has_han(key) else ""


def telling_words(key: str) -> list[str]:
    """Give the words that set a name apart from others of its kind: "syntax" in "syntax error"."""
    parts = [word for word in key.casefold().split() if len(word) > 1 and not has_han(word)]
    content = [word for word in parts if word not in FUNCTION_WORDS]
    return [word for word in content if word != head_of(key)] or content


def betrays(text: str, key: str) -> bool:
    """Tell whether a text has a word of the same root as a name, or a sign that is read as it."""
    if any(pair in text for pair in _HAN_PAIR.findall(key.replace(" ", ""))):
        return True
    signs = " ".join(map(_read_as, set(text)))
    shown = {word for word in words(f"{text} {signs}") if word not in FUNCTION_WORDS}
    return any(same_root(word, other) for word in telling_words(key) for other in shown)


def same_root(word: str, other: str) -> bool:
    short, long = sorted((stem(word), stem(other)), key=len)
    if short == long or (len(other) >= MIN_ABBREVIATION and word.startswith(other)):
        return True
    shared = shared_start(short, long)
    if shared not in _PREFIXES and len(shared) >= SHARED_LETTERS - (len(short) <= SHORT_STEM):
        return True
    return (len(short) >= SHARED_LETTERS - 1 and short in long) or (
        len(short) >= MIN_ABBREVIATION and long.endswith(short) and long[: -len(short)] in _AFFIXES
    )


def shared_start(word: str, other: str) -> str:
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(word, other, strict=False))
    return "".join(letter for letter, _ in pairs)


def _read_as(sign: str) -> str:
    if sign in _READ_AS or sign.isascii():
        return _READ_AS.get(sign, "")
    return unicodedata.name(sign, "") if unicodedata.category(sign) in ("Sm", "So") else ""
