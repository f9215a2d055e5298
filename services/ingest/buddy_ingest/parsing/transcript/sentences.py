"""Group timed words into sentences, restoring the stops that automatic captions lack."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from buddy_ingest.parsing.characters import UNSPACED
from buddy_ingest.parsing.transcript import chinese_stops, english_stops
from buddy_ingest.parsing.transcript.cutting import best_cuts, off_target
from buddy_ingest.parsing.transcript.speech import Word
from buddy_shared.text.sentences import sentence_spans

# Lengths are in English words, of which a Chinese character is worth about 0.6.
_USUAL, _LONGEST = 16, 55
_CHARACTER = 0.6
# A punctuated file is trusted until it runs on for this long.
_RUN_ON = 90
# Nobody holds a sentence over a silence of this many seconds.
_SILENCE = 20
# The library that finds sentences is quadratic in the characters between two spaces.
_LONGEST_UNSPACED = 4000


@dataclass
class Sentence:
    words: list[Word]

    @cached_property
    def text(self) -> str:
        return self.words[0].text + "".join(word.joint + word.text for word in self.words[1:])

    @property
    def start(self) -> float:
        return self.words[0].start

    @property
    def end(self) -> float:
        return self.words[-1].end

    @cached_property
    def length(self) -> float:
        return sum(map(_length, self.words))


def restore_sentences(words: list[Word]) -> tuple[list[Sentence], bool]:
    """Give the sentences, and whether their stops had to be guessed. No word is changed."""
    runs = list(_runs(words))
    stops = sum(word.has_stop for word in words)
    is_bare = sum(map(_length, words)) > _LONGEST * stops
    sentences: list[Sentence] = []
    for run in runs:
        if is_bare or run.length > _RUN_ON:
            sentences += _punctuate(run)
        else:
            sentences.append(run)
    return sentences, is_bare


def _runs(words: list[Word]) -> Iterator[Sentence]:
    """Split at the boundaries that the file itself shows."""
    ends = _sentence_ends(words)
    start = 0
    for at, (before, word) in enumerate(pairwise(words), start=1):
        if at - 1 in ends or word.starts_turn or word.start - before.end > _SILENCE:
            yield Sentence(words[start:at])
            start = at
    yield Sentence(words[start:])


def _sentence_ends(words: list[Word]) -> set[int]:
    """Find the words whose stop ends a sentence, and not an abbreviation."""
    ends = list(accumulate(len(word.joint + word.text) for word in words))
    spans = (span for start, text in _stretches(words) for span in sentence_spans(text, start))
    found = {bisect_left(ends, end) for _, end in spans}
    return {at for at in found if words[at].has_stop}


def _stretches(words: list[Word]) -> Iterator[tuple[int, str]]:
    """Give the whole text with its offset, cut only where it has had no space for very long."""
    start, unspaced, pieces = 0, 0, list[str]()
    for word in words:
        unspaced = len(word.text) + (0 if word.joint else unspaced)
        pieces.append(word.joint + word.text)
        if unspaced > _LONGEST_UNSPACED:
            yield start, (text := "".join(pieces))
            start, unspaced, pieces = start + len(text), 0, []
    yield start, "".join(pieces)


def _punctuate(run: Sentence) -> Iterator[Sentence]:
    unspaced = len(UNSPACED.findall(run.text))
    rules = chinese_stops if 2 * unspaced > len(run.words) else english_stops
    positions = list(accumulate(map(_length, run.words), initial=0.0))
    cuts = best_cuts(positions, rules.merits(run.words), off_target(_USUAL, 1.2), _LONGEST)
    for start, end in pairwise(cuts):
        rules.finish(run.words[start:end])
        if end < len(run.words) and run.words[end - 1].text.endswith(("。", "？")):
            run.words[end].joint = ""
        yield Sentence(run.words[start:end])


def _length(word: Word) -> float:
    return max(1.0, _CHARACTER * len(UNSPACED.findall(word.text)))
