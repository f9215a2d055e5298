"""The classifiers for one embedding model, and the vectors that they need."""

import asyncio
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from cachetools import LRUCache

from buddy_profile.observing.classifier import Classifier, Scores, centred, examples
from buddy_profile.observing.parts import PartKind
from buddy_profile.observing.people import anonymous
from buddy_shared.embedders.port import Vectors
from buddy_shared.meanings import kept_meanings, meanings_by
from buddy_shared.peers import Peers

# 15 MB with the usual model.
KEPT_VECTORS = 10_000
# Each text is compared with every example at once.
AT_ONCE = 512


class Judge:
    """`model` is empty if there is none. The examples' vectors are kept in `folder`."""

    def __init__(self, peers: Peers, model: str, folder: Path | None) -> None:
        self.model = model
        self._peers = peers
        self._folder = folder
        self._classifiers: dict[PartKind, Classifier] = {}
        self._known: dict[PartKind, Vectors] = {}
        self._recent: LRUCache[str, Vectors] = LRUCache(KEPT_VECTORS)
        self._fitting = asyncio.Lock()

    async def scores(self, kind: PartKind, texts: Iterable[str]) -> dict[str, Scores]:
        found: dict[str, Scores] = {}
        distinct = iter(dict.fromkeys(texts))
        while batch := list(islice(distinct, AT_ONCE)):
            classifier = await self._classifier(kind)
            masked = await asyncio.to_thread(list, map(anonymous, batch))
            vectors = await self._vectors(masked) if self.model else None
            scores = await asyncio.to_thread(classifier.scores, masked, vectors)
            found.update(zip(batch, scores, strict=True))
        return found

    async def directions(self, texts: Sequence[str]) -> dict[str, Vectors]:
        """Give unit vectors whose product is near 0 for unrelated texts, if there is a model."""
        if not (self.model and texts):
            return {}
        await self._classifier("sentences")
        vectors = centred(await self._vectors(texts), self._known["sentences"])
        return dict(zip(texts, vectors, strict=True))

    async def _classifier(self, kind: PartKind) -> Classifier:
        async with self._fitting:
            if kind not in self._classifiers:
                if self.model:
                    self._known[kind] = await self._example_vectors(kind)
                fitted = await asyncio.to_thread(Classifier, examples(kind), self._known.get(kind))
                self._classifiers[kind] = fitted
        return self._classifiers[kind]

    async def _example_vectors(self, kind: PartKind) -> Vectors:
        place = self._folder and self._folder / kind
        return await kept_meanings(self.model, self._peers, examples(kind).texts, place)

    async def _vectors(self, texts: Sequence[str]) -> Vectors:
        found = {text: self._recent[text] for text in set(texts) if text in self._recent}
        missing = [text for text in dict.fromkeys(texts) if text not in found]
        found.update(zip(missing, await meanings_by(self.model, self._peers, missing), strict=True))
        self._recent.update(found)
        return np.stack([found[text] for text in texts])
