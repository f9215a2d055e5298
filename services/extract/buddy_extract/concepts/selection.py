"""Which phrases are the book's concepts, and which are its examples, names and passing words."""

from collections import Counter
from dataclasses import dataclass

from buddy_extract.concepts.candidates import Candidate
from buddy_extract.concepts.cues import Cue
from buddy_extract.concepts.introductions import Introduction
from buddy_extract.concepts.lexicon import EMPTY_NOUNS
from buddy_extract.concepts.model import Logistic
from buddy_extract.concepts.phrases import Use
from buddy_extract.concepts.profiles import Profile
from buddy_extract.concepts.screening import screen
from buddy_extract.concepts.usage import true_uses

# A phrase is kept when it is at least this likely to be in the book's index.
MIN_TERMHOOD = 0.12
# It must be this likely when the author does nothing to single it out,
MIN_PLAIN_TERMHOOD = 0.2
# and this likely when nothing but its recurrence ties it to what the text teaches.
MIN_STRAY_TERMHOOD = 0.4
# What the author defines, or puts in the index, counts for at least this, whatever the model says.
DEFINED_TERMHOOD = 0.15
INDEXED_TERMHOOD = 0.6
# One word that is never explained is most often in its everyday sense, and keeps this share.
PLAIN_WORD_SHARE = 0.5
# A book that defines this many terms has shown its vocabulary, and the rest is examples.
RICH_VOCABULARY = 20


@dataclass(slots=True, eq=False)
class Concept:
    """A chosen phrase. `termhood` is about the chance that the author would index it.

    `uses` are those of the phrase's uses that mean the concept. One that `is_dwelt_on` is taught
    by being used.
    """

    candidate: Candidate
    introduction: Introduction
    termhood: float
    uses: list[Use]
    is_dwelt_on: bool = False

    @property
    def key(self) -> str:
        return self.candidate.key

    @property
    def is_taught(self) -> bool:
        """Whether the book explains the concept, even if in no one sentence."""
        use = self.introduction.use
        named = self.candidate.cues.get(use) is Cue.NAMED
        return bool(self.introduction.definition or use.is_emphasised or named or self.is_dwelt_on)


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
            termhood *= PLAIN_WORD_SHARE if _is_plain_word(profile) else 1
            uses = true_uses(profile.candidate, profile.introduction)
            concepts.append(Concept(profile.candidate, profile.introduction, termhood, uses))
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
        if _is_singled_out(each):
            bars[each] = MIN_TERMHOOD
        elif dwelt_on or vocabulary.has_kin(each.candidate.words):
            bars[each] = MIN_PLAIN_TERMHOOD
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
        head = words[-1]
        if head in self._defined:
            return True
        if len(words) == 1:
            return not self.is_rich and self._heads[head] > 1
        # A control group and a treatment group do not make a term of every group.
        return head not in EMPTY_NOUNS and (self._heads[head] > 1 or self._words.issuperset(words))


def _looks_technical(profile: Profile) -> bool:
    """Tell "null hypothesis", which a book may take as known, from "birth weight"."""
    features = profile.features
    return bool(features["modifier_defined"] or (features["noun_ending"] and features["two_words"]))


def _is_plain_word(profile: Profile) -> bool:
    features = profile.features
    explained = any(features[sign] for sign in ("defined", "emphasised", "named", "has_acronym"))
    return bool(features["one_word"]) and not (explained or profile.candidate.indexed)


def _is_singled_out(profile: Profile) -> bool:
    # Headings are full of everyday words, so one word must have a heading to itself.
    titled = "is_heading" if profile.features["one_word"] else "in_heading"
    signs = ("defined", "emphasised", "named", titled, "has_acronym")
    return profile.candidate.in_title or any(profile.features[sign] for sign in signs)
