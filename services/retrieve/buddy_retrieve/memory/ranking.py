"""Fuses the channels into one ranking of a space's memories."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from buddy_retrieve.memory import channels
from buddy_retrieve.memory.corpus import Corpus, Scores, Table
from buddy_retrieve.memory.query import Query
from buddy_shared.contracts.memory import Channel, Fusion

RANK_OFFSET = 60
# A rank counts for about as much as a score that is this many deviations above the mean.
TOP_RANK = 5.0
# What the speaker counts for when that is only "I".
OWN_WORDS = 0.2
MOST_NOVEL_WORDS = 10


class Text(NamedTuple):
    """What a channel's score counts for, and that of the whole thread.

    A turn takes shares of the scores `before` and `after` it, and more after one that is `asking`.
    In a small memory, deviations are taken to be `least_spread`, or any match would stand far out.
    """

    own: float
    thread: float
    before: float
    asking: float
    after: float
    least_spread: float


class Weights(NamedTuple):
    """In standard deviations of a channel."""

    keyword: Text = Text(1.0, 0.7, before=0.4, asking=0.5, after=0.4, least_spread=0.5)
    dense: Text = Text(2.4, 0.3, before=0.15, asking=0.05, after=0.15, least_spread=0.07)
    graph: float = 1.0
    speaker: float = 7.0
    time: float = 6.0
    facts: float = 0.5
    novelty: float = 0.6
    opening: float = 0.8
    dated: float = 0.6


USUAL = Weights()
# The items of a list are told on different days, so one match should not bring its neighbours.
FOR_A_LIST = Weights(
    keyword=USUAL.keyword._replace(before=0.1, asking=0.1, after=0.1),
    dense=USUAL.dense._replace(before=0, asking=0, after=0),
)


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
) -> Scores:
    table, weights = corpus.table, FOR_A_LIST if query.wants_several else USUAL
    total = np.zeros(len(corpus.ids), np.float32)

    if "keyword" not in without:
        scores, of_thread = (channels.bm25(corpus, query.stems, by) for by in (None, table.thread))
        total += _text_score(scores, of_thread, table, weights.keyword, fusion, without)
    if "dense" not in without and (cosines := evidence.cosines) is not None:
        scores = np.nan_to_num(cosines, nan=float(np.nanmean(cosines)))
        of_thread = channels.best_in_thread(scores, table)
        total += _text_score(scores, of_thread, table, weights.dense, fusion, without)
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


def _text_score(
    scores: Scores,
    of_thread: Scores,
    table: Table,
    text: Text,
    fusion: Fusion,
    without: Collection[Channel],
) -> Scores:
    own = _standard(scores, text.least_spread)
    if "context" in without:
        return text.own * _scaled(own, fusion)
    own = _standard(_with_neighbours(own, table, text), 1)
    shared = _standard(of_thread, text.least_spread)
    return text.own * _scaled(own, fusion) + text.thread * _scaled(shared, fusion)


def _with_neighbours(scores: Scores, table: Table, shares: Text) -> Scores:
    """A turn often says only "Yes, last week", and its subject is in the turn before."""
    above = np.maximum(scores, 0)
    before, after = channels.shifted(above, table.before), channels.shifted(above, table.after)
    answers = channels.shifted(above * table.asks, table.before)
    mixed: Scores = (
        scores
        + shares.before * (before + channels.shifted(before, table.before) / 2)
        + shares.after * (after + channels.shifted(after, table.after) / 2)
        + shares.asking * answers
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
