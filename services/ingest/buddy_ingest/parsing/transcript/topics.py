"""Find where a lecture moves from one topic to the next.

A topic is a stretch whose words predict one another (Utiyama and Isahara's model), and it starts
by preference where the speaker pauses or announces something new.
"""

import math
import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from buddy_ingest.parsing.transcript.cutting import off_target
from buddy_ingest.parsing.transcript.naming import Namer
from buddy_ingest.parsing.transcript.sentences import Sentence
from buddy_ingest.parsing.transcript.subjects import subject_words

_FEWEST_TOPICS, _MOST_TOPICS = 5, 10
# Lengths are in words. A lecturer says about 160 a minute.
_SHORTEST_TOPIC = 60
_SUBTOPIC = 550
_LONG_LECTURE = 3000
# So many places are tried as boundaries, however long the lecture is.
_CANDIDATES = 240
_NEARBY = 4
_PRIOR = 0.3
_SHIFT_WEIGHT = 9.0
_EVENNESS = 18.0

_ANNOUNCEMENT = re.compile(
    r"\b(?:(?:let's|let me|(?:want|going|like) to|gonna|we'll|will) (?:now )?"
    r"(?:talk|move|turn|switch|cover|discuss|introduce|look at|take a look|get started)"
    r"|(?:next|last|final|another|other) (?:thing|topic|part|step|concept|section|question is)"
    r"|brings (?:us|me) to|moving on|so far|now that (?:we|you)|to (?:sum|wrap) up)\b"
    r"|接下来|下面我们|(?:我们|再|先)来(?:看|讲|聊|谈|说)|(?:另|下|最后|还有)一个|讲一?[讲下]|介绍",
    re.IGNORECASE,
)
_FRESH_START = re.compile(
    r"(?:(?:so|and|but) )?(?:okay|ok|all right|alright|now|next|finally|let's|another|anyway)\b"
    r"|好[，的了]|那?么?现在|此外|另外|最后|首先",
    re.IGNORECASE,
)
_CARRIES_ON = re.compile(
    r"(?:and|but|or|because|which|then|it|this|that|these|they|therefore|for example|secondly)\b"
    r"|所以|因此|因为|但是|然后|这|它|而|也就是",
    re.IGNORECASE,
)
_CLOSES = re.compile(r"(?i)any (?:other |more )?questions|make sense|有(?:什么|啥|没有)问题")
_PUT_OFF = re.compile(r"(?i)\b(?:later|in a (?:second|moment|bit|minute))\b|稍后|一会儿?|以后")


class Topic(NamedTuple):
    first: int
    level: int
    title: str


def shifts(sentences: Sequence[Sentence]) -> list[float]:
    """Say how much of a fresh start each sentence makes, by its wording and the pause before it."""
    found = [0.0]
    for before, sentence in pairwise(sentences):
        text = sentence.text
        shift = min(1.0, before.words[-1].pause / 2)
        shift += 1.5 * bool(_ANNOUNCEMENT.search(text) and not _PUT_OFF.search(text))
        shift += 0.8 if _FRESH_START.match(text) else -0.7 * bool(_CARRIES_ON.match(text))
        found.append(shift + bool(_CLOSES.search(before.text)) - bool(_CLOSES.search(text)))
    return found


def find_topics(sentences: Sequence[Sentence], shifts: Sequence[float]) -> list[Topic]:
    """Give five to ten topics, or fewer for a short clip, and subtopics in a long lecture."""
    splitter = _Splitter(sentences, shifts)
    namer = Namer([sentence.text for sentence in sentences])
    total = splitter.length(0, len(sentences))
    wanted = min(max(round(math.sqrt(total / 120)), _FEWEST_TOPICS), _MOST_TOPICS)
    spans = splitter.split(0, len(sentences), min(wanted, int(total / _SHORTEST_TOPIC)))
    topics, subtopics = [], []
    taken: list[str] = []
    for first, end in spans:
        title, keys = namer.title(first, end, taken)
        topics.append(Topic(first, 1, title))
        taken += keys
    for first, end in spans if total >= _LONG_LECTURE else []:
        parts = splitter.split(first, end, round(splitter.length(first, end) / _SUBTOPIC))
        taken = []
        for start, stop in parts if len(parts) > 1 else []:
            title, keys = namer.title(start, stop, taken)
            subtopics.append(Topic(start, 2, title))
            taken += keys
    return sorted(topics + subtopics)


class _Splitter:
    def __init__(self, sentences: Sequence[Sentence], shifts: Sequence[float]) -> None:
        self._shifts = shifts
        self._words = [subject_words(sentence.text) for sentence in sentences]
        self._positions = list(accumulate((each.length for each in sentences), initial=0.0))

    def length(self, first: int, end: int) -> float:
        return self._positions[end] - self._positions[first]

    def split(self, first: int, end: int, count: int) -> list[tuple[int, int]]:
        """Cut the sentences from `first` to `end` into `count` topics, if there are so many."""
        stride = math.ceil((end - first) / _CANDIDATES)
        windows = (range(at, min(at + stride, end)) for at in range(first + 1, end, stride))
        places = [first, *(max(window, key=self._shifts.__getitem__) for window in windows), end]
        count = min(count, len(places) - 1, 3 * _MOST_TOPICS)
        if count < 2:
            return [(first, end)]
        cuts = self._best(places, count)
        if stride > 1:
            # Only one sentence in each window was tried, so look again around those that won.
            near = {cut + step for cut in cuts[1:-1] for step in range(-_NEARBY, _NEARBY + 1)}
            cuts = self._best([first, *sorted(at for at in near if first < at < end), end], count)
        return list(pairwise(cuts))

    def _best(self, places: list[int], count: int) -> list[int]:
        first, end = places[0], places[-1]
        scores = self._scores(places, self.length(first, end) / count)
        best: dict[int, tuple[float, list[int]]] = {first: (0.0, [first])}
        for _ in range(count):
            reached, best = best, {}
            for start, (so_far, cuts) in reached.items():
                for stop, score in scores.get(start, []):
                    if stop not in best or so_far + score > best[stop][0]:
                        best[stop] = (so_far + score, [*cuts, stop])
        return best[end][1] if end in best else [first, end]

    def _scores(self, places: list[int], usual: float) -> dict[int, list[tuple[int, float]]]:
        """For each start, give each end with the log probability of the topic between them."""
        unseen = {word: 0 for each in self._words[places[0] : places[-1]] for word in each}
        spare = _PRIOR * len(unseen)
        unevenness = off_target(usual, _EVENNESS)
        scores: dict[int, list[tuple[int, float]]] = {}
        for index, start in enumerate(places[:-1]):
            seen, total, score = dict(unseen), 0, _SHIFT_WEIGHT * self._shifts[start]
            scores[start] = []
            for since, stop in pairwise(places[index:]):
                for words in self._words[since:stop]:
                    for word in words:
                        score += math.log((seen[word] + _PRIOR) / (total + spare))
                        seen[word] += 1
                        total += 1
                scores[start].append((stop, score - unevenness(self.length(start, stop))))
                if self.length(start, stop) > 3 * usual:
                    break
        return scores
