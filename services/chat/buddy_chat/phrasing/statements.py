"""Whether a message tells Buddy something, from the surest sign of that to the faintest."""

import re

from buddy_chat.phrasing.requests import is_a_request
from buddy_shared.text.patterns import AMOUNT, PAST
from buddy_shared.text.sentences import sentence_spans

_FIRST_PERSON = re.compile(r"\b(?:i|my|we|our)\b|^remember\b|我", re.IGNORECASE)
_TO_BE_KEPT = re.compile(r"\W*(?:please[ ,]+)?(?:remember|note)(?: that\b|:| (?:my|i|to)\b)", re.I)
_STATES = re.compile(
    r"\w (?:is|are|was|were|has|had|will) \w+ \w|\b(?:my|our) (?:\w+ ){1,3}(?:is|are|was|has) \S",
    re.IGNORECASE,
)
# A diary leaves out "I": "Fixed the radio." The full stop tells it from "nested for loops".
_OPENS_WITH_A_DEED = re.compile(
    rf"(?:^|[.!] )(?:just |finally |also )?(?!(?:read|set|put|cut|run)\b){PAST}", re.IGNORECASE
)
_NEWS = re.compile(
    rf"""(?-x:{AMOUNT}) | \b(?:today|yesterday|last\ night|just\ back)\b | (?:^|[.!]\ )(?:
        (?:my|our)\ \S+\ \S+\ \S | (?:(?!(?:i|me|my|you|we)\ )\w+\ ){{1,3}}(?:has|{PAST})
      | (?:the|an?|another|s?he|they|it|some\w+|no\w*)\b.*\b(?:{PAST}|(?:my|our|me|ll)\b) )""",
    re.IGNORECASE | re.VERBOSE,
)
_A_WHOLE_SENTENCE = re.compile(r"\S+ \S+ \S.*[.!]\W*", re.DOTALL)
_BEFORE_A_TAG = re.compile(r"((?:I|We) .+), [^,]+\?", re.DOTALL)
_LOOKS_UP = re.compile(r"\W*(?:my|our) \w+\W*", re.IGNORECASE)
_WITH_A_SUBJECT = re.compile(r"(?:^|[,;:.!] )\W*(?:\w+ ){0,3}(?:i|we)[ '’]\w|我", re.IGNORECASE)
_ASKS_INDIRECTLY = re.compile(
    r"""\bi(?:['’]d|\ would)?\ (?:like|love|want|need)\ (?:to\ (?:see|know|hear|compare|understand)
        |(?:\w+\ ){0,2}(?:advice|help|ideas|tips|suggestions?|overview|summary|plan|forecast))\b
      | \b(?:wonder(?:ing)?|curious)\b
      | \b(?:what|how|where)\ (?:\w+\ )?(?:do|should|can|am|will|would)\ i\b
      | ^\W*(?:say|suppose|imagine|assuming|if)\b""",
    re.IGNORECASE | re.VERBOSE,
)


def is_to_be_kept(text: str) -> bool:
    """As "Remember that I live in Leeds" is."""
    return bool(_TO_BE_KEPT.match(text)) and not is_a_request(text)


def statements_in(text: str) -> str:
    """Give the sentences that plainly tell something, even among questions."""
    sentences = (text[start:end] for start, end in sentence_spans(text))
    clauses = (told[1] if (told := _BEFORE_A_TAG.fullmatch(s)) else s for s in sentences)
    return " ".join(filter(_is_a_statement, clauses))


def may_confide(text: str) -> bool:
    """Tell "I saw Ana today", or even "my trip to Rome", from a few keywords to look up."""
    if is_a_request(text) or _LOOKS_UP.fullmatch(text):
        return False
    marked = _FIRST_PERSON.search(text) or _STATES.search(text) or _TO_BE_KEPT.match(text)
    return bool(marked) or _is_news(text)


def speaks_as_i(text: str) -> bool:
    """As "I wonder whether to move" does, which is no plain statement."""
    return bool(_WITH_A_SUBJECT.search(text))


def is_shaped_like_a_statement(text: str) -> bool:
    """Nothing else need show that it tells anything."""
    return bool(_A_WHOLE_SENTENCE.fullmatch(text) or _OPENS_WITH_A_DEED.match(text))


def _is_a_statement(sentence: str) -> bool:
    """Not "my strengths and weaknesses", nor "I need advice"."""
    states = speaks_as_i(sentence) or _STATES.search(sentence) or _TO_BE_KEPT.match(sentence)
    plainly = bool(states) and not _ASKS_INDIRECTLY.search(sentence)
    return (plainly or _is_news(sentence)) and not is_a_request(sentence)


def _is_news(text: str) -> bool:
    is_whole = _A_WHOLE_SENTENCE.fullmatch(text)
    return bool(is_whole and (_OPENS_WITH_A_DEED.search(text) or _NEWS.search(text)))
