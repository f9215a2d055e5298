"""Chooses the tool for a question, by a ridge regression on the tools' example questions.

It is fitted on first use, on words, their letters and the vectors of whichever model is in use.
"""

import asyncio
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise
from math import log, sqrt
from pathlib import Path
from typing import cast

import numpy as np

from buddy_chat.inquiry.profile_tools import PROFILE_TOOLS
from buddy_chat.inquiry.signs import signs
from buddy_chat.phrasing.statements import statements_in
from buddy_chat.phrasing.subjects import is_about_another, mentions_oneself, names_a_condition
from buddy_shared.contracts.inquiry import ToolName
from buddy_shared.embedders.port import Vectors
from buddy_shared.errors import UnavailableError
from buddy_shared.meanings import kept_meanings, meanings
from buddy_shared.peers import Peers
from buddy_shared.text.keywords import stem
from buddy_shared.text.terms import words
from buddy_shared.tools import tools

SEARCHES: tuple[ToolName, ...] = ("search", "memory_query")
RIDGE = 0.8
# Questions for the searches are of endless kinds, so a profile tool has to win by this much.
OWN_MARGIN, IMPERSONAL_MARGIN = 0.05, 0.15
# How much each likeness to an example counts, beside that of the words, which counts 1.
MEANING, LETTERS, SIGNS = 2.2, 0.5, 0.1
# A question is better routed by its words alone than late.
EMBED_SECONDS = 2
READ_CHARS = 400
# A slip in a shorter word too often makes another word. Only the route sees the mended text.
SWAPPED_FROM, DROPPED_FROM = 5, 7


class _Overlap:
    """The cosine of a text with each example, over `pieces`, of which the rarer count for more."""

    def __init__(self, examples: Sequence[str], pieces: Callable[[str], set[str]]) -> None:
        holders = defaultdict(list)
        for n, example in enumerate(examples):
            for piece in pieces(example):
                holders[piece].append(n)
        self._pieces = pieces
        self._count = len(examples)
        self._holders = {piece: np.array(each) for piece, each in holders.items()}
        self._lengths = np.array([self._length(pieces(example)) for example in examples])

    def of(self, text: str) -> Vectors:
        pieces, shared = self._pieces(text), np.zeros(self._count, dtype=np.float32)
        for piece in pieces & self._holders.keys():
            shared[self._holders[piece]] += self._weight(piece)
        shared /= self._lengths * self._length(pieces)
        return shared

    def _weight(self, piece: str) -> float:
        return (log(self._count / (len(self._holders.get(piece, ())) or 1)) + 1) ** 2

    def _length(self, pieces: set[str]) -> float:
        # A word that no example has dilutes the rest, and speaks for a subject of its own.
        counted = (each for each in pieces if each in self._holders or " " not in each)
        return sqrt(sum(map(self._weight, counted))) or 1


class _Fit:
    """Kernel ridge, one tool against the rest. `vectors` are the examples', if any."""

    def __init__(self, texts: Sequence[str], wanted: Vectors, vectors: Vectors | None) -> None:
        self._words, self._letters = _Overlap(texts, _grams), _Overlap(texts, _letter_runs)
        self._signs = np.array([signs(text) for text in texts])
        self._centre = 0 if vectors is None else vectors.mean(axis=0)
        self._meanings = None if vectors is None else self._centred(vectors)
        kernel = [
            self._kernel(text, None if vectors is None else vectors[n])
            for n, text in enumerate(texts)
        ]
        self._weights = np.linalg.solve(np.array(kernel) + RIDGE * np.eye(len(texts)), wanted)

    def scores(self, text: str, vector: Vectors | None = None) -> list[float]:
        return list(self._kernel(text, vector) @ self._weights)

    def _kernel(self, text: str, vector: Vectors | None) -> Vectors:
        alike = self._words.of(text) + LETTERS * self._letters.of(text)
        alike += SIGNS * self._signs @ signs(text)
        if vector is not None and self._meanings is not None:
            alike += MEANING * (self._meanings @ self._centred(vector))
        # Squared, so that signs count in pairs: "will" beside "my" says more than either.
        return np.square(1 + alike / 2, dtype=np.float32)

    def _centred(self, vectors: Vectors) -> Vectors:
        moved = vectors - self._centre
        lengths = np.linalg.norm(moved, axis=-1, keepdims=True)
        return cast("Vectors", moved / np.where(lengths, lengths, 1))


