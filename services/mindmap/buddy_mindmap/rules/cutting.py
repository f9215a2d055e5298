"""Cuts a run of parts where the vocabulary changes most, into pieces of a fair size."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import log

import numpy as np
from numpy.typing import NDArray

from buddy_mindmap.source import Line

# The search is quadratic in the number of places where it may cut.
MAX_PLACES = 240
MAX_WORDS = 4000
# What a piece of twice the mean size costs. Its likeness to itself is worth 0 to 1 for each unit.
UNEVEN = 0.05


def cut(units: Sequence[Sequence[Line]], pieces: int, rarity: Mapping[str, float]) -> list[slice]:
    """Divide the units into so many runs, each as much of one subject as can be."""
    count = min(len(units), MAX_PLACES)
    pieces = min(pieces, count)
    places = [len(units) * n // count for n in range(count + 1)]
    merged = [[line for unit in units[a:b] for line in unit] for a, b in pairwise(places)]
    worth = _worth(merged, pieces, rarity)
    best = np.array([0.0] + [-np.inf] * count)
    came_from = []
    for _ in range(pieces):
        totals = best[:, None] + worth
        came_from.append(totals.argmax(axis=0))
        best = totals.max(axis=0)
    ends = [count]
    for starts in reversed(came_from):
        ends.append(int(starts[ends[-1]]))
    return [slice(places[a], places[b]) for a, b in pairwise(reversed(ends))]


def _worth(
    units: list[list[Line]], pieces: int, rarity: Mapping[str, float]
) -> NDArray[np.float64]:
    """Give the worth of the piece from each unit up to each later one."""
    vectors = _vectors(units, rarity)
    sums = np.pad((vectors @ vectors.T).cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    own = sums.diagonal()
    # The length of a sum of unit vectors grows with their likeness.
    likeness = np.sqrt(np.maximum(0, own[:, None] + own[None, :] - 2 * sums))
    # Size is counted half in units and half in text, so that neither is very uneven.
    lengths = np.array([1 + sum(line.width for line in unit) for unit in units])
    reach = np.pad((lengths / lengths.sum() + 1 / len(units)).cumsum() / 2, (1, 0))
    size = (reach[None, :] - reach[:, None]) * pieces
    uneven = UNEVEN * len(units) / pieces * np.log2(np.maximum(size, 1e-9)) ** 2
    return np.where(size > 0, likeness - uneven, -np.inf)


def _vectors(units: list[list[Line]], rarity: Mapping[str, float]) -> NDArray[np.float64]:
    counts = [Counter(s for line in unit for s in line.stems if s.isalpha()) for unit in units]
    spread = Counter(stem for each in counts for stem in each)
    columns = {stem: n for n, (stem, _) in enumerate(spread.most_common(MAX_WORDS))}
    vectors = np.zeros((len(units), len(columns)))
    for row, each in zip(vectors, counts, strict=True):
        for stem, times in each.items():
            if stem in columns:
                telling = log((1 + len(units)) / spread[stem])
                row[columns[stem]] = (1 + log(times)) * telling * rarity[stem] ** 0.5
    lengths: NDArray[np.float64] = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.maximum(lengths, 1e-9)
