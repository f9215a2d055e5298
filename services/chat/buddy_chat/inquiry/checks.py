"""What is settled before retrieval, by rules. `second_opinion.py` asks a model the same."""

import re
from dataclasses import dataclass

from buddy_chat.answers.questions import read_question
from buddy_chat.inquiry.following import dangles, standalone
from buddy_chat.phrasing.requests import is_a_request
from buddy_chat.phrasing.statements import statements_in
from buddy_chat.phrasing.subjects import is_about_oneself
from buddy_shared.contracts.inquiry import Inquiry

UNCLEAR = "What would you like to know about? I have no earlier question to go by."

_PLEASANTRY = re.compile(
    r"\W*(?:(?:hi|hello|hey|thanks?|thank you|cheers|ok(?:ay)?|bye|good \w+|there|buddy|你好|谢谢"
    r"|how are you|who are you|what can you do|help)\b\W*)*",
    re.IGNORECASE,
)
_BEYOND_BUDDY = re.compile(
    r"""\b(?: weather | (?:latest|today['’]s|breaking)\ news | (?:stock|share)\ price
      | exchange\ rate | what\ time\ is\ it | near\ (?:me|here) | who\ won | recipe | joke )\b
    | ^\W*(?:please\ |(?:can|could)\ you\ )?
      (?:write|compose|draw|translate|book|order|buy|send|play|call|set\ (?:an?|the))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_PREAMBLE = re.compile(
    r"""^\W*(?:(?:hi|hey|hello|ok(?:ay)?|so|buddy|please|quick\ question)\b[ ,:!]+)*
    (?:(?: (?:(?:can|could|would)\ you\ )?(?:please\ )?(?:tell|remind)\ me
         | do\ you\ (?:happen\ to\ )?(?:know|remember|recall)
         | i(?:['’]d|\ would)\ like\ to\ know | i\ (?:want\ to\ know|wonder|was\ wondering)
      )[ ,:]+(?=(?:what|who|why|how|when|where|which)\b))?""",
    re.IGNORECASE | re.VERBOSE,
)
_THANKS = re.compile(r"[ ,]+(?:please|thanks|thank you)(?=[.?!]*$)", re.IGNORECASE)


@dataclass(frozen=True)
class Checks:
    """`question` stands alone, and `wording` is it as it is best searched for.

    `to_remember` is what the message says of the user. The rest only count if nothing is found,
    since a library may be about anything: `doubt` is a question to ask back, and `rewording` a
    second search to try.
    """

    question: str
    wording: str
    to_remember: str
    relevant: bool
    doubt: str
    rewording: str = ""


def by_rules(inquiry: Inquiry, *, on_a_page: bool) -> Checks:
    text = inquiry.text
    if on_a_page and read_question(text).about_the_page:
        return Checks(text, text, to_remember="", relevant=True, doubt="")
    told = statements_in(text)
    question = inquiry.standalone or (text if told == text else standalone(text, inquiry.prev))
    return Checks(
        question=question,
        wording=for_search(question),
        to_remember=told if question == text or is_a_request(text) else "",
        relevant=is_relevant(question),
        doubt=UNCLEAR if dangles(question) else "",
    )


def is_a_pleasantry(text: str) -> bool:
    return len(text) < 80 and bool(_PLEASANTRY.fullmatch(text))


def is_relevant(text: str) -> bool:
    beyond = _BEYOND_BUDDY.search(text) and not is_about_oneself(text)
    return not (beyond or is_a_pleasantry(text))


def for_search(text: str) -> str:
    """Without its courtesies, which would otherwise be searched for too."""
    bare = _THANKS.sub("", _PREAMBLE.sub("", text, 1))
    if bare == text or not is_a_request(bare):
        return text
    return bare
