"""Where a term is introduced, and which sentence defines it."""

import re
from dataclasses import dataclass
from math import log1p

from buddy_extract.concepts.candidates import TEACHING, Candidate
from buddy_extract.concepts.cues import Cue
from buddy_extract.concepts.lexicon import STOP_WORDS
from buddy_extract.concepts.parts import Part
from buddy_extract.concepts.phrases import Use, is_content
from buddy_extract.concepts.prose import Sentence

# What each sign adds to the case that a use is the introduction. A cue adds its own value.
EMPHASIS = {"bold": 1.0, "italic": 0.7, "quoted": 0.2, None: 0.0}
UNDER_ITS_HEADING = 0.45
IN_AN_EXERCISE = -0.3
LOOKS_AHEAD = -1.2
# An author rarely defines a term that has long been in use: each e-fold of earlier pages costs this.
LATENESS = 0.15
# A cue needs this much, with those signs, for its sentence to be offered as the definition.
DEFINES = 0.55
# A definition says at least this many things besides the term, and fits on a card.
MIN_CONTENT_WORDS = 2
MAX_DEFINITION_LENGTH = 450

_AHEAD = re.compile(
    r"\b(?:later (?:chapter|section|on|in)|(?:next|following) (?:chapter|section)"
    r"|(?:will|['’]ll) (?:see|discuss|cover|learn|meet|get|study|return|come back)"
    r"|in (?:chapters?|sections?) \d)",
    re.I,
)
_POINTS_BACK = re.compile(
    r"\W*(?:(?:and|but|so|then),? )?(?:(?:this|these|that|those|it|they|such|both|here)\b"
    r"|(?:we|i) (?:will )?call (?:this|these|it|them)\b)",
    re.I,
)
_WHOLE = re.compile(r"[^a-z].*[.!][”\"’)]*", re.S)


@dataclass(frozen=True, slots=True)
class Introduction:
    """The use that introduces a term. `strength` is about 1 or more when it is unmistakable."""

    use: Use
    strength: float
    definition: Sentence | None


def introduce(candidate: Candidate) -> Introduction:
    """Weigh every use of a term, and choose its introduction and its definition."""
    weighed = _weigh(candidate)
    if not weighed:
        uses = (use for use in candidate.uses if use.sentence.part is not Part.FRONT)
        return Introduction(next(uses), 0.0, candidate.glossary)
    use, strength = max(weighed, key=lambda pair: pair[1])
    defining = [
        (at, weight) for at, weight in weighed if weight >= DEFINES and at in candidate.cues
    ]
    defining.sort(key=lambda pair: -pair[1])
    return Introduction(use, strength, _definition(candidate, use, [at for at, _ in defining]))


def _weigh(candidate: Candidate) -> list[tuple[Use, float]]:
    weighed = []
    earlier_pages: set[int] = set()
    titled = None
    for use in candidate.uses:
        sentence = use.sentence
        if sentence.part not in TEACHING:
            continue
        whole = bool(use.mark) or not (is_content(use.before) or is_content(use.after))
        if sentence.is_heading and whole:
            titled = sentence.passage.section
        cue = candidate.cues.get(use)
        weight = (cue.value if cue else 0.0) + EMPHASIS[use.mark]
        weight += UNDER_ITS_HEADING * (titled == sentence.passage.section and whole)
        weight += IN_AN_EXERCISE * (sentence.part is Part.EXERCISES)
        weight -= LATENESS * log1p(len(earlier_pages - {sentence.page}))
        weight -= 0.1 * (sentence.is_heading or not whole)
        if (weight > 0 or not earlier_pages) and _AHEAD.search(sentence.text):
            weight += LOOKS_AHEAD * (0.5 if cue else 1)
        if whole:
            earlier_pages.add(sentence.page)
        weighed.append((use, weight))
    return weighed


def _definition(candidate: Candidate, first: Use, defining: list[Use]) -> Sentence | None:
    """Prefer a body sentence that stands alone, then the glossary, then one that nearly does."""
    informative = [use for use in defining if _is_informative(use)]
    for use in informative:
        near = use.sentence.passage.section == first.sentence.passage.section
        firm = candidate.cues[use] not in (Cue.DESCRIBED, Cue.LABELLED)
        if _stands_alone(use.sentence) and (not candidate.glossary or (near and firm)):
            return use.sentence
    return candidate.glossary or next((use.sentence for use in informative), None)


def _stands_alone(sentence: Sentence) -> bool:
    return bool(_WHOLE.fullmatch(sentence.text)) and not _POINTS_BACK.match(sentence.text)


def _is_informative(use: Use) -> bool:
    """Tell "A line that touches it once is called a tangent" from "This is called a tangent"."""
    words = use.sentence.words
    others = [*words[: use.first], *words[use.last :]]
    said = sum(len(word.key) > 1 and word.key not in STOP_WORDS for word in others)
    needed = MIN_CONTENT_WORDS * (2 if _POINTS_BACK.match(use.sentence.text) else 1)
    return said >= needed and len(use.sentence.text) <= MAX_DEFINITION_LENGTH
