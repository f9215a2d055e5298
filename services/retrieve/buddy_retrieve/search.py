"""A search by keyword, and by meaning too when the embedding model is at hand."""

import asyncio

from buddy_retrieve.fusion import fuse
from buddy_retrieve.store.port import PassageIndex
from buddy_shared.contracts.retrieve import Compare, Likeness, Results, Search
from buddy_shared.embedding import Embedder

# Each channel looks this deep at least, so that a passage fair in both can rise.
CANDIDATES = 50
# Long enough to read the model from disk, and too short to sit through its download.
MODEL_WAIT_SECONDS = 3
STILL_LOADING = "Search is by keyword only while the embedding model loads."


class Searcher:
    def __init__(self, index: PassageIndex, embedder: Embedder) -> None:
        self._index = index
        self._embedder = embedder

    async def search(self, request: Search) -> Results:
        scope = (max(request.k, CANDIDATES), request.document_id)
        by_keyword = await self._index.by_keyword(request.space, request.query, *scope)
        if not await self._embedder.ready(within=MODEL_WAIT_SECONDS):
            return Results(
                results=fuse(by_keyword, [])[: request.k],
                method="keyword",
                warnings=self._embedder.warnings() or [STILL_LOADING],
            )
        (vector,) = await asyncio.to_thread(self._embedder.embed, [request.query])
        by_vector = await self._index.by_vector(request.space, vector, *scope)
        return Results(results=fuse(by_keyword, by_vector)[: request.k], method="hybrid")

    async def compare(self, request: Compare) -> Likeness:
        if not await self._embedder.ready(within=0):
            return Likeness(similarities=[])
        vectors = await asyncio.to_thread(self._embedder.embed, [request.query, *request.texts])
        return Likeness(similarities=(vectors[1:] @ vectors[0]).tolist())
