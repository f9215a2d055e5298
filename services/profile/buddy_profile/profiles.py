"""Answers the tools' requests, and keeps the answers until something changes."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from datetime import date
from functools import partial
from time import monotonic

from cachetools import LRUCache

from buddy_profile import ratings, scenarios
from buddy_profile.actions import planning
from buddy_profile.comparing import Party, compare, ends_within
from buddy_profile.coverage import Coverage
from buddy_profile.gathering import Gatherer, Observing, with_reading
from buddy_profile.keeping import Keeper
from buddy_profile.life import Life
from buddy_profile.patterns.analysis import analyse
from buddy_profile.person import describe
from buddy_profile.scoring import assess_all
from buddy_profile.shelf import GRAPH_AWAY, Shelf
from buddy_profile.store.port import ProfileStore
from buddy_profile.weights import Rules
from buddy_profile.windows import YEAR_DAYS, before
from buddy_shared.contracts import profile as api
from buddy_shared.contracts.events import ReaderEvent
from buddy_shared.contracts.memory import KnownFact, ListFacts
from buddy_shared.contracts.records import Period
from buddy_shared.errors import UnavailableError
from buddy_shared.peers import Peers
from buddy_shared.text.days import local_today

MAX_OPEN = 8
# Of a request's minute, the rest is for the goals and the statistics.
READ_SECONDS = 30
# An embedding model may arrive after the first results. Nobody waits for this check.
CHECK_SECONDS = 30
MAX_FACTS = 5000


class OpenSpace:
    """What is held in memory for one space."""

    def __init__(self, gatherer: Gatherer, shelf: Shelf) -> None:
        self.gatherer = gatherer
        self.shelf = shelf
        self.checked = monotonic()
        self.checking: asyncio.Task[None] | None = None
        self.lives: Keeper[Life] = Keeper(lambda life: life.complete)
        self.reports: Keeper[tuple[api.Report, bool]] = Keeper(lambda made: made[1])


class Profiles:
    def __init__(
        self, store: ProfileStore, observer: Observing, peers: Peers, rules: Rules
    ) -> None:
        self._store = store
        self._observer = observer
        self._peers = peers
        self._rules = rules
        self._spaces: LRUCache[str, OpenSpace] = LRUCache(MAX_OPEN)

    def changed(self, space: str, correction: ReaderEvent | None = None) -> None:
        """Drop the results. After a correction, concepts have to be looked up again too."""
        held = self._open(space) if correction else self._spaces.get(space)
        if held:
            shelf = Shelf(self._peers, space, correction) if correction else held.shelf
            self._spaces[space] = OpenSpace(held.gatherer, shelf)

    def forget(self, space: str) -> None:
        """Drop all that is in memory, since some of it has been deleted."""
        self._spaces.pop(space, None)

    async def work_ahead(self, space: str) -> None:
        await self._open(space).gatherer.read_ahead(local_today())
        await self.scores(api.ScoreDimensions(space=space))
        await self.actions(api.RecommendActions(space=space))
        await self.scenarios(api.ProjectScenarios(space=space))
        await self.patterns(api.AnalysePatterns(space=space))

    async def extent(self, request: api.GetExtent) -> api.Extent:
        read = [each.at.astimezone().date() for each in await self._store.reading(request.space)]
        tally = with_reading(await self._store.tally(request.space), read)
        return api.Extent(last=Coverage(tally).end(local_today()))

    async def scores(self, request: api.ScoreDimensions) -> api.Report:
        def work(life: Life) -> api.Report:
            return ratings.scores(life, assess_all(life, request.dimensions))

        return await self._answer(request, work)

    async def scenarios(self, request: api.ProjectScenarios) -> api.Report:
        def work(life: Life) -> api.Report:
            return scenarios.project(life, assess_all(life, request.dimensions))

        return await self._answer(request, work)

    async def actions(self, request: api.RecommendActions) -> api.Report:
        def work(life: Life) -> api.Report:
            assessed, course = assess_all(life, request.dimensions), request.scenario
            favour = scenarios.favour(scenarios.outlooks(life, assessed), course) if course else {}
            return planning.report(
                life, planning.plan(life, planning.options(life, assessed), favour)
            )

        return await self._answer(request, work)

    async def patterns(self, request: api.AnalysePatterns) -> api.Report:
        asked = ListFacts(space=request.space, as_of=request.as_of, history=True, limit=0)
        try:
            # Graph may hear of a record later than profile does, so its count is part of the key.
            known = (await self._peers.ask(asked)).total
        except UnavailableError:
            known = None

        async def make() -> tuple[api.Report, bool]:
            life = await self._life(request.space, request.as_of)
            facts, warnings = ([], [GRAPH_AWAY]) if known is None else await self._facts(asked)
            work = partial(analyse, about=request.about, facts=facts)
            return await _report(life, work, warnings), life.complete and not warnings

        return await self._kept(request, make, known)

    async def search(self, request: api.SearchProfile) -> api.Report:
        """This is never kept: it is cheap, and must not outlast a fact that graph has closed."""
        life = await self._life(request.space, request.as_of)
        facts, warnings = await self._facts(ListFacts(space=request.space, as_of=request.as_of))
        owner = await self._store.owner(request.space)
        report = await asyncio.to_thread(describe, life, facts, owner, request.aspect)
        return _warned(report, life.warnings, warnings)

    async def compare(self, request: api.CompareProfiles) -> api.Report:
        """With nothing else named, it is with a year earlier, or as near to that as can be."""
        deadline, other = monotonic() + READ_SECONDS, request.other or request.space
        first = await self._life(request.space, request.as_of, deadline)
        if first.is_empty:
            return ratings.no_data(first)
        as_of, alone = first.as_of or first.today, other == request.space
        earlier = request.earlier or (request.within and min(request.within.last, as_of))
        within = request.within
        if alone and not earlier:
            earlier = before(as_of, YEAR_DAYS)
            within = Period(first=earlier, last=as_of)
        limit = before(as_of, self._rules.scores.window_days) if alone else None
        ends = ends_within(earlier, within, limit) if earlier else []
        second = await self._life(other, max(ends, default=request.as_of), deadline)
        names = ("the present", "the earlier period") if alone else (request.space, other)
        parties = Party(first, names[0]), Party(second, names[1], ends)
        report = await asyncio.to_thread(compare, *parties, request.dimensions)
        return _warned(report, first.warnings, second.warnings)

    async def _answer(
        self, request: api.ProfileRequest, work: Callable[[Life], api.Report]
    ) -> api.Report:
        async def make() -> tuple[api.Report, bool]:
            life = await self._life(request.space, request.as_of)
            return await _report(life, work, []), life.complete

        return await self._kept(request, make)

    async def _kept(
        self,
        request: api.ProfileRequest,
        make: Callable[[], Awaitable[tuple[api.Report, bool]]],
        also: Hashable = None,
    ) -> api.Report:
        key = (request.topic, request.model_dump_json(), local_today(), also)
        held = self._open(request.space)
        if monotonic() > held.checked + CHECK_SECONDS:
            held.checked = monotonic()
            held.checking = asyncio.create_task(self._check(request.space, held.gatherer))
        report, _ = await held.reports.get(key, make)
        return report

    async def _check(self, space: str, gatherer: Gatherer) -> None:
        if await gatherer.is_outdated():
            self.changed(space)

    async def _life(self, space: str, asked: date | None, deadline: float | None = None) -> Life:
        held, now = self._open(space), local_today()
        gather = partial(
            held.gatherer.life, held.shelf, asked, now, deadline or monotonic() + READ_SECONDS
        )
        return await held.lives.get((asked, now), gather)

    async def _facts(self, asked: ListFacts) -> tuple[list[KnownFact], list[str]]:
        try:
            return (await self._peers.ask(asked.model_copy(update={"limit": MAX_FACTS}))).facts, []
        except UnavailableError:
            return [], [GRAPH_AWAY]

    def _open(self, space: str) -> OpenSpace:
        if space not in self._spaces:
            gatherer = Gatherer(space, self._store, self._observer, self._rules)
            self._spaces[space] = OpenSpace(gatherer, Shelf(self._peers, space))
        return self._spaces[space]


async def _report(
    life: Life, work: Callable[[Life], api.Report], warnings: list[str]
) -> api.Report:
    report = ratings.no_data(life) if life.is_empty else await asyncio.to_thread(work, life)
    return _warned(report, life.warnings, warnings)


def _warned(report: api.Report, *warnings: list[str]) -> api.Report:
    distinct = dict.fromkeys(each for some in warnings for each in some)
    return report.model_copy(update={"warnings": list(distinct)})
