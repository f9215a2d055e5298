"""How likely a phrase is to be one that a student would note. The weights are set, not learnt."""

from collections import Counter
from math import exp, log1p, log10

from buddy_extract.concepts.candidates import Candidate
from buddy_extract.concepts.cues import Cue
from buddy_extract.concepts.introductions import Introduction
from buddy_extract.concepts.phrases import Use
from buddy_extract.concepts.prose import Sentence
from buddy_extract.keyterms.grammar import Grammar
from buddy_extract.keyterms.introductions import fills_heading

# What each sign adds to the log odds.
BIAS = -4.2
KEYNESS = 0.8  # for each factor of ten by which the text uses it more than the language does
RECURRENCE = 0.55  # for each e-fold of its uses as a whole phrase
DEFINED = 1.3
NAMED = 0.7
TITLED = 1.0
MARKED = 0.5
COMPOUND = 0.6

MIN_TERMHOOD = 0.2
# Past these, a word is merely unknown to the dictionary, or on every page.
MAX_KEYNESS = 3.0
MAX_USES = 25
# In a short text every word is frequent, so rates are taken over this many more words.
SPARE_WORDS = 3000
# A phrase that nothing singles out must be this key, and recur: more often, the longer the text.
MIN_KEYNESS = 1.5
MIN_KEYNESS_IF_OFTEN = 1.3
MIN_USES = ((2000, 4), (200, 3), (0, 2))
# It must stand whole in this share of its uses. A common word is mostly met in longer phrases,
# so it is enough that it stands whole, or as a noun, this often.
MIN_WHOLE_SHARE = 0.2
OFTEN = 8
# A phrase that is defined and never used again must be this key.
MIN_PASSING_KEYNESS = 2.0
# Words that only happen to meet do so in less than this share of the uses of the rarer one.
MIN_COHESION = 0.1


class Scales:
    def __init__(self, sentences: list[Sentence], grammar: Grammar) -> None:
        self._grammar = grammar
        self._counts = Counter(word.key for sentence in sentences for word in sentence.words)
        self._length = self._counts.total() + SPARE_WORDS
        self._min_uses = next(uses for length, uses in MIN_USES if len(sentences) >= length)

    def termhood(self, candidate: Candidate, introduction: Introduction) -> float:
        """Give 0 for a phrase that is no term."""
        uses, cue = candidate.uses, candidate.cues.get(introduction.use)
        sample = next(use for use in uses if use.key == candidate.key)
        whole = len({use.sentence for use in uses if use.is_whole or use in candidate.cues})
        defined = introduction.definition is not None
        named = defined and cue in (Cue.NAMED, Cue.DECLARED)
        titled = any(map(fills_heading, uses))
        marked = any(use.mark for use in uses)
        keyness = self._keyness(sample)
        if self._grammar.is_empty(sample) and not named:
            return 0
        equated = defined and cue is Cue.EQUATED and keyness >= MIN_PASSING_KEYNESS
        singled_out = named or equated or (whole > 1 and defined + titled + marked > 0)
        is_key = keyness >= (MIN_KEYNESS_IF_OFTEN if whole >= OFTEN else MIN_KEYNESS)
        if not (singled_out or (is_key and self._recurs(uses, whole))):
            return 0
        if not (named or equated or (defined and titled) or self._is_noun(sample, candidate)):
            return 0
        odds = (
            BIAS
            + KEYNESS * keyness
            + RECURRENCE * log1p(min(whole, MAX_USES))
            + DEFINED * defined
            + NAMED * named
            + TITLED * titled
            + MARKED * marked
            + COMPOUND * (len(sample.words) > 1)
        )
        termhood = 1 / (1 + exp(-odds))
        return termhood if termhood >= MIN_TERMHOOD else 0

    def _keyness(self, use: Use) -> float:
        """A phrase is as key as the keyest of its words."""
        ratio = max(
            self._counts[word.key] / self._length / self._grammar.usual_rate(word)
            for word in use.words
        )
        return max(0, min(log10(ratio), MAX_KEYNESS))

    def _recurs(self, uses: list[Use], whole: int) -> bool:
        rarest = min(self._counts[word.key] for word in uses[0].words)
        is_compound = len(uses[0].words) > 1
        return (
            whole >= max(2, self._min_uses - is_compound, min(OFTEN, MIN_WHOLE_SHARE * len(uses)))
            and len(uses) >= MIN_COHESION * rarest
        )

    def _is_noun(self, sample: Use, candidate: Candidate) -> bool:
        if not (share := self._grammar.noun_share(sample)):
            return True
        nouns = sum(use in candidate.cues or self._grammar.is_noun(use) for use in candidate.uses)
        return nouns >= max(2, min(OFTEN, share * len(candidate.uses)))
