"""Which uses of a word are uses of the concept, and which only share its spelling."""

from buddy_extract.concepts.candidates import Candidate
from buddy_extract.concepts.introductions import Introduction
from buddy_extract.concepts.lexicon import BEFORE_A_VERB, DETERMINERS, PREPOSITIONS
from buddy_extract.concepts.phrases import Use

_PREDICATE_LEADS = frozenset({"called", "is", "are", "be", "termed"})
_SINGULAR_SUBJECTS = frozenset({"this", "that"})
_CLAUSE_OPENERS = DETERMINERS | {"if", "it", "we", "you", "they", "there", "when", "for", "in"}


def true_uses(candidate: Candidate, introduction: Introduction) -> list[Use]:
    """Leave out a noun's uses as a verb, and an adjective's uses on other nouns than its own."""
    own = {word.key for word in introduction.use.sentence.words}
    adjective = is_adjective(candidate, introduction)

    def is_true(use: Use) -> bool:
        if use is introduction.use or use in candidate.cues:
            return True
        # "A positive number" is not about the positive angles that a book defined.
        if adjective and use.runs_on and use.after and use.after.key not in own:
            return False
        return not _is_verb(use) or _is_verb_concept(candidate)

    return [use for use in candidate.uses if is_true(use)]


def is_adjective(candidate: Candidate, introduction: Introduction) -> bool:
    """Tell whether a word is introduced as a predicate, and is next to never used as a noun."""
    use, uses = introduction.use, candidate.uses
    if len(candidate.words) > 1 or use.text.endswith(("ing", "ion")):
        return False
    as_noun = sum(
        not each.runs_on and each.after is not None and each.before is not None
        and each.before.key in DETERMINERS and each.after.key in ("is", "are", "of")
        for each in uses
    )  # fmt: skip
    plural = any(each.text.lower() != candidate.key for each in uses)
    predicate = use.before is not None and use.before.text in _PREDICATE_LEADS
    return predicate and not plural and as_noun * 10 <= len(uses)


def _is_verb_concept(candidate: Candidate) -> bool:
    """Tell whether the glossary gives a word as a verb: "parse: To examine a program"."""
    entry = candidate.glossary
    return entry is not None and len(entry.words) > 1 and entry.words[1].key == "to"


def _is_verb(use: Use) -> bool:
    """Tell "we sample the data" and "this means that" from the nouns."""
    if use.last - use.first > 1 or use.mark or use.sentence.is_heading:
        return False
    before, after = (word.text.lower() if word else "" for word in (use.before, use.after))
    inflected = use.text.endswith("s") and not use.key.endswith("s")
    if inflected and before in _SINGULAR_SUBJECTS and (before == "this" or after != "are"):
        return True
    if use.before and use.before.key in DETERMINERS:
        return False
    if use.after and use.after.key in DETERMINERS:
        return True
    if inflected and before not in PREPOSITIONS and _leads_clause(use):
        return True
    if use.before is None or use.before.key not in BEFORE_A_VERB:
        return False
    return before not in ("to", "not") or use.after is not None


def _leads_clause(use: Use) -> bool:
    """Tell "... means that the ..." and "“X” means ..." from "the means that are equal"."""
    text = use.sentence.text
    following = [word.key for word in use.sentence.words[use.last : use.last + 2]]
    if len(following) == 2 and following[0] == "that" and following[1] in _CLAUSE_OPENERS:
        return True
    return text.endswith(("” ", '" '), 0, use.start) or text.startswith((" “", ' "'), use.end)
