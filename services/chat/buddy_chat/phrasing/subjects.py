"""Whom and what a message is about."""

import re
from typing import get_args

from buddy_shared.contracts.profile import Course, Dimension
from buddy_shared.text.days import MONTHS

_OF_ONESELF = re.compile(
    r"""\b(?: my | mine | our | (?<!how\ )(?:do|am|are)\ (?:i|we)
      | (?:did|have|had|was|were)\ (?:i|we) | i\ (?:\w+ed|was|had|said|told|went|got|bought|met)
      | you\ (?:said|told|\w+ed) | remember | remind\ me )\b | 我""",
    re.IGNORECASE | re.VERBOSE,
)
_FOR_ADVICE = re.compile(
    r"""\b(?: how\ (?:do|can|would|could)\ (?:i|we) | (?:should|must|can)\ (?:i|we)
      | do\ (?:i|we)\ (?:need|have\ to|mean) | why\ (?:is|are|does|do|wo)(?:n['’]?t)?\ (?:my|our|we)
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_ME = re.compile(r"\b(?:i|im|me|my|mine|myself|us|we|our|user|this person)\b|我", re.IGNORECASE)
_NAMED = re.compile(
    rf"(?<=[a-z] )(?!{'|'.join((*MONTHS, *get_args(Dimension), *get_args(Course)))})[A-Z][a-z]+"
)
_COMPARES = re.compile(r"\b(?:compare|comparison|versus|vs|than|against)\b", re.IGNORECASE)
_OF_THE_ASSISTANT = re.compile(r"\b(?:you|your|assistant|chatgpt)\b", re.IGNORECASE)
_POLITENESS = re.compile(r"\b(?:can|could|would|do) you\b", re.IGNORECASE)
_A_CONDITION = re.compile(
    r"""\b(?: depress(?:ed|ion|ive) | anxiety | adhd | ocd | ptsd | autis\w+ | bipolar | addict\w*
      | alcoholic | diabet\w+ | insomnia\w* | anorexi\w+ | dementia | narcissis\w+ | suicidal
      | disorders? | diagnos\w+ | illness | disease | mental(?:ly)?\ (?:health|ill)\w* )\b""",
    re.IGNORECASE | re.VERBOSE,
)


def is_about_oneself(text: str) -> bool:
    """As "Where did I park?" and "How do I plot my data?" both are."""
    return bool(_OF_ONESELF.search(text))


def asks_for_advice(text: str) -> bool:
    """As "How do I plot my data?" does, which a book answers better than a diary."""
    return bool(_FOR_ADVICE.search(text))


def is_about_own_life(text: str) -> bool:
    return is_about_oneself(text) and not asks_for_advice(text)


def mentions_oneself(text: str) -> bool:
    """Looser than `is_about_oneself`: "describe me", or an agent's "the user's skills"."""
    return bool(_ME.search(text))


def is_about_another(text: str) -> bool:
    """As "What are Maria's goals?" is. The profile is the owner's alone."""
    return bool(_NAMED.search(text)) and not (mentions_oneself(text) or compares(text))


def is_about_a_reply(text: str) -> bool:
    return bool(_OF_THE_ASSISTANT.search(_POLITENESS.sub("", text)))


def compares(text: str) -> bool:
    return bool(_COMPARES.search(text))


def names_a_condition(text: str) -> bool:
    """Of a medical or psychological one, Buddy only quotes what was said."""
    return bool(_A_CONDITION.search(text))
