"""Phrases that no teacher would call a concept, however often a book uses them."""

from itertools import pairwise

from buddy_extract.concepts.cues import Cue, labels_exercise
from buddy_extract.concepts.lexicon import (
    ARTICLES,
    DATA_WORDS,
    DETERMINERS,
    EMPTY_ADJECTIVES,
    EMPTY_NOUNS,
    FUNCTION_WORDS,
    FURNITURE,
    NAMED_RESULTS,
    NAMED_THINGS,
    ORDINALS,
    PREPOSITIONS,
)
from buddy_extract.concepts.phrases import Use, is_content
from buddy_extract.concepts.profiles import Profile

# Capitals in this share of its uses make a phrase a proper name.
PROPER_SHARE = 0.7
# A proper name may be an idea, as "the Renaissance" is, if it recurs and often takes an article.
MIN_PROPER_USES = 4
MIN_ARTICLE_SHARE = 0.5
# An adjective is not a concept of its own when one compound has this share of its uses.
FOLDING_SHARE = 0.25
# How often the prose must use a phrase that the author does nothing to single out.
MIN_WORD_USES = 3
MIN_COMPOUND_USES = 2
# A word with this share of its uses in a verb's place makes "the function returns" a clause.
VERB_SHARE = 0.08


def screen(profiles: list[Profile]) -> list[Profile]:
    """Leave out names, the adjectives of compounds, and undefined runs that are no noun phrase."""
    names = {key for each in profiles if _is_name(each) for key in each.candidate.names}
    dropped = names | _adjectives_of_compounds(profiles)
    dropped |= _short_forms(profiles)
    dropped |= {each.key for each in profiles if _is_fragment(each) or _is_instruction(each)}
    return [
        each
        for each in profiles
        if each.key not in dropped
        and (each.introduction.definition or (_is_phrase(each) and not _belongs(each, names)))
    ]


def _is_name(profile: Profile) -> bool:
    """Tell a person, a place, a body or a data set from a capitalised idea."""
    candidate, features = profile.candidate, profile.features
    if features["capitalised"] < PROPER_SHARE or candidate.glossary:
        return False
    if any(word in NAMED_THINGS for name in candidate.names for word in name.split()):
        return True
    uses = candidate.uses
    if any(use.after and use.after.key in DATA_WORDS for use in uses):
        return True
    defined = profile.introduction.definition is not None
    if candidate.aliases or candidate.words[-1] in NAMED_RESULTS:
        return False
    if defined and (features["emphasised"] or features["in_heading"]):
        return False
    articles = sum(use.before is not None and use.before.key == "the" for use in uses)
    return len(uses) < MIN_PROPER_USES or not (defined or articles > MIN_ARTICLE_SHARE * len(uses))


def _belongs(profile: Profile, names: set[str]) -> bool:
    """Tell whether a phrase is only something of a named body's, such as "the NASA budget"."""
    first = profile.candidate.uses[0].words[0]
    return first.text.isupper() and first.key in names


def _adjectives_of_compounds(profiles: list[Profile]) -> set[str]:
    """Find adjectives such as "equilateral", which live in a compound that has their definition."""
    by_key = {each.key: each for each in profiles}
    folded = set()
    for each in profiles:
        opening = by_key.get(each.candidate.words[0], each)
        shared = opening is not each and opening.introduction is each.introduction
        if shared and len(each.candidate.uses) >= FOLDING_SHARE * len(opening.candidate.uses):
            folded.add(opening.key)
        # In "a *longitudinal* study", the emphasis is the compound's.
        use = each.introduction.use
        compound = by_key.get(f"{each.key} {use.after.key}") if use.after else None
        is_lent = compound is not None and compound.introduction.definition is not None
        if is_lent and use.is_emphasised and not each.introduction.definition:
            folded.add(each.key)
    return folded


def _short_forms(profiles: list[Profile]) -> set[str]:
    """Find the word in "is called a sampling weight, or just weight", which has other senses."""
    heads = {
        (use.sentence, each.candidate.words[-1])
        for each in profiles
        for use in each.candidate.cues
        if len(each.candidate.words) > 1
    }
    return {
        each.key
        for each in profiles
        if (use := each.introduction.use).is_whole
        and (use.sentence, each.key) in heads
        and not (each.introduction.definition or each.candidate.indexed)
    }


