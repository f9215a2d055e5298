"""Where a term is taught, when nothing may be set in bold to show it."""

from math import log1p

from buddy_extract.concepts.candidates import TEACHING, Candidate
from buddy_extract.concepts.cues import Cue
from buddy_extract.concepts.introductions import Introduction
from buddy_extract.concepts.phrases import Use
from buddy_extract.concepts.prose import Sentence
from buddy_extract.keyterms.grammar import Grammar
from buddy_shared.contracts.concepts import Quote

# What each sign adds to the case that a use is the introduction. A cue adds its own value.
MARKED = 0.2
ANNOUNCED = 0.45  # by the section's heading
# A term that is taken up is used again soon, and one that is only promised for later is not.
TAKEN_UP = 0.35
TAKEN_UP_USES = 3
SOON = 25  # sentences
# A term is seldom defined after long use: each e-fold of earlier pages costs this.
LATENESS = 0.15
# A cue needs this much, with those signs, for its sentence to be offered as the definition.
DEFINES = 0.55


def introduce(
    candidate: Candidate, grammar: Grammar, sentences: list[Sentence]
) -> tuple[Introduction, Quote | None]:
    """Give the introduction, and the words that define the term if there are any."""
    weights = _weigh(candidate)
    ranked = sorted(weights, key=lambda use: -weights[use])
    defining = [use for use in ranked if use in candidate.cues and weights[use] >= DEFINES]
    # "There is a thing called a T" is often followed by "A T is ...", which says more.
    stated = [
        use
        for use in defining
        if candidate.cues[use] in (Cue.DECLARED, Cue.EQUATED)
        and abs(use.sentence.number - defining[0].sentence.number) <= SOON
    ]
    for use in [*stated, *defining]:
        if quote := grammar.definition(use, candidate.cues[use], sentences):
            return Introduction(use, weights[use], use.sentence), quote
    first = ranked[0] if ranked else candidate.uses[0]
    return Introduction(first, weights.get(first, 0), None), None


def fills_heading(use: Use) -> bool:
    """Tell whether a heading is the phrase, or a list of names that holds it."""
    words = use.sentence.words
    return use.sentence.is_heading and use.is_whole and len(words) <= len(use.words) + 3


def _weigh(candidate: Candidate) -> dict[Use, float]:
    uses = [
        use
        for use in candidate.uses
        if use.sentence.part in TEACHING and (use.is_whole or use in candidate.cues)
    ]
    announced = {use.sentence.passage.section for use in uses if fills_heading(use)}
    weights: dict[Use, float] = {}
    earlier_pages: set[int] = set()
    for index, use in enumerate(uses):
        sentence, cue = use.sentence, candidate.cues.get(use)
        following = uses[index + 1 : index + 1 + TAKEN_UP_USES]
        soon = sum(each.sentence.number - sentence.number <= SOON for each in following)
        weights[use] = (
            (cue.value if cue else 0)
            + MARKED * bool(use.mark)
            + ANNOUNCED * (sentence.passage.section in announced)
            + TAKEN_UP * soon / TAKEN_UP_USES
            - LATENESS * log1p(len(earlier_pages) - (sentence.page in earlier_pages))
        )
        earlier_pages.add(sentence.page)
    return weights
