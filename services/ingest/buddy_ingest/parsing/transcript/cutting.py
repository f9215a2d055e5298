"""Choose where to cut a sequence, weighing good places against good lengths."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

# Bounds the work when a broken file gives thousands of items the same position.
_MOST_ITEMS = 200


def best_cuts(
    positions: Sequence[float],
    merits: Sequence[float],
    cost: Callable[[float], float],
    longest: float,
) -> list[int]:
    """Give the index at which each piece starts, and then the number of items.

    Item `i` lies between `positions[i]` and `positions[i + 1]`, and `merits[i]` is the gain from
    cutting before it. Only a piece of one item can be longer than `longest`.
    """
    count = len(positions) - 1
    best, previous = [0.0] + [-math.inf] * count, [0] * (count + 1)
    for end in range(1, count + 1):
        for start in range(end - 1, max(-1, end - 1 - _MOST_ITEMS), -1):
            length = positions[end] - positions[start]
            if length > longest and start < end - 1:
                break
            score = best[start] - cost(length) + (merits[end] if end < count else 0)
            if score > best[end]:
                best[end], previous[end] = score, start
    cuts = [count]
    while cuts[-1]:
        cuts.append(previous[cuts[-1]])
    return cuts[::-1]


def off_target(target: float, weight: float) -> Callable[[float], float]:
    """A cost by which half the target and twice the target are equally bad."""

    @lru_cache(maxsize=4096)  # The same few lengths are tried at every word.
    def cost(length: float) -> float:
        return weight * math.log(max(length, target / 100) / target) ** 2

    return cost
