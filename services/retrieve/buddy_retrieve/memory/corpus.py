"""One space's keys and vectors as arrays, since ranking needs a score for every memory."""

import re
from array import array
from collections import defaultdict
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from buddy_retrieve.store.memory_port import Changes, Key, Mark
from buddy_shared.text.language import HAN, HANGUL, KANA

Scores = NDArray[np.float32]
Rows = NDArray[np.intp]

# How much a word counts in an assistant's reply, and in a fact or a date, against one of the text.
IN_A_REPLY, IN_THE_EXPANSION = 0.15, 1.0
# The usual vector of a few memories is themselves, so it is drawn towards nothing.
UNKNOWN_VECTORS = 30

_UNSPACED = re.compile(f"[{HAN}{KANA}{HANGUL}]")


class Cosines(NamedTuple):
    """The best of each memory and its facts with a query, or NaN where it has no vector.

    `distinctive` leaves out what all the memories share, in which small talk is near everything.
    """

    plain: Scores
    distinctive: Scores


class _Usual(NamedTuple):
    """The mean of all the vectors, and how each stands to it."""

    vector: Scores
    cosines: Scores
    distances: Scores


class Corpus:
    def __init__(self) -> None:
        self.mark = Mark()
        self.ids: list[str] = []
        self.row_of: dict[str, int] = {}
        self.speakers: dict[str, int] = {}
        self._threads: dict[str, int] = {}
        self._columns: defaultdict[str, array[float]] = defaultdict(lambda: array("d"))
        self._postings: dict[str, tuple[array[int], array[float]]] = {}
        self._words_with: defaultdict[str, list[str]] = defaultdict(list)
        self._vectors: Scores = np.zeros((0, 0), np.float32)
        self._vector_rows = array("q")
        self._vector_sum: Any = 0.0

    def take(self, changes: Changes) -> None:
        self.mark = changes.mark
        for key in changes.keys:
            self._add(key)
        if changes.keys:
            self.__dict__.pop("table", None)
        if vectors := [each for each in changes.vectors if each[0] in self.row_of]:
            self._add_vectors(vectors)
            self.__dict__.pop("_usual", None)

    @cached_property
    def table(self) -> "Table":
        return Table({name: np.array(column) for name, column in self._columns.items()})

    def postings(self, stem: str) -> tuple[Rows, Scores]:
        """Chinese, Japanese and Korean join words and particles, so a part of a word counts."""
        longer = [each for each in self._words_with.get(stem[:1], ()) if stem in each]
        if not longer:
            rows, counts = self._postings.get(stem, ((), ()))
            return np.array(rows, np.intp), np.array(counts, np.float32)
        having, times = map(np.concatenate, zip(*(self._postings[w] for w in longer), strict=True))
        unique, inverse = np.unique(having, return_inverse=True)
        return unique.astype(np.intp), np.bincount(inverse, times).astype(np.float32)

    def cosines(self, query: Scores) -> Cosines | None:
        if not self._vector_rows or query.shape[0] != self._vectors.shape[1]:
            return None
        rows, usual = np.array(self._vector_rows), self._usual
        plain = self._vectors[: len(rows)] @ query
        # With the usual vector taken from both sides, and the memory's made a unit again.
        apart = (plain - usual.cosines - usual.vector @ (query - usual.vector)) / usual.distances

        def best(scores: Scores) -> Scores:
            found = np.full(len(self.ids), np.nan, np.float32)
            np.fmax.at(found, rows, scores)
            return found

        return Cosines(best(plain), best(apart))

    @cached_property
    def _usual(self) -> _Usual:
        count = len(self._vector_rows)
        vector = (self._vector_sum / (count + UNKNOWN_VECTORS)).astype(np.float32)
        cosines = self._vectors[:count] @ vector
        return _Usual(vector, cosines, np.sqrt(np.maximum(1 - 2 * cosines + vector @ vector, 1e-6)))

    def _add(self, key: Key) -> None:
        row = self.row_of[key.id] = len(self.ids)
        self.ids.append(key.id)
        counts: dict[str, float] = {}
        own, novel = key.own.split(), 0
        parts = (own, 1), (key.reply.split(), IN_A_REPLY), (key.expansion.split(), IN_THE_EXPANSION)
        for stems, weight in parts:
            for stem in stems:
                counts[stem] = counts.get(stem, 0) + weight
        for stem, count in counts.items():
            if not (posting := self._postings.get(stem)):
                posting = self._postings[stem] = array("i"), array("f")
                novel += stem in own
                for character in set(_UNSPACED.findall(stem)):
                    self._words_with[character].append(stem)
            posting[0].append(row)
            posting[1].append(count)
        values = {
            "length": sum(counts.values()),
            "thread": self._threads.setdefault(key.thread or key.id, len(self._threads)),
            "speaker": self.speakers.setdefault(key.speaker, len(self.speakers)),
            "at": key.at,
            "position": key.position,
            "day": key.day,
            "facts": key.facts,
            "novel": novel,
            "asks": key.asks,
        }
        for name, value in values.items():
            self._columns[name].append(value)
        for first, last in key.spoken_of:
            self._columns["spoken_of"].extend((row, first, last))

    def _add_vectors(self, vectors: list[tuple[str, bytes]]) -> None:
        # A server can put another model under the same name, which often shows in its width.
        size, used = self._vectors.shape[1] * 4 or len(vectors[-1][1]), len(self._vector_rows)
        vectors = [each for each in vectors if len(each[1]) == size]
        if (needed := used + len(vectors)) > len(self._vectors):
            grown = np.zeros((needed + needed // 8, size // 4), np.float32)
            if used:
                grown[:used] = self._vectors[:used]
            self._vectors = grown
        for at, (memory_id, vector) in enumerate(vectors, used):
            self._vectors[at] = np.frombuffer(vector, "<f4")
            self._vector_rows.append(self.row_of[memory_id])
        self._vector_sum += self._vectors[used:needed].sum(axis=0, dtype=np.float64)


class Table:
    """A value for each memory. `before` and `after` are its neighbours in its thread, or -1.

    `novel` counts its words that no memory had before it came.
    """

    def __init__(self, columns: dict[str, NDArray[Any]]) -> None:
        self.length: Scores = columns["length"].astype(np.float32)
        self.thread: Rows = columns["thread"].astype(np.intp)
        self.speaker: Rows = columns["speaker"].astype(np.intp)
        self.day: Rows = columns["day"].astype(np.intp)
        self.at = columns["at"]
        self.has_facts = columns["facts"] > 0
        self.novel = columns["novel"]
        self.asks = columns["asks"] > 0
        self.spoken_of: Rows = columns.get("spoken_of", np.zeros(0)).astype(np.intp).reshape(-1, 3)
        order = np.lexsort((columns["position"], self.at, self.thread))
        joined = self.thread[order[1:]] == self.thread[order[:-1]]
        self.before, self.after = np.full(len(order), -1), np.full(len(order), -1)
        self.before[order[1:][joined]] = order[:-1][joined]
        self.after[order[:-1][joined]] = order[1:][joined]
