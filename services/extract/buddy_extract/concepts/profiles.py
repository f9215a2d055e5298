"""What the whole book's use of a phrase says about it, as numbers between 0 and about 1."""

from collections import Counter
from dataclasses import dataclass
from math import log1p

from buddy_extract.concepts.candidates import Candidate, Survey
from buddy_extract.concepts.cues import Cue
from buddy_extract.concepts.introductions import Introduction, introduce_all
from buddy_extract.concepts.lexicon import (
    ARTICLES,
    BEFORE_A_VERB,
    COPULAS,
    DETERMINERS,
    EMPTY_NOUNS,
    PREPOSITIONS,
    STOP_WORDS,
)
from buddy_extract.concepts.naming import shows_case
from buddy_extract.concepts.phrases import Use, is_content
from buddy_extract.concepts.prose import Word
from buddy_extract.concepts.usage import is_adjective

Features = dict[str, float]

# Counts are on a log scale that reaches 1 at about 150.
COUNT_SCALE = 5.0
SENTENCES_A_PAGE = 20
# In a text no longer than this, to use a phrase twice is to dwell on it.
BRIEF_PAGES = 5

_BEFORE_A_NOUN = DETERMINERS | PREPOSITIONS - {"to", "as"}
_NOUN_ENDINGS = ("ion", "ity", "ment", "ance", "ence", "ism", "ness", "sis", "ure", "or", "cy")
_ADJECTIVE_ENDINGS = ("al", "ous", "ive", "ble", "ic", "ar", "ful", "less", "est")


@dataclass(slots=True, eq=False)
class Profile:
    """A candidate, weighed."""

    candidate: Candidate
    introduction: Introduction
    features: Features

    @property
    def key(self) -> str:
        return self.candidate.key

    @property
    def is_in_brief_text(self) -> bool:
        return self.features["brevity"] >= 1 - scaled(BRIEF_PAGES)


def scaled(count: float) -> float:
    return log1p(count) / COUNT_SCALE


def profile_all(survey: Survey) -> list[Profile]:
    """Describe every candidate by its signals, its grammar and its family of related phrases."""
    introductions = introduce_all(survey.candidates)
    brevity = 1 - scaled(len(survey.sentences) / SENTENCES_A_PAGE)
    profiles = []
    for candidate in survey.candidates:
        introduction = introductions[candidate.key]
        features = _signals(candidate, introduction) | _grammar(candidate) | _shape(candidate)
        # Three uses say more in a leaflet than in a book.
        features |= {"brevity": brevity, "brief_uses": brevity * features["whole_uses"]}
        profiles.append(Profile(candidate, introduction, features))
    _add_families(profiles)
    return profiles


def _signals(candidate: Candidate, introduction: Introduction) -> Features:
    """Say what the author did to single the phrase out."""
    uses, cues = candidate.uses, set(candidate.cues.values())
    marks = {use.mark for use in uses if use.mark}
    titles = [use for use in uses if use.sentence.is_heading and use.is_whole]
    pages = len({use.sentence.page for use in uses})
    return {
        "emphasised": "bold" in marks or "italic" in marks,
        "quoted": "quoted" in marks,
        "in_glossary": candidate.glossary is not None,
        "has_acronym": bool(candidate.aliases),
        "in_heading": bool(titles),
        "is_heading": any(_fills_heading(use) for use in titles),
        "named": Cue.NAMED in cues or Cue.DECLARED in cues,
        "equated": Cue.EQUATED in cues or Cue.GLOSSED in cues,
        "defined": introduction.definition is not None,
        "adjective": is_adjective(candidate, introduction),
        "introduction": max(0.0, min(introduction.strength, 2.0)) / 2,
        "uses": scaled(len(uses)),
        "pages": scaled(pages),
        "burst": scaled(len(uses) / pages),
    }


def _fills_heading(use: Use) -> bool:
    words = use.sentence.words
    return all(word.key in ARTICLES for word in (*words[: use.first], *words[use.last :]))


