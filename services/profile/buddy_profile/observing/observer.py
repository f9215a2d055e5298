"""Reads records into observations and goals."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from buddy_profile.observations import Goal, Observation
from buddy_profile.observing.goals import gathered, mentions_in
from buddy_profile.observing.judge import Judge
from buddy_profile.observing.lexicon import edition
from buddy_profile.observing.parts import PartKind, Parts
from buddy_profile.observing.verdicts import observation
from buddy_shared.contracts.records import Memory
from buddy_shared.errors import UnavailableError
from buddy_shared.meanings import meanings
from buddy_shared.peers import Peers

# Raise it when the code reads a record differently. A change to the data files is noticed.
RULES = 5


class Observer:
    """Reads by the method that it last named. If that model has since gone, it raises
    `UnavailableError`, so that no poorer reading is kept under the method's name.

    With a `folder`, the examples need not be embedded again at each start.
    """

    def __init__(self, peers: Peers, folder: Path | None = None) -> None:
        self._peers = peers
        self._folder = folder
        self._judge: Judge | None = None

    async def method(self) -> str:
        judge = await self._choose_judge()
        return f"rules {RULES}.{edition()}, {judge.model or 'no embedding model'}"

    async def observe(self, memories: Sequence[Memory], owner: Sequence[str]) -> list[Observation]:
        """Give one for each memory, which depends only on it and on the `owner`'s names."""
        judge = self._judge or await self._choose_judge()
        parted = await asyncio.to_thread(
            lambda: [Parts.of(each.record, owner) for each in memories]
        )
        judged = {
            kind: await judge.scores(kind, (text for each in parted for text in each.texts(kind)))
            for kind in get_args(PartKind)
        }
        return await asyncio.to_thread(lambda: [observation(each, judged) for each in parted])

    async def goals(self, observed: Sequence[tuple[Memory, Observation]]) -> list[Goal]:
        """`observed` is all of a space's records, oldest first."""
        judge = self._judge or await self._choose_judge()
        mentions = await asyncio.to_thread(mentions_in, observed)
        directions = await judge.directions(list({each.topic.words: None for each in mentions}))
        return await asyncio.to_thread(gathered, mentions, directions)

    async def _choose_judge(self) -> Judge:
        try:
            model, _ = await meanings(self._peers, ["Which model is this?"])
        except UnavailableError:
            model = ""
        if self._judge is None or self._judge.model != model:
            self._judge = Judge(self._peers, model, self._folder)
        return self._judge
