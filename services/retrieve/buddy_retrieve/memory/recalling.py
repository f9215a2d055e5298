"""A search of the memories."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import reduce

import numpy as np
from cachetools import LRUCache

from buddy_retrieve.fusion import UNRELATED_BELOW
from buddy_retrieve.memory import channels
from buddy_retrieve.memory.corpus import Corpus, Rows, Scores
from buddy_retrieve.memory.query import Query, read_query
from buddy_retrieve.memory.ranking import Evidence, fused
from buddy_retrieve.store.memory_port import Kept, MemoryStore
from buddy_shared.amendments import BLANK
from buddy_shared.contracts import memory as api
from buddy_shared.contracts.records import OWNER
from buddy_shared.embedding import Embedder
from buddy_shared.errors import NotFoundError, UnavailableError
from buddy_shared.peers import Peers
from buddy_shared.text.days import local_today
from buddy_shared.text.keywords import keywords
from buddy_shared.text.voices import NOBODY, speaker_of
from buddy_shared.turns import Turns

MAX_OPEN = 8
# Among fewer memories than this, a word's count says little of its rarity.
WELL_STOCKED = 300
IN_THE_PERIOD = 0.99
FORGOTTEN = "[forgotten]"

_BLANKS = re.compile(f"{BLANK}+")


class Recaller:
    def __init__(
        self,
        store: MemoryStore,
        embedder: Embedder,
        embed: Callable[[str], Awaitable[Scores]],
        peers: Peers,
    ) -> None:
        self._store = store
        self._embedder = embedder
        self._embed = embed
        self._peers = peers
        self._open: LRUCache[str, Corpus] = LRUCache(MAX_OPEN)
        self._turns = Turns()

    async def get(self, request: api.GetMemory) -> api.Recollection:
        if found := await self._store.get(request.space, [request.memory_id]):
            return _recollection(found[request.memory_id], [])
        raise NotFoundError(f"The space {request.space!r} has no memory {request.memory_id!r}.")

    async def recall(self, request: api.Recall) -> api.Recalled:
        # One at a time in a space, since each may add to its arrays.
        async with self._turns.at(request.space):
            corpus = await self._corpus(request.space)
            return await self._search(corpus, request) if corpus.ids else api.Recalled()

    async def payments(self, request: api.ListPayments) -> api.Payments:
        async with self._turns.at(request.space):
            corpus = await self._corpus(request.space)
            if NOBODY not in corpus.speakers:
                return api.Payments()
            rows = channels.within(corpus.table, request.first, request.last)
            rows = rows[corpus.table.speaker[rows] == corpus.speakers[NOBODY]]
            having = [
                reduce(np.intersect1d, (corpus.postings(stem)[0] for stem in keywords(words)), rows)
                for words in request.subjects or [""]
            ]
            ids = [corpus.ids[row] for row in np.unique(np.concatenate(having))]
        found = (_recollection(k, []) for k in (await self._store.get(request.space, ids)).values())
        return api.Payments(
            payments=[
                api.Paid(citation=api.RecordCitation(ref=f.ref, quote=f.text), payment=f.payment)
                for f in found
                if f.payment
            ]
        )

    def drop(self, space: str) -> None:
        self._open.pop(space, None)

    async def _search(self, corpus: Corpus, request: api.Recall) -> api.Recalled:
        today = request.as_of or local_today()
        query = read_query(request.query, corpus.speakers, today, request.period)
        (vector, warnings), found = await asyncio.gather(
            self._vector(query, request), self._associations(query, request)
        )
        aliases = {name.casefold() for name in found.owner}
        owner = [OWNER, *(each for each in corpus.speakers if each.casefold() in aliases)]
        speakers = {*query.people, *(owner if set(owner) & set(query.people) else ())}
        cosines = None if vector is None else corpus.cosines(vector)
        scores = fused(
            corpus,
            query,
            Evidence(cosines and cosines.distinctive, found.memories, speakers),
            request.fusion,
            request.without,
        )
        similarity = (
            np.full_like(scores, np.nan) if cosines is None else self._stretched(cosines.plain)
        )
        rows = await self._candidates(corpus, request, query, similarity)
        if len(rows) > request.k:
            rows = rows[scores[rows] >= np.partition(scores[rows], -request.k)[-request.k]]
        best = rows[np.lexsort((-corpus.table.at[rows], -scores[rows]))][: request.k]

        counts = {stem: len(corpus.postings(stem)[0]) for stem in query.stems}
        weights = {
            stem: channels.rarity(count, max(len(scores), WELL_STOCKED))
            for stem, count in counts.items()
        }
        kept = await self._store.get(request.space, [corpus.ids[row] for row in best])
        hits = [
            api.MemoryHit(
                **vars(_recollection(kept[corpus.ids[row]], owner)),
                score=round(float(scores[row]), 3),
                similarity=None if np.isnan(similarity[row]) else round(float(similarity[row]), 3),
                coverage=round(float(covered), 3),
            )
            for row, covered in zip(best, channels.coverage(corpus, weights, best), strict=True)
            if corpus.ids[row] in kept
        ]
        unknown = sum(weight for stem, weight in weights.items() if not counts[stem])
        return api.Recalled(
            results=hits,
            method="keyword" if cosines is None else "hybrid",
            people=list(dict.fromkeys(OWNER if each in owner else each for each in query.people)),
            period=query.period,
            any_year=query.any_year,
            weights=weights,
            unknown=unknown / (sum(weights.values()) or 1) * min(1, len(scores) / WELL_STOCKED),
            warnings=warnings,
        )

    async def _candidates(
        self, corpus: Corpus, request: api.Recall, query: Query, similarity: Scores
    ) -> Rows:
        """Keep to the bounds, and to memories that bear on the query, with their neighbours."""
        table = corpus.table
        related = similarity >= UNRELATED_BELOW
        for stem in query.stems:
            related[corpus.postings(stem)[0]] = True
        if query.period:
            nearness = channels.timeliness(table, query.period, any_year=query.any_year)
            related |= nearness >= IN_THE_PERIOD
        related |= (related[table.before] & (table.before >= 0)) | (
            related[table.after] & (table.after >= 0)
        )
        last = min(filter(None, (request.last, request.as_of)), default=None)
        rows = channels.within(table, request.first, last)
        if request.document_id:
            held = await self._store.held_by(request.space, request.document_id)
            rows = np.intersect1d(rows, [corpus.row_of.get(each, -1) for each in held]).astype(
                np.intp
            )
        return rows[related[rows]]

    async def _vector(self, query: Query, request: api.Recall) -> tuple[Scores | None, list[str]]:
        try:
            return None if "dense" in request.without else await self._embed(query.text), []
        except UnavailableError as error:
            return None, [str(error)]

    async def _associations(self, query: Query, request: api.Recall) -> api.Associations:
        with suppress(UnavailableError):
            asked = api.Associate(space=request.space, query=query.text, people=query.people)
            return await self._peers.ask(asked)
        return api.Associations()

    def _stretched(self, cosines: Scores) -> Scores:
        """`likeness` is linear."""
        zero, one = self._embedder.likeness(0), self._embedder.likeness(1)
        return zero + (one - zero) * cosines

    async def _corpus(self, space: str) -> Corpus:
        corpus = self._open.pop(space, None) or Corpus()
        changes = await self._store.changes(space, self._embedder.name, corpus.mark)
        if changes.mark != corpus.mark:
            corpus = corpus if changes.mark.epoch == corpus.mark.epoch else Corpus()
            await asyncio.to_thread(corpus.take, changes)
        self._open[space] = corpus
        return corpus


def _recollection(kept: Kept, owner: list[str]) -> api.Recollection:
    memory, record = kept.memory, kept.memory.record
    shown, text = memory, _BLANKS.sub(FORGOTTEN, record.text)
    if text != record.text:
        shown = memory.model_copy(update={"record": record.model_copy(update={"text": text})})
    speaker = speaker_of(record)
    return api.Recollection(
        ref=api.RecordRef.to(memory, kept.document_id),
        text=text,
        type=record.type,
        speaker=OWNER if speaker in owner else speaker,
        # A payment repeats its text.
        payment=None if BLANK in record.text else record.payment,
        extra=record.extra,
        item=api.feed_item(shown, kept.facts),
    )
