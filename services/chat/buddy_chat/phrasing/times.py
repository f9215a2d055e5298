"""What time a message speaks of, where it gives no date."""

import re

_VAGUE_TIME = re.compile(
    r"\b(?:during|around|since|until|last|past|ago|recently|lately|holidays?|christmas|easter)\b",
    re.IGNORECASE,
)
_OF_THE_PAST = re.compile(r"\b(?:did|was|were|had|have (?:i|we)|used to|ever|first)\b", re.I)
_OF_A_CHANGE = re.compile(
    r"""\b(?: now | these\ days | instead | no\ longer | any\ ?more | new | taken\ over
      | (?:chang|switch|swapp|mov|replac|reschedul|postpon|relocat|upgrad|trad|rais|lower)ed
      | reset | (?:gone|went)\ (?:up|down)\ to | fell\ through )\b""",
    re.IGNORECASE | re.VERBOSE,
)


def hints_at_a_time(text: str) -> bool:
    return bool(_VAGUE_TIME.search(text))


def is_about_the_present(text: str) -> bool:
    return not _OF_THE_PAST.search(text)


def tells_of_a_change(text: str) -> bool:
    return bool(_OF_A_CHANGE.search(text))
