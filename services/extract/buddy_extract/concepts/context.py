"""The concepts that a book uses while it introduces another, and how much each use says."""

from collections.abc import Iterator
from dataclasses import dataclass

from buddy_extract.concepts.prose import Sentence
from buddy_extract.concepts.selection import Concept

# How strongly a concept's place in the introduction of another says that the other needs it.
IN_DEFINITION = 1.0
IN_NAME = 0.9
IN_INTRODUCTION = 0.8
# The same for the sentences around the introduction, and those under a heading, by distance.
NEARBY = {-1: 0.65, 1: 0.6, -2: 0.5, 2: 0.5, -3: 0.35, 3: 0.35}
UNDER_HEADING = {1: 0.7, 2: 0.7, 3: 0.6, 4: 0.5, 5: 0.35}
# A nearby sentence keeps this share of its strength when it is in another paragraph.
OTHER_PARAGRAPH = 0.6
# The strength of a concept that is in every sentence about another, and the least share to count.
IN_COMPANY = 0.9
MIN_COMPANION_SHARE = 0.1
# Later sentences put a concept to use, and say little about what it rests on.
MAX_COMPANION_SENTENCES = 40


@dataclass(frozen=True, slots=True)
class Evidence:
    """A sentence that uses the concept `key` to introduce another."""

    key: str
    strength: float
    sentence: Sentence


class Context:
    """Where each concept that the book teaches is used."""

    def __init__(self, taught: list[Concept], sentences: list[Sentence]) -> None:
        self._taught = {concept.key: concept for concept in taught}
        self._sentences = sentences
        self._keys = _keys_by_sentence(taught)

    def evidence(self, concept: Concept) -> Iterator[Evidence]:
        """Yield the taught concepts in a concept's name, its introduction and its company."""
        introduction = concept.introduction
        for key in self._in_name(concept):
            yield Evidence(key, IN_NAME, introduction.definition or introduction.use.sentence)
        for sentence, strength in self._introducing(concept).items():
            for key in self._keys.get(sentence, []):
                if key != concept.key:
                    yield Evidence(key, strength, sentence)
        yield from self._companions(concept)

    def _companions(self, concept: Concept) -> Iterator[Evidence]:
        """Yield the concepts that the book seldom does without when it speaks of this one."""
        uses = (use for use in concept.uses if use.is_whole)
        sentences = list(dict.fromkeys(use.sentence for use in uses))[:MAX_COMPANION_SENTENCES]
        shared: dict[str, list[Sentence]] = {}
        for sentence in sentences:
            for key in self._keys.get(sentence, []):
                shared.setdefault(key, []).append(sentence)
        for key, together in shared.items():
            share = len(together) / (len(sentences) + 1)
            if key != concept.key and len(together) > 1 and share >= MIN_COMPANION_SHARE:
                yield Evidence(key, IN_COMPANY * share**0.5, together[0])

    def _in_name(self, concept: Concept) -> Iterator[str]:
        """Yield the longest taught concepts that end and open a name."""
        words = concept.key.split()
        endings = (" ".join(words[cut:]) for cut in range(1, len(words)))
        openings = (" ".join(words[:cut]) for cut in range(len(words) - 1, 0, -1))
        for keys in (endings, openings):
            part = next((self._taught[key] for key in keys if key in self._taught), None)
            if part and part.introduction is not concept.introduction:
                yield part.key

    def _introducing(self, concept: Concept) -> dict[Sentence, float]:
        use = concept.introduction.use
        here = use.sentence
        if not concept.is_taught and not here.is_heading:
            return {}
        found = {}
        for step, strength in (UNDER_HEADING if here.is_heading else NEARBY).items():
            if 0 <= here.number + step < len(self._sentences):
                near = self._sentences[here.number + step]
                if near.passage.section == here.passage.section and not near.is_heading:
                    apart = near.passage is not here.passage and not here.is_heading
                    found[near] = strength * (OTHER_PARAGRAPH if apart else 1)
        if not here.is_heading:
            found[here] = IN_DEFINITION if use in concept.candidate.cues else IN_INTRODUCTION
        for definition in (concept.introduction.definition, concept.candidate.glossary):
            if definition:
                found[definition] = IN_DEFINITION
        return found


def _keys_by_sentence(concepts: list[Concept]) -> dict[Sentence, list[str]]:
    """List each sentence's concepts, less those that are only part of a longer one."""
    placed: dict[Sentence, list[tuple[int, int, str]]] = {}
    for concept in concepts:
        for use in concept.uses:
            if not use.is_miscut:
                placed.setdefault(use.sentence, []).append((use.first, use.last, concept.key))
    keys = {}
    for sentence, places in placed.items():
        outermost, reached = [], 0
        for _, last, key in sorted(places, key=lambda place: (place[0], -place[1])):
            if last > reached:
                outermost.append(key)
                reached = last
        keys[sentence] = list(dict.fromkeys(outermost))
    return keys
