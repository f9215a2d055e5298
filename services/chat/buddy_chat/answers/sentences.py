"""Picks the sentences of some passages that answer a question, or none."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from buddy_chat.answers.questions import Asked
from buddy_shared.contracts.refs import Citation
from buddy_shared.contracts.retrieve import Hit
from buddy_shared.text.keywords import keywords

MAX_SENTENCES = 3
MIN_WORDS = 4

# Coverage is the share of the question's words, weighted by rarity, that a sentence accounts for.
# A word counts for less when it is only nearby, in the same passage or its heading.
NEARBY = 0.6
ENOUGH_COVERAGE = 0.65
# Where the passage is close in meaning, the question may be put in other words.
CLOSE_IN_MEANING = 0.5
ENOUGH_COVERAGE_WHEN_CLOSE = 0.4
# Where it is far in meaning, shared words are a coincidence.
FAR_IN_MEANING = 0.25

# A second or third sentence has to be nearly as good as the first.
NEARLY = 0.85
PASSAGE_WEIGHT = 0.6


@dataclass(frozen=True)
class _Candidate:
    citation: Citation
    words: frozenset[str]
    score: float
    position: tuple[int, int]


def best_sentences(asked: Asked, hits: Sequence[Hit]) -> list[Citation]:
    """Give sentences by passage, the best passage first, and in reading order within each."""
    if not asked.terms:
        return []
    passages = [frozenset(keywords(hit.searchable)) for hit in hits]
    rarity = {
        term: math.log(1 + (len(hits) + 1) / (1 + sum(term in words for words in passages)))
        for term in sorted(asked.terms)
    }
    candidates = [
        candidate
        for rank, (hit, words) in enumerate(zip(hits, passages, strict=True))
        for candidate in _candidates(rank, hit, words, rarity)
    ]
    chosen: list[_Candidate] = []
    for candidate in sorted(candidates, key=lambda each: -each.score):
        if chosen and (len(chosen) == MAX_SENTENCES or candidate.score < NEARLY * chosen[0].score):
            break
        if not any(_repeats(candidate.words, other.words) for other in chosen):
            chosen.append(candidate)
    order = list(dict.fromkeys(each.position[0] for each in chosen))
    chosen.sort(key=lambda each: (order.index(each.position[0]), each.position[1]))
    return [each.citation for each in chosen]


def _candidates(
    rank: int, hit: Hit, nearby: frozenset[str], rarity: Mapping[str, float]
) -> Iterator[_Candidate]:
    if hit.similarity is not None and hit.similarity < FAR_IN_MEANING:
        return
    close = hit.similarity is not None and hit.similarity >= CLOSE_IN_MEANING
    for start, end in hit.sentences:
        text = hit.text[start:end]
        words = frozenset(keywords(text))
        covered = sum(
            weight * (1 if term in words else NEARBY if term in nearby else 0)
            for term, weight in rarity.items()
        )
        coverage = covered / sum(rarity.values())
        enough = coverage >= (ENOUGH_COVERAGE_WHEN_CLOSE if close else ENOUGH_COVERAGE)
        if enough and not words.isdisjoint(rarity) and _tells_something(text):
            score = (coverage + PASSAGE_WEIGHT * hit.score) * _wholeness(text)
            yield _Candidate(Citation(ref=hit.ref, quote=text), words, score, (rank, start))


def _tells_something(sentence: str) -> bool:
    return len(sentence.split()) >= MIN_WORDS and not sentence.endswith(("?", "？"))


def _wholeness(sentence: str) -> float:
    """Mark down what a page end has cut, and what only leads into a list or a listing."""
    ends = sentence.rstrip('”’")').endswith((".", "!", "。", "！"))
    return 1.0 if ends and not sentence[0].islower() else 0.8


def _repeats(words: frozenset[str], other: frozenset[str]) -> bool:
    return len(words & other) >= 0.8 * min(len(words), len(other))
