"""A clause reworded: plainly for the rules, and with its dates for a reader."""

import re
from collections.abc import Sequence

from buddy_shared.text.periods import Mention, in_words

_LONG_FORMS = {
    "im": "I am", "ive": "I have", "i": "I", "'m": " am", "'ve": " have", "'re": " are",
    "'ll": " will", "'d": " would", "'s": " is", "n't": " not", "can't": "can not",
    "cannot": "can not", "won't": "will not", "gonna": "going to", "wanna": "want to",
}  # fmt: skip
_SHORT = re.compile(
    r"\b(?:[Ii]m|[Ii]ve|i|can't|cannot|won't|gonna|wanna)\b|n't\b|'(?:m|ve|re|ll|d)\b"
    r"|'s(?:(?<=name's)|(?= (?:an?|been)\b| [$£€]))"
)
_HAVE_GOT = re.compile(r"^I have got(?= an? | \d| two| three)")
_ADVERBS = re.compile(
    r"(?:^(?:Now|Then|Lately|Recently|Currently)|\b(?:just|really|actually|also|finally|recently"
    r"|currently|still|(?:right |for )?now|already|definitely|totally|absolutely|even|lately|truly"
    r"|officially|honestly|basically|personally|particularly|especially|super|pretty|quite|very"
    r"|then|a (?:little )?bit(?! of)|so(?! far| that| much| many)|these days|at the moment))\b,? ?"
)
_BEFORE_A_TIME = re.compile(
    r"(?:\b(?:back|just|about|around|earlier|on|in|at|of|as|over) )+$", re.I
)
_ASIDES = (" by the way", " btw", " though", " actually", " lol", " haha", " you know")
_STOPS = " .!,;"
_HAS_YEAR = re.compile(r"\d{4}")


_WITH_A_FRIEND = re.compile(r"^([Mm]y(?: \w+){1,2}|[A-Z][a-z]+) and I (.*)")
_WAS_AND_IS = re.compile(
    r"^(my [\w ]{1,40}?) (?:was|used to be) [^,;]{1,30}?,? (?:but|and) it(?:'s| is) ", re.I
)


def plain(words: str, times: Sequence[Mention] = ()) -> str:
    """With no contractions, no adverbs of emphasis and none of `times`, but with its capitals."""
    for time in reversed(times):
        words = _BEFORE_A_TIME.sub("", words[: time.start]) + words[time.end :]
    words = _ADVERBS.sub("", " ".join(words.replace("’", "'").split()))
    words = _HAVE_GOT.sub("I have", _SHORT.sub(lambda short: _LONG_FORMS[short[0].lower()], words))
    words = _WITH_A_FRIEND.sub(r"we \2 with \1", words.rstrip(_STOPS))
    words = _WAS_AND_IS.sub(r"\1 is ", words)
    return _trimmed(words).replace(" ,", ",")


def standing_alone(words: str, times: Sequence[Mention]) -> str:
    for time in reversed(times):
        if not _HAS_YEAR.search(words, time.start, time.end):
            words = f"{words[: time.end]} ({in_words(time.period)}){words[time.end :]}"
    words = _trimmed(" ".join(words.split()))
    return words[:1].upper() + words[1:] + ("" if words.endswith(('."', ".”")) else ".")


def _trimmed(words: str) -> str:
    words = words.rstrip(_STOPS)
    aside = next((each for each in _ASIDES if words.endswith(each)), "")
    return words.removesuffix(aside).rstrip(_STOPS)
