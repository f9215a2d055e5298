"""A search by keyword, and by meaning too when the embedding model is at hand."""

import asyncio

from buddy_retrieve.fusion import fuse
from buddy_retrieve.interests import active_interests, lift
from buddy_retrieve.store.port import PassageIndex
from buddy_shared.contracts.retrieve import Compare, Likeness, Results, Search
from buddy_shared.embedding import Embedder, Vectors
from buddy_shared.peers import Peers

# Each channel looks this deep at least, so that a passage fair in both can rise.
CANDIDATES = 50
# Long enough to read the model from disk, and too short to sit through its download.
MODEL_WAIT_SECONDS = 3
STILL_LOADING = "Search is by keyword only while the embedding model loads."


class Searcher:
    def __init__(self, index: PassageIndex, embedder: Embedder, peers: Peers) -> None:
        self._index = index
        self._embedder = embedder
        self._peers = peers

    async def search(self, request: Search) -> Results:
        scope = (max(request.k, CANDIDATES), request.document_id)
        interests, vector = await asyncio.gather(
            active_interests(self._peers, request.space), self._vector(request.query)
        )
        by_keyword = await self._index.by_keyword(request.space, request.query, *scope)
        if vector is None:
            return Results(
                results=lift(fuse(by_keyword, []), interests, request.k),
                method="keyword",
                warnings=self._embedder.warnings() or [STILL_LOADING],
            )
        by_vector = await self._index.by_vector(request.space, vector, *scope, self._embedder.name)
        hits = lift(fuse(by_keyword, by_vector), interests, request.k)
        return Results(results=hits, method="hybrid")

    async def compare(self, request: Compare) -> Likeness:
        if not await self._embedder.ready(within=0):
            return Likeness(similarities=[])
        vectors = await asyncio.to_thread(self._embedder.embed, [request.query, *request.texts])
        return Likeness(similarities=(vectors[1:] @ vectors[0]).tolist())

    async def _vector(self, query: str) -> Vectors | None:
        if not await self._embedder.ready(within=MODEL_WAIT_SECONDS):
            return None
        return (await asyncio.to_thread(self._embedder.embed, [query])).ravel()
