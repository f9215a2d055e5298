"""Locks by name, within one process."""

import asyncio
from weakref import WeakValueDictionary


class Turns:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[tuple[str, ...], asyncio.Lock] = WeakValueDictionary()

    def at(self, *name: str) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())
