"""Whether a text bears out what a model says about it."""

import re

from buddy_shared.text.keywords import keywords

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def invents_numbers(claim: str, text: str) -> bool:
    return not set(_NUMBER.findall(claim)) <= set(_NUMBER.findall(text))


def support(claim: str, text: str) -> float:
    """Give the share of a claim's keywords that the text has, or 0 if it makes up a number.

    This catches a claim that is about something else, but not one that twists the text's words.
    """
    said = set(keywords(claim))
    if not said or invents_numbers(claim, text):
        return 0
    return len(said.intersection(keywords(text))) / len(said)
