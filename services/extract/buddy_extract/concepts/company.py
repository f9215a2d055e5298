"""The words that go with a concept in one book, which tell one sense of its name from another."""

from collections import Counter
from math import hypot, sqrt

from buddy_extract.concepts.lexicon import BORROWED, NO_SUBJECT
from buddy_extract.concepts.prose import Sentence
from buddy_extract.concepts.selection import Concept
from buddy_shared.text.chinese import has_han
from buddy_shared.text.keywords import stem

MAX_STEMS = 25
# What a word counts for in the definition, and in a sentence beside one that uses the concept.
# In a sentence that uses it, a word counts 1.
IN_DEFINITION = 3.0
BESIDE = 0.4
# A word from the name of a concept marks the subject. Others may be only the author's habits.
IN_VOCABULARY = 2.5
# A tree has roots and leaves in every subject, so such words are weak evidence of a sense.
IF_BORROWED = 0.15
# The subject of the whole book counts as this many sentences, and so speaks for a rare term.
SUBJECT_SENTENCES = 3.0
# The sentences from its introduction on settle a concept's sense, and more only cost time.
MAX_SENTENCES = 30


class Company:
    """The stems of each sentence of a book, and of the book as a whole."""

    def __init__(self, concepts: list[Concept], sentences: list[Sentence]) -> None:
        self._stems = [_stems(sentence) for sentence in sentences]
        self._worth = {word: IN_VOCABULARY for c in concepts for word in _own_stems(c, [c.key])}
        self._worth |= dict.fromkeys(map(stem, BORROWED), IF_BORROWED)
        counts = Counter(word for stems in self._stems for word in stems)
        self._subject = {
            word: SUBJECT_SENTENCES * count / len(sentences)
            for word, count in counts.most_common(2 * MAX_STEMS)
        }

    def of(self, concept: Concept) -> dict[str, float]:
        """Weigh the stems that go with a concept, other than its own, as a vector of length 1."""
        counts = dict(self._subject)
        for number, weight in self._sentences(concept).items():
            for word in self._stems[number]:
                counts[word] = counts.get(word, 0) + weight
        own = _own_stems(concept, concept.candidate.names)
        weights = {
            word: count * self._worth.get(word, 1)
            for word, count in counts.items()
            if word not in own
        }
        best = sorted(weights, key=lambda word: (-weights[word], word))[:MAX_STEMS]
        length = hypot(*(sqrt(weights[word]) for word in best))
        return {word: round(sqrt(weights[word]) / length, 3) for word in best}

    def _sentences(self, concept: Concept) -> dict[int, float]:
        introduced = concept.introduction.use.sentence.number
        numbers = {use.sentence.number for use in concept.uses}
        using = sorted(numbers, key=lambda number: (number < introduced, number))[:MAX_SENTENCES]
        beside = (number + step for number in using for step in (-1, 1))
        weights = {number: BESIDE for number in beside if 0 <= number < len(self._stems)}
        weights |= dict.fromkeys(using, 1.0)
        if definition := concept.introduction.definition:
            weights[definition.number] = IN_DEFINITION
        return weights


def _own_stems(concept: Concept, keys: list[str]) -> set[str]:
    """A key has a Chinese word as its characters, so the words are taken from a use."""
    chinese = (word.key for word in concept.introduction.use.words if has_han(word.key))
    return {*chinese, *(stem(word) for key in keys for word in key.split())}


def _stems(sentence: Sentence) -> list[str]:
    words = (word for word in sentence.words if word.is_word and word.style != "code")
    keys = (word.key for word in words if len(word.key) > 2 and word.key not in NO_SUBJECT)
    return list(dict.fromkeys(map(stem, keys)))
