"""The phrases of Chinese text that could be terms, the English among them included."""

import re
from collections.abc import Iterator
from functools import lru_cache

from buddy_extract.concepts import lexicon as english
from buddy_extract.concepts.cues import Cue
from buddy_extract.concepts.phrases import MAX_WORDS, Mark, Use
from buddy_extract.concepts.prose import SIGNED_NAME, Sentence, Word
from buddy_extract.concepts.quotable import Quotable
from buddy_extract.keyterms import chinese_sentences
from buddy_extract.keyterms.chinese_lexicon import (
    AFTER_A_NOUN,
    BEFORE_A_NOUN,
    CLOSED_CLASSES,
    EMPTY_NOUNS,
    STOP_WORDS,
)
from buddy_extract.keyterms.english_rates import EnglishRates
from buddy_shared.contracts.concepts import Quote
from buddy_shared.text.chinese import FUNCTION_WORDS, has_han, segmented, usual_rate, word_class
from buddy_shared.text.language import HAN
from buddy_shared.text.terms import term_key

MAX_CHARACTERS = 10
# English in a Chinese text is mostly there for want of a Chinese word, so most counts as rare.
ENGLISH_RATE = 3e-6
NOUN_SHARE = 0.25
VERBAL_NOUN_SHARE = 0.4

# A path, an address or an option is one token, so that none of its pieces passes for a word.
_TOKEN = re.compile(rf"[{HAN}]+|{SIGNED_NAME}|[-./~$@]*[^\W{HAN}]+(?:[-./:@=*]+[^\W{HAN}]+)*/?")
_ENGLISH_WORD = re.compile(rf"{SIGNED_NAME}|[A-Za-z]{{2,}}\d{{0,3}}(?:-[A-Za-z]+)*")
_COUNT = re.compile(
    r"[第这那每某哪几两].*|[一二三四五六七八九十百千万多]+[个种些次行条位台类段节章]?"
)
_QUOTED = re.compile(r"[“「『][”」』]")
_PLACEHOLDERS = frozenset({"foo", "bar", "baz", "xxx", "table"})
_NOUNS = ("n", "l", "j", "vn", "an", "eng", "new")


class Chinese:
    def __init__(self) -> None:
        self._english = EnglishRates()

    def split(self, text: str) -> list[Word]:
        words = []
        for token in _TOKEN.finditer(text):
            start = token.start()
            for piece in segmented(token[0]):
                end = start + len(piece)
                word = Word(piece, _key(piece), start, end, "", _class_of(piece) is not None)
                # Subtitles and plain text set a command in backticks.
                if text[start - 1 : start] == text[end : end + 1] == "`":
                    word.style, word.is_word = "code", bool(_ENGLISH_WORD.fullmatch(piece))
                words.append(word)
                start = end
        return words

    def phrases(self, sentence: Sentence) -> Iterator[Use]:
        words = sentence.words
        if not (has_han(sentence.text) or sentence.is_heading):
            return
        tied = [index > 0 and _are_tied(sentence, index) for index in range(len(words))] + [False]
        for first in range(len(words)):
            for last in range(first + 1, min(first + MAX_WORDS, len(words)) + 1):
                if not words[last - 1].is_word or (last - first > 1 and not tied[last - 1]):
                    break
                if _has_shape(words[first:last]):
                    use = Use(sentence, first, last, _mark(sentence, first, last), is_miscut=False)
                    opens = not tied[first] or _parts(words[first - 1], words[first])
                    closes = not tied[last] or _parts(words[last], words[last - 1])
                    use.is_whole = bool(use.mark) or (opens and closes)
                    yield use

    def is_noun(self, use: Use) -> bool:
        before, after = chinese_sentences.around(use)
        return use.is_whole and (before.endswith(BEFORE_A_NOUN) or after.startswith(AFTER_A_NOUN))

    def noun_share(self, use: Use) -> float:
        """Only their use tells "配置文件", a kind of file, from "删除文件", which deletes one."""
        classes = [_class_of(word.text) for word in use.words]
        if "v" in (classes[0], classes[-1]) and len(classes) > 1:
            return VERBAL_NOUN_SHARE
        return 0 if set(classes) <= {"n", "eng", None} else NOUN_SHARE

    def is_empty(self, use: Use) -> bool:
        if len(use.words) > 1:
            return use.words[-1].text in EMPTY_NOUNS
        if not has_han(use.text):
            return use.key in english.NO_SUBJECT - english.STOP_WORDS or use.key in _PLACEHOLDERS
        return _class_of(use.text) not in _NOUNS or len(use.text) == 1 or use.text in EMPTY_NOUNS

    def usual_rate(self, word: Word) -> float:
        if has_han(word.text):
            return usual_rate(word.text)
        # The name of a command is no everyday word, however it is spelt.
        return ENGLISH_RATE if word.style == "code" else max(ENGLISH_RATE, self._english.of(word))

    def cue(self, use: Use) -> Cue | None:
        return chinese_sentences.cue_of(use)

    def definition(self, use: Use, cue: Cue, sentences: list[Sentence]) -> Quote | None:
        return chinese_sentences.quote_definition(use, cue, sentences)

    def quotable(self, sentences: list[Sentence]) -> Quotable:
        return chinese_sentences.ChineseQuotable(sentences)


