"""The phrases of spoken English that could be terms."""

from collections.abc import Iterator

from buddy_extract.concepts.cues import Cue
from buddy_extract.concepts.lexicon import (
    DETERMINERS,
    EMPTY_ADJECTIVES,
    EMPTY_NOUNS,
    FURNITURE,
    NAMED_RESULTS,
    ORDINALS,
    PREPOSITIONS,
    STOP_WORDS,
    keys,
)
from buddy_extract.concepts.phrases import MAX_WORDS, Use
from buddy_extract.concepts.prose import Sentence, Word, split_words
from buddy_extract.concepts.quotable import Quotable
from buddy_extract.keyterms import speech_sentences
from buddy_extract.keyterms.english_rates import EnglishRates
from buddy_shared.contracts.concepts import Quote

# The rate of a word that the list of frequencies lacks.
RAREST = 2e-7
# Any English word may be a verb, and a phrase seldom is.
WORD_NOUN_SHARE = 0.25
PHRASE_NOUN_SHARE = 0.1

# What fills the talk of any teacher.
_CHATTER = keys("""
    alright anybody awesome blah bunch cool couple crazy everybody fancy fine folks gotta great guy
    handy helpful hello hey kind kinda neat nice pretty right somebody sort sorta stuff super thank
    thing ton wanna weird yeah applause laughter music inaudible
""")
_OF_THE_CLASS = keys("""
    bit board class course demo homework hour minute moment screen semester slide video
""")
# Adjectives that pick out one thing among others, and are no part of its name.
_PICKING_OUT = (
    EMPTY_ADJECTIVES
    | ORDINALS
    | keys("""
    exact extra full latest popular quick separate similar underlying useless
""")
)
_NO_PART = STOP_WORDS | _CHATTER
_EMPTY = EMPTY_NOUNS | FURNITURE | _OF_THE_CLASS
_NO_HEAD = (FURNITURE - NAMED_RESULTS) | _PICKING_OUT
_BEFORE_A_NOUN = (DETERMINERS | PREPOSITIONS | {"my", "two", "called"}) - {"to", "as", "like"}


class Speech:
    def __init__(self) -> None:
        self._english = EnglishRates()

    def split(self, text: str) -> list[Word]:
        return split_words(text)

    def phrases(self, sentence: Sentence) -> Iterator[Use]:
        # A lecture's headings are Buddy's own guesses, and say nothing new.
        words = [] if sentence.is_heading else sentence.words
        for first, word in enumerate(words):
            if word.joint == "-" or word.key in _PICKING_OUT:
                continue
            for last in range(first + 1, min(first + MAX_WORDS, len(words)) + 1):
                final = words[last - 1]
                if not self._is_content(final) or (last - first > 1 and not final.joint):
                    break
                # A word that comes again starts a sentence whose stop was not heard.
                if any(each.key == final.key for each in words[first : last - 1]):
                    break
                if last == len(words) or words[last].joint != "-":
                    yield self._use(sentence, first, last)
                # Only a name's last word is a plural: "the encoder takes words" is none.
                if _is_inflected(final):
                    break

    def is_noun(self, use: Use) -> bool:
        before = use.before.key if use.before else ""
        is_led = before in _BEFORE_A_NOUN or before in _PICKING_OUT
        return use.is_whole and (
            is_led or (use.after is not None and use.after.key in ("is", "are"))
        )

    def noun_share(self, use: Use) -> float:
        return WORD_NOUN_SHARE if len(use.words) == 1 else PHRASE_NOUN_SHARE

    def is_empty(self, use: Use) -> bool:
        spoken = [word.key for word in use.words]
        last = spoken[-1]
        if last.endswith(("ed", "ble", "ful", "ous")) and not self._english.has_plural(last):
            return True
        return _EMPTY.issuperset(spoken) or last in _NO_HEAD

    def usual_rate(self, word: Word) -> float:
        return max(RAREST, self._english.of(word))

    def cue(self, use: Use) -> Cue | None:
        return speech_sentences.cue_of(use)

    def definition(self, use: Use, cue: Cue, sentences: list[Sentence]) -> Quote | None:
        return speech_sentences.quote_definition(use, cue, sentences)

    def quotable(self, sentences: list[Sentence]) -> Quotable:
        return speech_sentences.SpokenQuotable(sentences)

    def _is_content(self, word: Word | None) -> bool:
        if word is None or not word.is_word or len(word.key) < 2 or word.key in _NO_PART:
            return False
        # "Assembly" has a plural, and "quickly" has none.
        return not word.key.endswith("ly") or self._english.has_plural(word.key)

    def _use(self, sentence: Sentence, first: int, last: int) -> Use:
        """With few commas to go by, a phrase is taken to end at any plural."""
        use = Use(sentence, first, last, mark=None, is_miscut=False)
        before = use.before.key if use.before else ""
        is_plural = _is_inflected(use.words[-1])
        opens = not self._is_content(use.before) or before in _NO_HEAD
        closes = is_plural or not self._is_content(use.after)
        # In "how an engine works", the -s is a verb's.
        is_clause = is_plural and before in ("a", "an", "each", "every", "this")
        use.runs_on, use.is_whole = not closes, opens and closes and not is_clause
        return use


def _is_inflected(word: Word) -> bool:
    return word.text.endswith("s") and not word.key.endswith("s")
