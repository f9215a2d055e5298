"""Which phrases are the book's concepts, and which are its examples, names and passing words."""

from collections import Counter
from dataclasses import dataclass

from buddy_extract.concepts.candidates import Candidate
from buddy_extract.concepts.cues import Cue
from buddy_extract.concepts.introductions import Introduction
from buddy_extract.concepts.model import Logistic
from buddy_extract.concepts.profiles import Profile
from buddy_extract.concepts.screening import screen

# A phrase is kept when it is at least this likely to be in the book's index.
MIN_TERMHOOD = 0.12
# It must be this likely when nothing but its recurrence ties it to what the text teaches.
MIN_STRAY_TERMHOOD = 0.4
# What the author defines, or puts in the index, counts for at least this, whatever the model says.
DEFINED_TERMHOOD = 0.15
INDEXED_TERMHOOD = 0.6
# A book that defines this many terms has shown its vocabulary, and the rest is examples.
RICH_VOCABULARY = 30


@dataclass(slots=True, eq=False)
class Concept:
    """A chosen phrase. `termhood` is the chance that the book's author would index it."""

    candidate: Candidate
    introduction: Introduction
    termhood: float

    @property
    def key(self) -> str:
        return self.candidate.key

    @property
    def is_taught(self) -> bool:
        """Whether the book explains the concept, even if in no one sentence."""
        use = self.introduction.use
        named = self.candidate.cues.get(use) is Cue.NAMED
        return bool(self.introduction.definition or use.is_emphasised or named)


def choose(profiles: list[Profile], model: Logistic) -> list[Concept]:
    """Keep the eligible phrases that the book defines or the model believes in."""
    concepts = []
    for profile, bar in eligible(profiles).items():
        termhood = max(
            model.probability(profile.features),
            DEFINED_TERMHOOD * (profile.introduction.definition is not None),
            INDEXED_TERMHOOD * profile.candidate.indexed,
        )
        if termhood >= bar:
            concepts.append(Concept(profile.candidate, profile.introduction, termhood))
    return concepts


def eligible(profiles: list[Profile]) -> dict[Profile, float]:
    """Give the termhood that each phrase must reach.

    Running examples are left out by rule, because indexes list them and so the model cannot learn
    to: they recur, but are never singled out, and share no words with what the book defines.
    """
    screened = screen(profiles)
    vocabulary = _Vocabulary([each.key for each in screened if each.introduction.definition])
    bars = {}
    for each in screened:
        dwelt_on = each.is_in_brief_text and not vocabulary.is_rich
        if _is_singled_out(each) or dwelt_on or vocabulary.has_kin(each.candidate.words):
            bars[each] = MIN_TERMHOOD
        elif not vocabulary.is_rich or each.candidate.indexed or _looks_technical(each):
            bars[each] = MIN_STRAY_TERMHOOD
    return bars


class _Vocabulary:
    """The words from which the book builds the terms that it defines."""

    def __init__(self, defined: list[str]) -> None:
        self.is_rich = len(defined) >= RICH_VOCABULARY
        self._defined = set(defined)
        self._heads = Counter(key.split()[-1] for key in defined)
        self._words = {word for key in defined for word in key.split()}

    def has_kin(self, words: list[str]) -> bool:
        """Tell "exponential distribution" from "birth weight" in a book on statistics."""
        if self._heads[words[-1]] > 1:
            return True
        return len(words) > 1 and (words[-1] in self._defined or self._words.issuperset(words))


def _looks_technical(profile: Profile) -> bool:
    """Tell "null hypothesis", which a book may take as known, from "birth weight"."""
    features = profile.features
    return bool(features["modifier_defined"] or (features["noun_ending"] and features["two_words"]))


def _is_singled_out(profile: Profile) -> bool:
    signs = ("defined", "emphasised", "named", "in_heading", "has_acronym")
    return any(profile.features[sign] for sign in signs)
