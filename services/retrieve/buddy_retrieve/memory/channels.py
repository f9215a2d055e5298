"""Each way of scoring every memory for a query."""

from datetime import date

import numpy as np

from buddy_retrieve.memory.corpus import Corpus, Rows, Scores, Table
from buddy_shared.contracts.records import Period

# BM25's saturation, and how much it corrects for length: little, as a longer turn says more.
K1, B = 1.2, 0.4
# What happened in a period is often told in the days after it.
DAYS_BEFORE, DAYS_AFTER = 2.0, 7.0
DAYS_A_YEAR = 365.25


def rarity(count: int, total: int) -> float:
    return float(np.log(1 + (total - count + 0.5) / (count + 0.5)))


def bm25(corpus: Corpus, stems: list[str], groups: Rows | None = None) -> Scores:
    """Score each memory or, with `groups`, the whole of the group that it is in."""
    lengths = corpus.table.length
    if groups is not None:
        lengths = np.bincount(groups, lengths).astype(np.float32)
    norm = K1 * (1 - B + B * lengths / (lengths.mean() or 1))
    scores = np.zeros(len(lengths), np.float32)
    for stem in stems:
        rows, counts = corpus.postings(stem)
        if groups is not None:
            totals = np.bincount(groups[rows], counts).astype(np.float32)
            counts = totals[rows := np.flatnonzero(totals)]
        weight = rarity(int(np.minimum(counts, 1).sum()), len(lengths))
        scores[rows] += weight * counts * (K1 + 1) / (counts + norm[rows])
    return scores if groups is None else scores[groups]


def shifted(scores: Scores, to: Rows) -> Scores:
    """Give each memory its neighbour's score, or 0 if it has none."""
    return np.append(scores, np.float32(0))[to]


def best_in_thread(scores: Scores, table: Table) -> Scores:
    best = np.full(table.thread.max() + 1, -np.inf, np.float32)
    np.maximum.at(best, table.thread, scores)
    return best[table.thread]


def timeliness(table: Table, period: Period, *, any_year: bool) -> Scores:
    """1 for what was said in a period or speaks of a time in it, and fading on either side."""
    first, last = period.first.toordinal(), period.last.toordinal()

    def nearness(starts: Rows, ends: Rows, after: float) -> Scores:
        years = np.round((starts - (first + last) / 2) / DAYS_A_YEAR) if any_year else 0
        moved = np.round(years * DAYS_A_YEAR)
        early, late = np.maximum(0, first + moved - ends), np.maximum(0, starts - last - moved)
        fading: Scores = np.exp(-early / DAYS_BEFORE - late / after).astype(np.float32)
        return fading

    scores = nearness(table.day, table.day, DAYS_AFTER)
    rows, starts, ends = table.spoken_of.T
    # A fact about a whole year says little about one week of it.
    exactness = np.minimum(1, (last - first + DAYS_AFTER) / (ends - starts + 1))
    np.maximum.at(
        scores, rows, (nearness(starts, ends, DAYS_BEFORE) * exactness).astype(np.float32)
    )
    return scores


def within(table: Table, first: date | None, last: date | None) -> Rows:
    earliest, latest = (first or date.min).toordinal(), (last or date.max).toordinal()
    return np.flatnonzero((earliest <= table.day) & (table.day <= latest))


def coverage(corpus: Corpus, weights: dict[str, float], rows: Rows) -> Scores:
    """The share of a query's words, by weight, that each of some memories or its neighbours has."""
    table, covered = corpus.table, np.zeros(len(rows), np.float32)
    around = np.stack([table.before[rows], rows, table.after[rows]])
    for stem, weight in weights.items():
        # The last place, which -1 picks, stands for a neighbour that is not there.
        has = np.zeros(len(corpus.ids) + 1, bool)
        has[corpus.postings(stem)[0]] = True
        covered += weight * has[around].any(axis=0)
    return covered / (sum(weights.values()) or 1)