def _grammar(candidate: Candidate) -> Features:
    """Say how far the phrase behaves as a whole noun phrase, from the words around it."""
    whole = noun = indefinite = verb = cut_left = cut_right = plural = capital = cased = 0
    plural_modifier = 0
    for use in candidate.uses:
        before = use.before.key if use.before else ""
        after = use.after.key if use.after else ""
        closed = not use.runs_on
        whole += use.is_whole
        noun += closed and (before in _BEFORE_A_NOUN or after in COPULAS)
        indefinite += closed and before in ("a", "an")
        verb += before in BEFORE_A_VERB or after in DETERMINERS
        cut_left += is_content(use.before)
        cut_right += not closed
        last = use.sentence.words[use.last - 1]
        plural += _is_plural(last)
        plural_modifier += use.last - use.first > 1 and _is_plural(use.sentence.words[use.last - 2])
        if shows_case(use) or (last.joint and not use.sentence.is_heading):
            cased += 1
            capital += last.text[0].isupper()
    count = len(candidate.uses)
    return {
        "whole_share": whole / (count + 1),
        "whole_uses": scaled(whole),
        "noun_share": noun / (count + 1),
        "noun_uses": scaled(noun),
        "countable": scaled(indefinite),
        "verb_share": verb / (count + 1),
        "cut_left": cut_left / (count + 1),
        "cut_right": cut_right / (count + 1),
        "plural": plural / count,
        "plural_modifier": plural_modifier / count,
        "both_numbers": 0 < plural < count,
        "capitalised": capital / cased if cased else 0.0,
    }


def _is_plural(word: Word) -> bool:
    return word.text.endswith("s") and not word.key.endswith("s") and word.text[-2] not in "'’"


def _shape(candidate: Candidate) -> Features:
    words = candidate.words
    first, last = words[0], words[-1]
    return {
        "one_word": len(words) == 1,
        "two_words": len(words) == 2,
        "has_stop_word": any(word in STOP_WORDS for word in words),
        "noun_ending": last.endswith(_NOUN_ENDINGS),
        "adjective_ending": last.endswith(_ADJECTIVE_ENDINGS),
        "participle": last.endswith("ed"),
        "gerund": last.endswith("ing"),
        "adverb": last.endswith("ly") or first.endswith("ly"),
        "opens_with_participle": len(words) > 1 and first.endswith(("ing", "ed")),
        "empty_head": last in EMPTY_NOUNS,
        "letters": min(len(candidate.key) / len(words), 12) / 12,
    }


def _add_families(profiles: list[Profile]) -> None:
    """Relate each phrase to the defined terms that it is built on, and that are built on it."""
    defined = {each.key for each in profiles if each.introduction.definition}
    counts = {each.key: len(each.candidate.uses) for each in profiles}
    by_key = {each.key: each.features for each in profiles}
    heads: Counter[str] = Counter()
    modifiers: Counter[str] = Counter()
    longest: dict[str, int] = {}
    for each in profiles:
        words = each.candidate.words
        for cut in range(1, len(words)):
            opening, ending = " ".join(words[:cut]), " ".join(words[cut:])
            modifiers[opening] += each.key in defined
            heads[ending] += each.key in defined
            for part in (opening, ending):
                longest[part] = max(longest.get(part, 0), counts[each.key])
    for each in profiles:
        words, count = each.candidate.words, counts[each.key]
        compound = len(words) > 1
        opening, ending = " ".join(words[:-1]), " ".join(words[1:])
        head = by_key.get(words[-1], each.features)
        each.features |= {
            "head_noun_share": head["noun_share"],
            "head_verb_share": head["verb_share"],
            "heads_terms": scaled(heads[each.key]) * 2,
            "modifies_terms": scaled(modifiers[each.key]) * 2,
            "inside_longer": min(1.0, longest.get(each.key, 0) / count),
            "head_defined": compound and (ending in defined or words[-1] in defined),
            "modifier_defined": compound and opening in defined,
            "sibling_terms": scaled(compound * (heads[words[-1]] - (each.key in defined))) * 2,
            "cohesion": compound * count / max(count, counts.get(words[0], count)),
        }
