"""SIGKILL for each part of Buddy in turn, at moments spread over a story's writes."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psutil

from buddy_shared.service import SERVICES
from tests.support.processes import words_of
from tests.support.waiting import until

# It takes all else with it but the stores, and is started again from here.
LAUNCHER = "buddy up"
# Every service dies with the first, and any parser with the second.
NURSERY, PARSERS = "nursery", "parsers' nursery"
PARTS = (*SERVICES, "broker")
AT_ONCE = 4
# A write takes some tens of milliseconds, and what it sets going a second or two.
WITHIN_SECONDS = (0.03, 0.1, 0.5)


class Store:
    """A server that `start` runs, and that is killed as its block ends."""

    def __init__(self, start):
        self._start, self._running = start, ExitStack()

    def __enter__(self):
        self._running.enter_context(self._start())
        return self

    def __exit__(self, *_):
        self._running.close()

    def kill_and_restart(self):
        self.__exit__()
        self.__enter__()


def in_strikes(victims, dice):
    strikes, left = [], dice.sample(victims, len(victims))
    while left:
        strikes.append(strike := list(dict.fromkeys(left[: dice.randint(1, AT_ONCE)])))
        for victim in strike:
            left.remove(victim)
    return strikes


def long_plan(kills, stores, dice):
    """Each round ends with the launcher, which would otherwise pause longer after each death."""
    strikes = []
    while sum(map(len, strikes)) < kills:
        strikes += in_strikes([*PARTS, *PARTS, "broker", "ingest", "chat", PARSERS, *stores], dice)
        strikes += [[NURSERY], [LAUNCHER]]
    return strikes


class Killer:
    def __init__(self, buddy, strikes, writes, seed, stores):
        self.killed = []
        self._buddy, self._stores, self._dice = buddy, stores, random.Random(seed)
        assert len(strikes) <= writes, "The story is too short for so many kills."
        self._due = dict(
            zip(sorted(self._dice.sample(range(writes), len(strikes))), strikes, strict=True)
        )
        self._writes, self._turn = 0, threading.Lock()
        self._hand = ThreadPoolExecutor(1)
        self._striking = self._hand.submit(list)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._hand.shutdown()
        self._striking.result()

    def before_write(self):
        """The story waits for the last strike and for the next one's victims, so each hits work."""
        with self._turn:
            strike, self._writes = self._due.get(self._writes), self._writes + 1
            if strike:
                self._striking.result()
                aimed = {name: self._aim(name) for name in strike}
                seconds = self._dice.uniform(0, self._dice.choice(WITHIN_SECONDS))
                self._striking = self._hand.submit(self._strike, aimed, seconds)

    def _aim(self, name):
        if name in (LAUNCHER, *self._stores):
            return None
        if name in (NURSERY, PARSERS):
            parents = self._buddy.processes("ingest") if name == PARSERS else [self._buddy.launcher]
            return next((each for parent in parents for each in _nurseries(parent)), None)
        return self._dice.choice(until(lambda: self._buddy.processes(name)))

    def _strike(self, aimed, seconds):
        time.sleep(seconds)
        for name, process in aimed.items():
            with suppress(psutil.NoSuchProcess):
                if process:
                    process.kill()
                    self.killed.append(name)
        for name in aimed:
            if name in self._stores:
                self.killed.append(name)
                self._stores[name].kill_and_restart()
            elif name == LAUNCHER:
                self.killed.append(name)
                self._buddy.launcher.kill()
                self._buddy.restart()


def _nurseries(parent):
    with suppress(psutil.Error):
        return [
            each for each in parent.children() if "buddy_shared.nursery.server" in words_of(each)
        ]
    return []