class Router:
    """With a `folder`, the examples need not be embedded again at each start."""

    def __init__(self, peers: Peers, folder: Path | None = None) -> None:
        self._place = folder and folder / "routing"
        self._peers = peers
        routed = [tool for tool in tools().values() if tool.examples]
        self._names = [cast("ToolName", tool.name) for tool in routed]
        self._examples = [example for tool in routed for example in tool.examples]
        counts = [len(tool.examples) for tool in routed]
        self._wanted = np.repeat(np.eye(len(routed), dtype=np.float32), counts, axis=0)
        self._meant = _slips(self._examples)
        self._by_words: _Fit | None = None
        self._by_meaning: dict[str, _Fit] = {}
        self._fitting = asyncio.Lock()

    async def route(self, text: str, *, may_tell: bool) -> ToolName:
        """Only a message that `may_tell` Buddy something can go to `remember`."""
        scores = dict(zip(self._names, await self._scores(text[-READ_CHARS:]), strict=True))
        margin = OWN_MARGIN if mentions_oneself(text) else IMPERSONAL_MARGIN
        for tool in PROFILE_TOOLS:
            scores[tool] -= margin
        among: list[ToolName] = [*SEARCHES, "remember"] if may_tell else [*SEARCHES]
        beyond_it = is_about_another(text) or names_a_condition(text)
        if not (beyond_it or (may_tell and statements_in(text))):
            among += PROFILE_TOOLS
        return max(among, key=scores.__getitem__)

    async def _scores(self, text: str) -> list[float]:
        text = re.sub(r"\w+", lambda word: self._meant.get(word[0].lower(), word[0]), text)
        with suppress(UnavailableError, TimeoutError):
            async with asyncio.timeout(EMBED_SECONDS):
                model, (vector,) = await meanings(self._peers, [_unstopped(text)])
            return (await self._fitted(model)).scores(text, vector)
        if not self._by_words:
            self._by_words = await asyncio.to_thread(_Fit, self._examples, self._wanted, None)
        return self._by_words.scores(text)

    async def _fitted(self, model: str) -> _Fit:
        async with self._fitting:
            if model not in self._by_meaning:
                texts = [*map(_unstopped, self._examples)]
                vectors = await kept_meanings(model, self._peers, texts, self._place)
                fit = await asyncio.to_thread(_Fit, self._examples, self._wanted, vectors)
                self._by_meaning = {model: fit}
            return self._by_meaning[model]


def _slips(examples: Sequence[str]) -> dict[str, str]:
    """Give the examples' words by their typos: two inner letters swapped, or one left out."""
    known = {word for example in examples for word in re.findall("[a-z]+", example.lower())}
    meant = {}
    for word in sorted(known):
        for n in range(1, len(word) - 1):
            if len(word) >= SWAPPED_FROM:
                meant[word[:n] + word[n + 1] + word[n] + word[n + 2 :]] = word
            if len(word) >= DROPPED_FROM:
                meant[word[:n] + word[n + 1 :]] = word
    return {slip: word for slip, word in meant.items() if slip not in known}


def _unstopped(text: str) -> str:
    """A model sets a question apart from the same words as an order, which routing must not."""
    return text.rstrip(".?! ") or text


def _grams(text: str) -> set[str]:
    stems = [stem(word) for word in words(text)]
    return {*stems, *(f"{first} {second}" for first, second in pairwise(["^", *stems]))}


def _letter_runs(text: str) -> set[str]:
    """A misspelt word keeps most of these."""
    marked = [f"<{word}>" for word in words(text)]
    return {word[n : n + k] for word in marked for k in (3, 4) for n in range(len(word) - k + 1)}
