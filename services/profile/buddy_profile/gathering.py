"""Reads a space's records into a `Life`: the newest first, each only once."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from time import monotonic
from typing import Protocol

from buddy_profile.coverage import MAX_RECORDS, Coverage, Tally, reach
from buddy_profile.entries import Entry, Source
from buddy_profile.keeping import Keeper
from buddy_profile.life import Life, settled
from buddy_profile.observations import Goal, Observation
from buddy_profile.shelf import Shelf
from buddy_profile.store.port import ProfileStore
from buddy_profile.weights import Rules
from buddy_shared.contracts.records import Memory, digest
from buddy_shared.errors import UnavailableError
from buddy_shared.text.wording import dated

BATCH = 256
# With nobody waiting, rest this many times as long as a batch took: others need the CPU more.
REST = 3
GOAL_SECONDS = 8
_NOTHING = Observation()


class Observing(Protocol):
    async def method(self) -> str: ...

    async def observe(
        self, memories: Sequence[Memory], owner: Sequence[str], /
    ) -> list[Observation]: ...

    async def goals(self, observed: Sequence[tuple[Memory, Observation]], /) -> list[Goal]: ...


class Gatherer:
    """Keeps one space's entries by their rows. Drop it when words are deleted."""

    def __init__(self, space: str, store: ProfileStore, observer: Observing, rules: Rules) -> None:
        self._space = space
        self._store = store
        self._observer = observer
        self._rules = rules
        self._method = ""
        self._entries: dict[int, Entry | None] = {}
        self._goals: Keeper[list[Goal]] = Keeper()
        self._turn = asyncio.Lock()

    async def read_ahead(self, today: date) -> None:
        """Read what the usual questions need, slowly."""
        wanted, _, _ = await self._wanted(await self._store.tally(self._space), None, today)
        method, owner = await self._settle_method()
        for start in range(0, len(wanted), BATCH):
            await asyncio.sleep(
                REST * await self._read(wanted[start : start + BATCH], method, owner)
            )

    async def is_outdated(self) -> bool:
        """Tell whether records would now be read by another method, such as with a model."""
        owner = await self._store.owner(self._space)
        return self._method not in ("", digest(await self._observer.method(), *owner))

    async def life(self, shelf: Shelf, asked: date | None, today: date, deadline: float) -> Life:
        """Give what can be read by the deadline."""
        try:
            return await self._life(shelf, asked, today, deadline)
        except UnavailableError:
            # The embedding model went or changed midway, and the observer now has another method.
            return await self._life(shelf, asked, today, deadline)

    async def _life(self, shelf: Shelf, asked: date | None, today: date, deadline: float) -> Life:
        moments, warnings = await shelf.moments(await self._store.reading(self._space))
        tally = with_reading(await self._store.tally(self._space), [each.day for each in moments])
        wanted, tally, clipped = await self._wanted(tally, asked, today)
        method, owner = await self._settle_method()
        for start in range(0, len(wanted), BATCH):
            batch = wanted[start : start + BATCH]
            if monotonic() > deadline and (left := [d for d, n in batch if n not in self._entries]):
                unread = left[0]
                wanted = [each for each in wanted if each[0] > unread]
                tally = {
                    s: {d: n for d, n in days.items() if d > unread} for s, days in tally.items()
                }
                warnings.append(
                    f"Buddy is still reading your records, and has left out those up to "
                    f"{dated(unread)}. Ask again in a few minutes."
                )
                break
            await self._read(batch, method, owner)
        held = [entry for _, row in wanted if (entry := self._entries.get(row))]
        entries = await asyncio.to_thread(settled, held)
        if (goals := await self._goals_in(entries, deadline)) is None:
            warnings.append("Buddy is still working out your goals. Ask again in a minute.")
        return Life(
            self._space,
            self._rules,
            Coverage(tally),
            entries,
            goals or [],
            moments,
            today=today,
            asked=asked,
            warnings=[*warnings, *clipped],
            complete=not warnings,
        )

    async def _wanted(
        self, tally: Tally, asked: date | None, today: date
    ) -> tuple[list[tuple[date, int]], Tally, list[str]]:
        """Give the rows to read, the newest first, the days that they cover, and any warnings."""
        as_of = asked or Coverage(tally).end(today) or today
        rows, covered, warnings = [], dict(tally), []
        for source, days in tally.items():
            last = asked or (max(as_of, today) if source.kind == "event" else date.max)
            if source.kind == "reading" or not (
                past := {d: n for d, n in days.items() if d <= last}
            ):
                continue
            first, too_many = reach(past, as_of)
            rows += await self._store.rows(self._space, source, first, last)
            covered[source] = {day: count for day, count in days.items() if day >= first}
            if too_many:
                warnings.append(
                    f"Of the source {source.name!r}, only the latest {MAX_RECORDS:,} or so records "
                    f"count, back to {dated(first)}."
                )
        return sorted(rows, reverse=True), covered, warnings

    async def _settle_method(self) -> tuple[str, list[str]]:
        owner = await self._store.owner(self._space)
        async with self._turn:
            method = digest(await self._observer.method(), *owner)
            if method != self._method:
                self._method, self._entries, self._goals = method, {}, Keeper()
        return method, owner

    async def _read(
        self, wanted: Sequence[tuple[date, int]], method: str, owner: list[str]
    ) -> float:
        """Give the seconds spent observing."""
        async with self._turn:
            if method != self._method:
                raise UnavailableError("Buddy has started to read your records afresh. Try again.")
            if not (rows := [row for _, row in wanted if row not in self._entries]):
                return 0
            kept, started = await self._store.get(rows, method), monotonic()
            seen = {each.row: each.observation for each in kept if each.observation}
            if unseen := [each for each in kept if each.row not in seen]:
                observed = await self._observer.observe([each.memory for each in unseen], owner)
                fresh = dict(zip((each.row for each in unseen), observed, strict=True))
                await self._store.put_observations(method, fresh)
                seen |= fresh
            for each in kept:
                # Most mail is other people's, and shows nothing.
                blank = seen[each.row] == _NOTHING and not each.memory.record.payment
                entry = Entry.of(each.memory, seen[each.row], each.document_id)
                self._entries[each.row] = None if blank and entry.kind != "event" else entry
            return monotonic() - started

    async def _goals_in(self, entries: Sequence[Entry], deadline: float) -> list[Goal] | None:
        """Give None if they are not ready in time. The work goes on, for the next to ask."""
        bearing = [(e.memory, e.shows) for e in entries if e.shows.prose or e.kind == "event"]
        if not bearing:
            return []
        key = hash(tuple(memory.id for memory, _ in bearing))
        seconds = max(0, deadline - monotonic()) + GOAL_SECONDS
        with suppress(TimeoutError):
            finding = self._goals.get(key, partial(self._observer.goals, bearing))
            return await asyncio.wait_for(finding, seconds)
        return None


def with_reading(tally: Tally, days: Sequence[date]) -> Tally:
    return {**tally, Source("reading", ""): Counter(days)} if days else tally
