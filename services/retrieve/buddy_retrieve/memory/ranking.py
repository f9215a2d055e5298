"""Fuses the channels into one ranking of a space's memories."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from buddy_retrieve.memory import channels
from buddy_retrieve.memory.corpus import Corpus, Scores, Table
from buddy_retrieve.memory.query import Query
from buddy_shared.contracts.memory import Channel, Fusion

# In a small memory, a lone match would otherwise stand no further out than a poor one.
LEAST_SPREAD = {"keyword": 0.5, "dense": 0.07}
RANK_OFFSET = 60
# A rank counts for about as much as a score that is this many deviations above the mean.
TOP_RANK = 5.0
# What the speaker counts for when that is only "I".
OWN_WORDS = 0.2
MOST_NOVEL_WORDS = 10


@dataclass(frozen=True)
class Weights:
    """In standard deviations of a channel, but for the neighbours', which are shares."""

    keyword: float = 1.0
    dense: float = 2.4
    before: float = 0.1
    before_asking: float = 0.1
    after: float = 0.2
    thread_keyword: float = 0.7
    thread_dense: float = 0.3
    graph: float = 1.0
    speaker: float = 7.0
    time: float = 6.0
    facts: float = 0.5
    novelty: float = 0.6
    opening: float = 0.8
    dated: float = 0.6


@dataclass(frozen=True)
class Evidence:
    """What was looked up for a query: cosines, and the memories that the graph leads to."""

    cosines: Scores | None
    associated: dict[str, float]
    speakers: Collection[str]


def fused(
    corpus: Corpus,
    query: Query,
    evidence: Evidence,
    fusion: Fusion = "score",
    without: Collection[Channel] = (),
    weights: Weights = Weights(),
) -> Scores:
    table = corpus.table
    total = np.zeros(len(corpus.ids), np.float32)

    def add_text(
        name: str, scores: Scores, of_thread: Scores, weight: float, shared: float
    ) -> None:
        nonlocal total
        own = _standard(scores, LEAST_SPREAD[name])
        if "context" not in without:
            own = _standard(_with_neighbours(own, table, weights), 1)
            total += shared * _scaled(_standard(of_thread, LEAST_SPREAD[name]), fusion)
        total += weight * _scaled(own, fusion)

    if "keyword" not in without:
        scores, of_thread = (channels.bm25(corpus, query.stems, by) for by in (None, table.thread))
        add_text("keyword", scores, of_thread, weights.keyword, weights.thread_keyword)
    if "dense" not in without and (cosines := evidence.cosines) is not None:
        scores = np.nan_to_num(cosines, nan=float(np.nanmean(cosines)))
        of_thread = channels.best_in_thread(scores, table)
        add_text("dense", scores, of_thread, weights.dense, weights.thread_dense)
    if "graph" not in without:
        total += weights.facts * table.has_facts
        for memory_id, strength in evidence.associated.items():
            if memory_id in corpus.row_of:
                total[corpus.row_of[memory_id]] += weights.graph * strength
    if "speaker" not in without:
        wanted = [corpus.speakers[each] for each in evidence.speakers if each in corpus.speakers]
        # "My flight" may well be in a calendar or in someone's mail.
        share = 1 if any(query.people) else OWN_WORDS
        total += share * weights.speaker * np.isin(table.speaker, wanted)
    if "time" not in without and query.period:
        total += weights.time * channels.timeliness(table, query.period, any_year=query.any_year)
    # What is asked about later is mostly news: it opens a talk, has a date, and brings new words.
    total += weights.novelty * np.log1p(np.minimum(table.novel, MOST_NOVEL_WORDS))
    total += weights.opening * ((table.before < 0) & (table.after >= 0))
    total[table.spoken_of[:, 0]] += weights.dated
    return total


def _with_neighbours(scores: Scores, table: Table, weights: Weights) -> Scores:
    """A turn often says only "Yes, last week", and its subject is in the turn before."""
    above = np.maximum(scores, 0)
    before, after = channels.shifted(above, table.before), channels.shifted(above, table.after)
    answers = channels.shifted(above * table.asks, table.before)
    mixed: Scores = (
        scores
        + weights.before * (before + channels.shifted(before, table.before) / 2)
        + weights.after * (after + channels.shifted(after, table.after) / 2)
        + weights.before_asking * answers
    )
    return mixed


def _standard(scores: Scores, least_spread: float) -> Scores:
    standard: Scores = (scores - scores.mean()) / max(float(scores.std()), least_spread)
    return standard


def _scaled(scores: Scores, fusion: Fusion) -> Scores:
    """Reciprocal rank fusion keeps only the order of each channel. Equal scores share a rank."""
    if fusion == "score":
        return scores
    ranks = np.searchsorted(np.sort(-scores), -scores)
    reciprocal: Scores = (TOP_RANK * RANK_OFFSET / (RANK_OFFSET + ranks)).astype(np.float32)
    return reciprocal
