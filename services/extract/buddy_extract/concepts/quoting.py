"""Whether a sentence makes sense to a reader who is shown it away from its page."""

import re

from buddy_extract.concepts.lexicon import EMPTY_NOUNS, STOP_WORDS
from buddy_extract.concepts.phrases import Use
from buddy_extract.concepts.prose import Sentence

# A definition says at least this many things besides the term, and fits on a card.
MIN_CONTENT_WORDS = 2
MIN_PLAIN_WORDS = 8
MAX_LENGTH = 450

_SAY_NOTHING = STOP_WORDS | EMPTY_NOUNS
# Of text in lower case, which is searched much faster than with `re.I`.
_AHEAD = re.compile(
    r"\b(?:later (?:chapter|section|on|in)|(?:next|following) (?:chapter|section)"
    r"|(?:will|ll) (?:see|discuss|cover|learn|meet|get|study|return|come back)"
    r"|(?:in|of|see) (?:chapters?|sections?) \d)"
)
_POINTS_BACK = re.compile(
    r"^\W*(?:it|they|that|both|here)\b|\b(?:this(?! (?:context|book|chapter))|these|those|above"
    r"|like that|such(?! as)|call (?:it|them))\b",
    re.I,
)
_CITES_EARLIER = re.compile(r"\bthe (?:previous|preceding) (?:formula|equation|example|definition)")
_FINISHED = re.compile(r"[.!][”\"’)]*$")


def looks_ahead(sentence: Sentence) -> bool:
    """Tell whether a sentence sends the reader to another place in the book."""
    return _AHEAD.search(sentence.text.lower()) is not None


def stands_alone(use: Use) -> bool:
    """Tell whether a sentence is finished, and reaches its term without pointing back."""
    sentence = use.sentence
    finished = sentence.completed != sentence.text or _FINISHED.search(sentence.text) is not None
    return finished and not points_back(use)


def is_informative(use: Use) -> bool:
    """Tell "A line that touches it once is called a tangent" from "This is called a tangent"."""
    sentence, words = use.sentence, use.sentence.words
    text = sentence.completed
    headless = text[0].islower() and use.first > 0 and words[0].key in STOP_WORDS
    cut_short = text == sentence.text and text[-1].isalpha() and words[-1].key in STOP_WORDS
    if headless or cut_short or len(text) > MAX_LENGTH:
        return False
    others = [*words[: use.first], *words[use.last :]]
    said = sum(word.key not in _SAY_NOTHING for word in others) + (text != sentence.text)
    if points_back(use):
        return said >= 2 * MIN_CONTENT_WORDS
    # An author who sets a term in bold may explain it in the plainest words.
    return said + (use.mark == "bold" and len(others) >= MIN_PLAIN_WORDS) >= MIN_CONTENT_WORDS


def points_back(use: Use) -> bool:
    text = use.sentence.text
    return bool(_POINTS_BACK.search(text, 0, use.start) or _CITES_EARLIER.search(text))
