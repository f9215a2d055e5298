"""Prepares Chinese, Japanese and Korean for a keyword index that splits text at its spaces.

A passage is indexed by each character and each pair of neighbours. So a word is found wherever it
stands, whatever a dictionary would make of its sentence, and the index depends on no dictionary.
"""

import re
import unicodedata
from itertools import groupby, pairwise

from buddy_shared.text.chinese import FUNCTION_WORDS, mended
from buddy_shared.text.language import HAN, HANGUL, KANA

_RUN = re.compile(f"[{HAN}{KANA}{HANGUL}]+")
_NOT_CHINESE = re.compile(f"[{KANA}{HANGUL}]")
_CONSONANTS = str.maketrans("0123456789abcdef", "bfghjkmnpqrtvwxz")


def is_in_grams(text: str) -> bool:
    """Tell whether most of a text's terms are grams, of which it has several times as many."""
    return 2 * sum(map(len, _RUN.findall(text))) > len(text.split())


def for_index(text: str) -> str:
    """Text in other scripts comes back as it is."""
    return _RUN.sub(lambda run: _spelt([*run[0], *_pairs(run[0])]), _composed(text))


def for_query(text: str) -> str:
    text = _composed(text)
    is_chinese = not _NOT_CHINESE.search(text)

    def grams(run: re.Match[str]) -> str:
        pieces = _telling(run[0]) if is_chinese else [run[0]]
        return _spelt([gram for piece in pieces for gram in _pairs(piece) or [piece]])

    asked = _RUN.sub(grams, text)
    # A word that is searched for by itself is wanted, however common it is.
    return asked if any(map(str.isalnum, asked)) else for_index(text)


def _telling(run: str) -> list[str]:
    """Give the stretches between function words."""
    stretches = groupby(mended(run), key=FUNCTION_WORDS.__contains__)
    return ["".join(words) for is_function, words in stretches if not is_function]


def _composed(text: str) -> str:
    """Half-width kana, full-width Latin and decomposed Hangul become their usual selves."""
    usual = unicodedata.normalize("NFKC", text)
    return usual if _RUN.search(usual) else text


def _pairs(run: str) -> list[str]:
    return [a + b for a, b in pairwise(run)]


def _spelt(grams: list[str]) -> str:
    """Write each one's bytes as consonants, which no tokenizer splits, drops or stems."""
    spelt = (gram.encode("utf-16-be").hex().translate(_CONSONANTS) for gram in grams)
    return f" {' '.join(spelt)} "
