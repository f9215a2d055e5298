"""The questions that graph answers about facts."""

import asyncio
from collections import defaultdict
from functools import partial

from cachetools import LRUCache

from buddy_graph.life.associating import Paths
from buddy_graph.life.drawing import draw
from buddy_graph.life.timeline import holds, in_order
from buddy_graph.store.life_port import LifeStore, Said
from buddy_graph.waiting import reached
from buddy_shared.contracts import memory as api
from buddy_shared.contracts.records import OWNER
from buddy_shared.errors import NotFoundError, UnavailableError
from buddy_shared.text.attributes import is_asked_for
from buddy_shared.text.keywords import keywords
from buddy_shared.turns import Turns

MAX_OPEN = 8
AWAIT_SECONDS = 2.0


class Life:
    """One space's facts, worked out."""

    def __init__(self, said: Said) -> None:
        self.owner = said.owner
        self.facts = in_order(said)
        self.by_id = {fact.id: fact for fact in self.facts}
        self.place = {fact.id: place for place, fact in enumerate(self.facts)}
        self.by_attribute: defaultdict[str, list[api.KnownFact]] = defaultdict(list)
        self.by_memory: defaultdict[str, list[api.KnownFact]] = defaultdict(list)
        for fact in self.facts:
            self.by_attribute[fact.attribute].append(fact)
            self.by_memory[fact.ref.memory_id].append(fact)
        self.paths = Paths(self.facts)


class LifeQueries:
    def __init__(self, store: LifeStore) -> None:
        self._store = store
        self._open: LRUCache[str, tuple[int, Life]] = LRUCache(MAX_OPEN)
        self._loading = Turns()

    async def facts(self, request: api.ListFacts) -> api.Facts:
        as_of, words = request.as_of, set(keywords(request.words))
        found = [
            fact
            for fact in reversed((await self._life(request.space)).facts)
            if (request.everyone or fact.speaker == OWNER)
            and request.category in (None, fact.category)
            and (
                holds(fact, as_of)
                or (request.history and not (as_of and as_of < fact.valid_from.date()))
            )
            and (
                not words or words <= set(keywords(f"{fact.text} {fact.attribute} {fact.speaker}"))
            )
        ]
        return api.Facts(facts=found[: request.limit], total=len(found))

    async def bearing_on(self, request: api.FactsBearingOn) -> api.Facts:
        life, stems = await self._life(request.space), set(keywords(request.text))
        found = [fact for each in request.memory_ids for fact in life.by_memory.get(each, [])]
        found += [life.by_id[fact.replaced_by] for fact in found if fact.replaced_by]
        for attribute, facts in life.by_attribute.items():
            found += facts if is_asked_for(attribute, stems) else []
        distinct = sorted(
            {fact.id: fact for fact in found}.values(), key=lambda f: life.place[f.id]
        )
        return api.Facts(facts=distinct, total=len(distinct))

    async def fact(self, request: api.GetFact) -> api.KnownFact:
        if fact := (await self._life(request.space)).by_id.get(request.fact_id):
            return fact
        raise NotFoundError(f"The space {request.space!r} has no fact {request.fact_id!r}.")

    async def awaited(self, request: api.AwaitFacts) -> api.Facts:
        version = partial(self._store.version, request.space, request.holder)
        if not await reached(version, request.seq, AWAIT_SECONDS):
            raise UnavailableError("Buddy is busy, and has not yet taken that in.")
        ids = await self._store.held_by(request.space, request.holder)
        known = (await self._life(request.space)).facts if ids else []
        found = [fact for fact in known if fact.id in ids]
        return api.Facts(facts=found, total=len(found))

    async def associate(self, request: api.Associate) -> api.Associations:
        life = await self._life(request.space)
        owner = {name.casefold() for name in life.owner}
        people = [OWNER if name.casefold() in owner else name for name in request.people]
        return api.Associations(
            memories=life.paths.memories(request.query, people), owner=life.owner
        )

    async def graph(self, request: api.GetLifeGraph) -> api.LifeGraph:
        return await asyncio.to_thread(draw, (await self._life(request.space)).facts)

    def drop(self, space: str) -> None:
        self._open.pop(space, None)

    async def _life(self, space: str) -> Life:
        revision = await self._store.revision(space)
        # Requests that come together share one load.
        async with self._loading.at(space):
            kept = self._open.get(space)
            if not kept or kept[0] != revision:
                life = await asyncio.to_thread(Life, await self._store.said(space))
                self._open[space] = kept = revision, life
        return kept[1]
