"""Acronyms that the book spells out: "cumulative distribution function (CDF)"."""

import re

from buddy_extract.concepts.lexicon import FUNCTION_WORDS
from buddy_extract.concepts.prose import Sentence, Word
from buddy_shared.text.terms import term_key

_ACRONYM = re.compile(r"[A-Z]{2,6}s?")
# What may stand between the two forms, in either order.
_BRIDGE = re.compile(
    r"[”\"]?(?: ?\((?:or )?|,? or |, |,? (?:which )?(?:stands|is short) for "
    r"|,? abbreviated (?:as )?)[“\"]?"
)
MAX_BRIDGE_WORDS = 4


def find_acronyms(sentences: list[Sentence]) -> dict[str, str]:
    """Map each acronym, as it is written in the singular, to the key of its first spelling out."""
    found: dict[str, str] = {}
    for sentence in sentences:
        for index, word in enumerate(sentence.words):
            short = word.text.removesuffix("s")
            is_new = short.isupper() and short not in found and _ACRONYM.fullmatch(word.text)
            if is_new and (long := _spelt_out(sentence, index, short.lower())):
                found[short] = term_key(long)
    return found


def _spelt_out(sentence: Sentence, index: int, letters: str) -> str | None:
    """Find the long form just before or just after the acronym at `index`."""
    words, text, short = sentence.words, sentence.text, sentence.words[index]
    reach = 2 * len(letters)
    for gap in range(MAX_BRIDGE_WORDS + 1):
        last, first = index - gap - 1, index + gap + 1
        if last >= 0 and _BRIDGE.fullmatch(text, words[last].end, short.start):
            backwards = words[max(0, last - reach) : last + 1][::-1]
            count = _words_spelling(letters[::-1], backwards)
            if not count and text[short.start - 1] == "(":
                count = _words_holding(letters, backwards)
            if not count and text[short.start - 1] == "(" and len(letters) > 2:
                # In "Long Short-Term Memory networks (LSTM)" the last noun has no letter.
                count, last = _words_spelling(letters[::-1], backwards[1:]), last - 1
            if count:
                return text[words[last - count + 1].start : words[last].end]
        bridged = first < len(words) and _BRIDGE.fullmatch(text, short.end, words[first].start)
        if bridged and (count := _words_spelling(letters, words[first : first + reach])):
            return text[words[first].start : words[first + count - 1].end]
    return None


def _words_holding(letters: str, backwards: list[Word]) -> int:
    """Count the last words that hold `letters` in order, as "adenosine triphosphate" holds ATP."""
    pattern = re.compile(".*".join(letters))
    for count, word in enumerate(backwards[: len(letters)], 1):
        if not word.is_word or word.key in FUNCTION_WORDS:
            break
        if pattern.match(" ".join(each.key for each in reversed(backwards[:count]))):
            return count if len(letters) > 2 else 0
    return 0


def _words_spelling(letters: str, words: list[Word]) -> int:
    """Count the words whose initials are `letters`, passing over little words; 0 if none are."""
    matched = 0
    for count, word in enumerate(words, 1):
        if word.key.startswith(letters[matched]):
            matched += 1
        elif not matched or word.key not in FUNCTION_WORDS:
            return 0
        if matched == len(letters):
            return count
    return 0
