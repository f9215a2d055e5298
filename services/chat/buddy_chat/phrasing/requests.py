"""Whether a message asks for something, with a question mark or without."""

import re

from buddy_shared.text.patterns import PAST

# Orders that no diary entry opens with, as one may with "Plan" or "Picture" alone.
_ORDER = r"""
    suggest|recommend|propose|compare|contrast|explain|describe|summari[sz]e|analy[sz]e|predict
    |identify|determine|evaluate|extrapolate|simulate|provide|kindly\ (?!\w+ed\b)\w+
    |(?:dig|play|map|lay|spell)\ out|(?:dig|bring|draw|sum|look|pull)\ up
    |(?:check|see|work\ out|figure\ out)\ (?:whether|what|why|how)
    |(?:tell|show|give|help|remind|advise|plan|rate|score|grade|assess|project|forecast|rank|judge
       |picture|imagine|coach|guide|teach|introduce|plot|chart|benchmark
    )\ (?:me|my|the\ user|this\ person)
    |(?:throw|point|steer|get|make|build|walk)\ me"""
_OPENS_A_REQUEST = re.compile(
    rf"""\W*(?:(?:please|hi|hey|so|and|ok|okay|but)[ ,]+)*
    (?:what|who|whom|whose|why|how|when|where|which|is|are|was|were|am|do|does|can|could|would
      |whats|hows|wheres|whos|whta|waht|wat|wht|hwo|wher|whcih|wich
      |did(?!\ (?:an?|another|some|\d+)\ .*\.)
      |should|will|has|have\ (?:i|we|you)|tell|define|show|list|give|find|help
      |remind|recall|fetch|retrieve|{_ORDER})\b""",
    re.IGNORECASE | re.VERBOSE,
)
# "I start on Monday, so tell me what to read."
_ENDS_IN_A_REQUEST = re.compile(
    rf"""(?:[.!;]|,(?=\ (?:so|now|please)\ ))\ (?:(?:so|now|please),?\ )*
    (?: {_ORDER}
      | (?:what|how|where|which|why)\ (?:\w+\ )?(?:do|does|should|can|am|is|are|will)\ (?:i|my)
    )\b[^.!]*[.!]?$""",
    re.IGNORECASE | re.VERBOSE,
)
_ASKS_MIDWAY = re.compile(
    r"^\W*(?!so |nor |neither |boy )\w+ (?:did|was|have) i\b|, (?:what|how) (?:do|can|should) i\b",
    re.I,
)
_WANTS_TO_BE_TOLD = re.compile(
    r"\W*i(?:['’]d| would)? (?:like|want|need) (?:to know|an? (?:summary|overview|list))\b",
    re.IGNORECASE,
)
# With no question mark: "When I got home...", "What a day", "Will called", "Can't sleep".
_ONLY_OPENS_LIKE_ONE = re.compile(
    rf"""\W*(?: (?:when|where|how|what|why)\ (?:i|we|my|he|she|they)\b.*[.!]$ | what\ an?\ .*[.!]$
      | will\ {PAST} | \w+['’]t\ (?!(?:i|we|you|it|the|that|this|they|he|she|my|there)\b) )""",
    re.IGNORECASE | re.VERBOSE,
)
_ASKS_IN_CHINESE = re.compile("什么|怎么|如何|哪|多少|为何|解释|吗$|呢$")
_TO_BE_FORGOTTEN = re.compile(r"\W*(?:please[ ,]+)?forget (?:that|about|my|what|i)\b", re.I)


def is_a_request(text: str) -> bool:
    opens = _OPENS_A_REQUEST.match(text) and not _ONLY_OPENS_LIKE_ONE.match(text)
    unmarked = opens or _ASKS_MIDWAY.search(text) or _WANTS_TO_BE_TOLD.match(text)
    marked = re.search("[?？]", text) or _ASKS_IN_CHINESE.search(text)
    return bool(marked or unmarked or _ENDS_IN_A_REQUEST.search(text))


def asks_to_forget(text: str) -> bool:
    return bool(_TO_BE_FORGOTTEN.match(text)) and not is_a_request(text)
