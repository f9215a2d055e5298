"""Which characters may reach a page, and how lines of each script are joined."""

import re
import unicodedata

_UNSPACED = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
UNSPACED = re.compile(f"[{_UNSPACED}]")
# Justifying a line of Chinese stretches its gaps, which a PDF reader then takes for spaces.
STRAY_SPACE = re.compile(f"(?<=[{_UNSPACED}]) (?=[{_UNSPACED}])")
SENTENCE_END = re.compile(r"[.!?:。！？：…][\"'”’)\]）」]*$")
SUPERSCRIPTS = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")

_NOT_TEXT = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u2060\ud800-\udfff\ufeff\ufffe\uffff]"
)
_CLINGS = re.compile(f"[{_UNSPACED}“”]")
_TIGHT = frozenset("–—，。、；：！？（）")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_WORD_OR_IDEOGRAPH = re.compile(f"[{_UNSPACED}]|[^\\W\\d_{_UNSPACED}]{{2,}}")
# Chinese words average two characters.
_IDEOGRAPH_WEIGHT = 0.5


def clean(text: str) -> str:
    """Expand ligatures, compose accents, and drop controls and lone surrogates."""
    if text.isascii() and text.isprintable():
        return text
    paired = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    expanded = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), paired)
    return unicodedata.normalize("NFC", _NOT_TEXT.sub("", expanded))


def one_line(text: str) -> str:
    """Clean a title and close up its white space."""
    return " ".join(filter(None, map(clean, text.split())))


def line_joint(before: str, after: str) -> str:
    """Give what stands for a line break in a paragraph: a space, unless the script has none."""
    left, right = before[-1:], after[:1]
    if _CLINGS.match(left) and _CLINGS.match(right) and UNSPACED.search(left + right):
        return ""
    is_spaced_dash = before.endswith((" —", " –")) or after.startswith(("— ", "– "))
    is_tight = left in _TIGHT or right in _TIGHT
    return "" if is_tight and not is_spaced_dash else " "


def is_in_capitals(text: str) -> bool:
    capitals = sum(map(str.isupper, text))
    return text.isupper() and capitals >= 4 and capitals > 0.8 * sum(map(str.isalpha, text))


def word_count(text: str) -> float:
    """Count words of two letters or more, in a way that is fair to unspaced scripts."""
    found = _WORD_OR_IDEOGRAPH.findall(text)
    if text.isascii():
        return len(found)
    return sum(1 if len(word) > 1 else _IDEOGRAPH_WEIGHT for word in found)
