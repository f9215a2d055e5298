"""The spelling under which a term is shown."""

from buddy_extract.concepts.candidates import Candidate
from buddy_extract.concepts.phrases import Use, commonest
from buddy_shared.text.terms import singular, term_key


def name_of(candidate: Candidate) -> str:
    """Give the book's usual spelling, in the singular, and in lower case unless it is a name."""
    uses = [use for use in candidate.uses if len(use.words) == len(candidate.words)]
    uses = [use for use in uses if term_key(use.text) == candidate.key] or candidate.uses
    telling = [use for use in uses if shows_case(use)]
    name = commonest(_spelling(use, keep_case=bool(telling)) for use in telling or uses)
    return name if term_key(name) == candidate.key else candidate.key


def shows_case(use: Use) -> bool:
    """Tell whether a capital here would be the term's own, and not the sentence's or heading's."""
    if use.sentence.is_heading:
        return False
    return use.first > 0 and not use.sentence.text[: use.start].rstrip().endswith((".", ":"))


def _spelling(use: Use, *, keep_case: bool) -> str:
    spelt = []
    words = use.words
    head = next(
        (at - 1 for at, word in enumerate(words) if at and word.key == "of"), len(words) - 1
    )
    for index, word in enumerate(words):
        text = word.text
        possessive = text.endswith(("'s", "’s"))
        if not keep_case and not (possessive and index < head) and text[1:] == text[1:].lower():
            text = text.lower()
        if index == head:
            text = text[:-2] if possessive else _singular(text)
        spelt.append(word.joint + text if index else text)
    return "".join(spelt)


def _singular(word: str) -> str:
    lower = word.lower()
    if word.isupper() or lower.endswith("ics") or singular(lower) == lower:
        return word
    return word[0] + singular(lower)[1:] if word[1:].islower() else word.removesuffix("s")
