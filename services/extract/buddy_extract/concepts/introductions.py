"""Where a term is introduced, and which sentence defines it."""

from dataclasses import dataclass
from math import log1p

from buddy_extract.concepts.candidates import TEACHING, Candidate
from buddy_extract.concepts.cues import Cue
from buddy_extract.concepts.parts import Part
from buddy_extract.concepts.phrases import Use
from buddy_extract.concepts.prose import Sentence
from buddy_extract.concepts.quoting import is_informative, looks_ahead, stands_alone

# What each sign adds to the case that a use is the introduction. A cue adds its own value.
EMPHASIS = {"bold": 1.0, "italic": 0.8, "quoted": 0.2, None: 0.0}
ANNOUNCED = 0.45  # by the section's heading, or by emphasis earlier in the section
FIRST_OF_MANY = 0.2
IN_AN_EXERCISE = -0.3
AFTER_ITS_GLOSSARY_ENTRY = -0.9
LOOKS_AHEAD = -0.8
IN_A_LONGER_PHRASE = -0.1
# An author who emphasises new terms is seldom defining a phrase that is left plain.
LEFT_PLAIN = -0.25
# Nor is a term often defined after long use: each e-fold of earlier pages costs this.
LATENESS = 0.15

# A cue needs this much, with those signs, for its sentence to be offered as the definition.
DEFINES = 0.55
# A book has the habit of emphasis when this share of the phrases that it names are emphasised.
HABIT_SHARE = 0.5
# A sentence further than this from an emphasised introduction is about another sense of the word.
MAX_PAGES_APART = 2
# The noun that a defined adjective describes stands among the first words of the sentence.
MAX_SUBJECT_WORDS = 4

_FIRM = (Cue.NAMED, Cue.DECLARED, Cue.EQUATED, Cue.GLOSSED)


@dataclass(frozen=True, slots=True)
class Introduction:
    """The use that introduces a term. `strength` is about 1 or more when it is unmistakable."""

    use: Use
    strength: float
    definition: Sentence | None


def introduce_all(candidates: list[Candidate]) -> dict[str, Introduction]:
    """Choose each candidate's introduction and definition."""
    named = [use for each in candidates for use, cue in each.cues.items() if cue is Cue.NAMED]
    habit = sum(use.is_emphasised for use in named) > HABIT_SHARE * len(named)
    found = {each.key: _introduce(each, habit) for each in candidates}
    for each in candidates:
        if len(each.words) == 2 and not found[each.key].definition:
            found[each.key] = _through_adjective(each, found) or found[each.key]
    return found


def _introduce(candidate: Candidate, habit: bool) -> Introduction:
    weights = _weigh(candidate, habit)
    if not weights:
        uses = (use for use in candidate.uses if use.sentence.part is not Part.FRONT)
        return Introduction(next(uses), 0.0, candidate.glossary)
    first = max(weights, key=weights.__getitem__)
    defining = [
        use
        for use in candidate.cues
        if weights[use] >= DEFINES and is_informative(use) and _is_near(use, first)
    ]
    defining.sort(key=lambda use: -weights[use])
    return Introduction(first, weights[first], _definition(candidate, defining))


def _weigh(candidate: Candidate, habit: bool) -> dict[Use, float]:
    weights: dict[Use, float] = {}
    earlier_pages: set[int] = set()
    announced_in = None
    for use in candidate.uses:
        sentence, cue = use.sentence, candidate.cues.get(use)
        if sentence.part not in TEACHING:
            continue
        whole = use.is_whole or cue is not None
        if whole and sentence.is_heading:
            announced_in = sentence.passage.section
        weight = EMPHASIS[use.mark] + _by_place(candidate, use)
        weight += ANNOUNCED * (whole and announced_in == sentence.passage.section)
        weight += IN_A_LONGER_PHRASE * (not whole)
        weight -= LATENESS * log1p(len(earlier_pages) - (sentence.page in earlier_pages))
        if cue:
            weight += cue.value + LEFT_PLAIN * (habit and not use.is_emphasised)
            weight += FIRST_OF_MANY * (not earlier_pages and len(candidate.uses) > 1)
        if (weight > 0 or not earlier_pages) and not (cue and use.mark) and looks_ahead(sentence):
            weight += LOOKS_AHEAD
        if use.is_emphasised:
            announced_in = sentence.passage.section
        if whole:
            earlier_pages.add(sentence.page)
        weights[use] = weight
    return weights


def _by_place(candidate: Candidate, use: Use) -> float:
    entry = candidate.glossary
    # A glossary that comes before every use is a list of what is ahead, not a summing up.
    late = entry and candidate.uses[0].sentence.number < entry.number < use.sentence.number
    in_exercise = use.sentence.part is Part.EXERCISES
    return AFTER_ITS_GLOSSARY_ENTRY * bool(late) + IN_AN_EXERCISE * in_exercise


def _is_near(use: Use, first: Use) -> bool:
    apart = abs(use.sentence.page - first.sentence.page)
    return apart <= MAX_PAGES_APART or use.is_emphasised or not first.is_emphasised


def _definition(candidate: Candidate, defining: list[Use]) -> Sentence | None:
    """Prefer a firm sentence that stands alone, then the glossary, then the best that is left."""
    alone = [use for use in defining if stands_alone(use)]
    if firm := [use for use in alone if candidate.cues[use] in _FIRM]:
        return firm[0].sentence
    return candidate.glossary or next((use.sentence for use in [*alone, *defining]), None)


def _through_adjective(compound: Candidate, found: dict[str, Introduction]) -> Introduction | None:
    """Define "equilateral triangle" by "A triangle with equal sides is called equilateral"."""
    adjective, noun = compound.words
    lent = found.get(adjective)
    if not lent or lent.definition is not lent.use.sentence or not lent.use.before:
        return None
    is_adjective = lent.use.before.text in ("called", "is", "are", "be", "termed")
    subject = lent.use.sentence.words[: min(lent.use.first, MAX_SUBJECT_WORDS)]
    has_noun = any(word.key == noun for word in subject)
    return lent if is_adjective and has_noun else None