_key = lru_cache(maxsize=65536)(term_key)


@lru_cache(maxsize=65536)
def _class_of(word: str) -> str | None:
    """Give "n" for a noun, "v" for a verb and so on, or None for what no term holds."""
    if not has_han(word):
        return (
            "eng"
            if _ENGLISH_WORD.fullmatch(word) and _key(word) not in english.STOP_WORDS
            else None
        )
    found = word_class(word)
    if word in STOP_WORDS or _COUNT.fullmatch(word) or (found or "n")[0] in CLOSED_CLASSES:
        return None
    # The dictionary reads the "中将" of "文件中将" as a general, and has "个字符" as a word.
    if FUNCTION_WORDS.issuperset(word) or (word[0] == "个" and word[2:] and word_class(word[1:])):
        return None
    if found is None:
        # The segmenter's guess at a new word often takes in a particle.
        return None if word[0] in STOP_WORDS or word[-1] in STOP_WORDS else "new"
    return "n" if found[0] == "n" else found


def _are_tied(sentence: Sentence, index: int) -> bool:
    """Tell whether a word and the one before may be in one term. Spaces go around English."""
    before, word = sentence.words[index - 1 : index + 1]
    gap = sentence.text[before.end : word.start]
    is_spaced = gap == " " and not (has_han(before.text) and has_han(word.text))
    is_alike = (before.style == "code") == (word.style == "code")
    return before.is_word and word.is_word and is_alike and (not gap or is_spaced)


def _parts(outer: Word, inner: Word) -> bool:
    """Tell whether a phrase can end between two words: at a verb, or a change of script."""
    if has_han(outer.text) != has_han(inner.text):
        return len(inner.text) > 1
    return _class_of(outer.text) == "v" and len(outer.text) > 1 and len(inner.text) > 1


def _has_shape(words: list[Word]) -> bool:
    texts = [word.text for word in words]
    if sum(len(text) for text in texts if has_han(text)) > MAX_CHARACTERS:
        return False
    # A verb such as "接到" leads on to its object.
    if texts[-1].endswith("到") and _class_of(texts[-1]) == "v":
        return False
    # English qualifies a Chinese noun, as in "IP 地址". After Chinese, it is an object or a name.
    scripts = [has_han(text) for text in texts]
    return scripts == sorted(scripts) and _class_of(texts[-1]) not in ("f", "t", "s")


def _mark(sentence: Sentence, first: int, last: int) -> Mark | None:
    words, text = sentence.words, sentence.text
    styles = {word.style for word in words[first:last]}
    neighbours = words[max(0, first - 1) : first] + words[last : last + 1]
    if styles == {"bold"} and all(word.style != "bold" for word in neighbours):
        return "bold"
    start, end = words[first].start, words[last - 1].end
    is_quoted = _QUOTED.fullmatch(text[start - 1 : start] + text[end : end + 1])
    # English in quotes is something to type.
    return "quoted" if is_quoted and has_han(text[start:end]) else None
