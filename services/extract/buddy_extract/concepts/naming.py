"""The spelling under which a term is shown."""

from collections import Counter

from buddy_extract.concepts.candidates import Candidate
from buddy_extract.concepts.lexicon import DETERMINERS, PREPOSITIONS
from buddy_extract.concepts.phrases import Use
from buddy_shared.text.terms import singular, term_key

# A name has capitals nearly always; with this share of lower-case uses, a phrase is no name.
LOWER_CASE_SHARE = 0.15


def name_of(candidate: Candidate) -> str:
    """Give the book's usual spelling, in the singular, and in lower case unless it is a name."""
    uses = [use for use in candidate.uses if use.key == candidate.key]
    if _is_listed_only_as_plural(candidate, uses):
        uses = [use for use in uses if use.text.endswith("s")]
    telling = [use for use in uses if shows_case(use)]
    lower = [use for use in telling if use.text.islower()]
    if len(lower) > LOWER_CASE_SHARE * len(telling):
        telling = lower
    plural = _only_looks_plural(candidate, uses)
    spellings = Counter(_spell(use, bool(telling), plural) for use in telling or uses)
    return next(
        (name for name, _ in spellings.most_common() if term_key(name) == candidate.key),
        candidate.key,
    )


def shows_case(use: Use) -> bool:
    """Tell whether a capital here would be the term's own, and not the sentence's or heading's."""
    if use.sentence.is_heading or use.first == 0:
        return False
    return bool(use.before) or not use.sentence.text.endswith((". ", ": "), 0, use.start)


def _heads_entry(candidate: Candidate, use: Use) -> bool:
    return use.sentence is candidate.glossary and use.first == 0


def _is_listed_only_as_plural(candidate: Candidate, uses: list[Use]) -> bool:
    """Tell a glossary's "odds", whose singular is never a noun, from its "residuals"."""
    if not any(_heads_entry(candidate, use) and use.text.endswith("s") for use in uses):
        return False
    singular_uses = (use for use in uses if not use.text.endswith("s") and use.is_whole)
    return not any(use.before and use.before.key in DETERMINERS for use in singular_uses)


def _only_looks_plural(candidate: Candidate, uses: list[Use]) -> bool:
    """Tell "isosceles", "diabetes" and "least squares" from a plural, by the grammar around."""
    if not all(use.text.endswith("s") for use in uses):
        return False
    return uses[0].text.endswith("ics") or any(
        _heads_entry(candidate, use)
        or (use.after is not None and use.after.text in ("is", "has", "was"))
        or use.sentence.text.endswith((" is ", " is called ", " a ", " an "), 0, use.start)
        for use in uses
    )


def _spell(use: Use, keep_case: bool, keep_plural: bool) -> str:
    words = use.words
    links = (
        at for at, word in enumerate(words[1:]) if word.key in PREPOSITIONS and word.joint == " "
    )
    head = next(links, len(words) - 1)
    shouted = use.sentence.text.isupper()
    spelt = []
    for index, word in enumerate(words):
        text = word.text
        possessive = text.endswith(("'s", "’s"))
        is_signed = not text[-1].isalnum()
        if not (keep_case or possessive or is_signed) and (shouted or text[1:] == text[1:].lower()):
            text = text.lower()
        if index == head and not keep_plural:
            text = text[:-2] if possessive else _singular(text)
        spelt.append(word.joint + text if index else text)
    return "".join(spelt)


def _singular(word: str) -> str:
    lower = word.lower()
    if word.isupper() or singular(lower) == lower:
        return word
    return word[0] + singular(lower)[1:] if word[1:].islower() else word.removesuffix("s")
