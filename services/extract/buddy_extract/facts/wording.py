"""A clause reworded: plainly for the rules, and with its dates for a reader."""

import re
from collections.abc import Sequence

from buddy_shared.text.periods import Mention, in_words

_LONG_FORMS = [
    (re.compile(short, re.IGNORECASE), long)
    for short, long in (
        (r"\bi'?m\b", "I am"),
        (r"\bive\b", "I have"),
        (r"\bi\b", "I"),
        (r"'ve\b", " have"),
        (r"'re\b", " are"),
        (r"'ll\b", " will"),
        (r"'d\b", " would"),
        (r"\bcan(?:'t|not)\b", "can not"),
        (r"\bwon't\b", "will not"),
        (r"n't\b", " not"),
        (r"(?:(?<=name)'s|'s(?= (?:now|an?|been)\b| [$£€]))", " is"),
        (r"\bgonna\b", "going to"),
        (r"\bwanna\b", "want to"),
        (r"(?<=^I )have got(?= an? | \d| two| three)", "have"),
    )
]
_ADVERBS = re.compile(
    r"(?:^(?:Now|Then|Lately|Recently|Currently)|\b(?:just|really|actually|also|finally|recently"
    r"|currently|still|(?:right |for )?now|already|definitely|totally|absolutely|even|lately|truly"
    r"|officially|honestly|basically|personally|particularly|especially|super|pretty|quite|very"
    r"|then|a (?:little )?bit(?! of)|so(?! far| that| much| many)|these days|at the moment))\b,? ?"
)
_BEFORE_A_TIME = re.compile(
    r"(?:\b(?:back|just|about|around|earlier|on|in|at|of|as|over) )+$", re.I
)
_TRAILING = re.compile(r"(?:,? (?:by the way|btw|though|actually|lol|haha|you know))?[ .!,;]*$")
_HAS_YEAR = re.compile(r"\d{4}")


def plain(words: str, times: Sequence[Mention] = ()) -> str:
    """With no contractions, no adverbs of emphasis and none of `times`, but with its capitals."""
    for time in reversed(times):
        words = _BEFORE_A_TIME.sub("", words[: time.start]) + words[time.end :]
    words = _ADVERBS.sub("", " ".join(words.replace("’", "'").split()))
    for short, long in _LONG_FORMS:
        words = short.sub(long, words)
    return _TRAILING.sub("", words, count=1).replace(" ,", ",")


def standing_alone(words: str, times: Sequence[Mention]) -> str:
    for time in reversed(times):
        if not _HAS_YEAR.search(words, time.start, time.end):
            words = f"{words[: time.end]} ({in_words(time.period)}){words[time.end :]}"
    words = _TRAILING.sub("", " ".join(words.split()), count=1)
    return words[:1].upper() + words[1:] + ("" if words.endswith(('."', ".”")) else ".")