def _is_fragment(profile: Profile) -> bool:
    """Tell "series analysis", which is only ever a piece of "time series analysis"."""
    candidate = profile.candidate
    if candidate.glossary or candidate.indexed or candidate.aliases:
        return False
    if any(use.mark for use in candidate.uses) or profile.features["inside_longer"] < 1:
        return False
    return not any(
        use.is_whole and not (use.after and use.after.key == "of") for use in candidate.uses
    )


def _is_instruction(profile: Profile) -> bool:
    """Tell "Check the seals" and "Estimating costs", which head advice, from noun phrases."""
    candidate, words = profile.candidate, profile.candidate.words
    if candidate.glossary or candidate.indexed or candidate.aliases or len(words) == 1:
        return False
    if any(use.before and use.before.key in DETERMINERS for use in candidate.uses):
        return False
    if any(cue is not Cue.LABELLED for cue in candidate.cues.values()):
        return False
    has_object = any(b in ARTICLES and a not in PREPOSITIONS for a, b in pairwise(words))
    takes_object = profile.features["plural"] > 0.5 or words[1] in PREPOSITIONS
    is_clause = words[0] in FUNCTION_WORDS - PREPOSITIONS or "and" in words or "or" in words
    return has_object or is_clause or (words[0].endswith("ing") and takes_object)


def _is_phrase(profile: Profile) -> bool:
    """Ask of an undefined phrase that it says something, and that it is used as a noun."""
    candidate, features = profile.candidate, profile.features
    words = candidate.words
    if features["emphasised"] and _is_label(profile):
        return False
    if words[0] in ORDINALS or words[-1] in FURNITURE - NAMED_RESULTS:
        return False
    if len(words) == 1 and (words[0] in EMPTY_NOUNS or words[0] in EMPTY_ADJECTIVES):
        return False
    if len(words) == 1 and features["adverb"] and not features["noun_uses"]:
        return False
    if features["named"] or features["has_acronym"] or candidate.indexed:
        return True
    if features["emphasised"]:
        # Italics also stress a verb or an adjective.
        return features["noun_uses"] > 0 or len(words) > 1
    if words[0] in EMPTY_ADJECTIVES or words[-1] in NAMED_THINGS or _is_clause(profile):
        return False
    return _is_used_as_noun(profile)


def _is_label(profile: Profile) -> bool:
    """Tell "*Main observation.*" and "*Solution.*", which only say what comes next."""
    candidate = profile.candidate
    if candidate.indexed or profile.features["named"]:
        return False
    marked = [use for use in candidate.uses if use.is_emphasised]
    if all(map(labels_exercise, marked)):
        return True
    if len(candidate.words) > 1 and candidate.words[-1] not in EMPTY_NOUNS:
        return False
    return all(len(use.words) == len(use.sentence.words) for use in marked)


def _is_clause(profile: Profile) -> bool:
    """Tell "points coincide" and "the loop ends" from noun phrases."""
    features, words = profile.features, profile.candidate.words
    if len(words) == 1 or "of" in words[1:]:
        return False
    ends_in_verb = features["plural"] == 1 and features["head_verb_share"] > VERB_SHARE
    return bool(ends_in_verb or features["plural_modifier"] > 0.5 or features["has_stop_word"])


def _is_used_as_noun(profile: Profile) -> bool:
    features, is_compound = profile.features, len(profile.candidate.words) > 1
    in_prose = [use for use in profile.candidate.uses if not use.sentence.is_heading]
    is_noun = features["noun_uses"] > 0
    if features["in_heading"]:
        return is_noun or (is_compound and any(use.is_whole for use in in_prose))
    if not is_compound and not profile.is_in_brief_text:
        return is_noun and len(in_prose) >= MIN_WORD_USES
    # "The Krebs cycle stops" does not show where the phrase ends, unless no longer one recurs.
    led = sum(_follows_article(use, profile.is_in_brief_text) for use in in_prose)
    is_noun = is_noun or (led >= MIN_COMPOUND_USES and not features["inside_longer"])
    return is_noun and len(in_prose) >= (MIN_COMPOUND_USES if is_compound else MIN_WORD_USES)


def _follows_article(use: Use, or_adjective: bool) -> bool:
    """Tell whether a use is "the T", or with `or_adjective` also "a T" or "a small T"."""
    if not or_adjective:
        return use.before is not None and use.before.key == "the"
    lead = use.sentence.words[max(0, use.first - 1 - is_content(use.before)) : use.first]
    return use.before is not None and lead[0].key in ARTICLES
