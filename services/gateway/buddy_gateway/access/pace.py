"""How often one caller may do a thing."""

import time
from collections.abc import Callable

MINUTE = 60
# The quietest are forgotten first, and start again with a whole minute's worth.
MAX_CALLERS = 10_000


class Allowance:
    """A minute's worth may be spent at once, and it comes back evenly (the cell rate algorithm)."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.per_minute = per_minute
        self._cost = MINUTE / per_minute
        self._clock = clock
        self._whole_at: dict[str, float] = {}

    def wait(self, caller: str) -> float:
        """Give the seconds until the caller may go on, or 0."""
        owed = self._whole_at.get(caller, 0) - self._clock()
        return max(0, owed + self._cost - MINUTE)

    def spend(self, caller: str) -> None:
        now = self._clock()
        whole_at = max(self._whole_at.pop(caller, now), now) + self._cost
        self._whole_at[caller] = min(whole_at, now + MINUTE)
        if len(self._whole_at) > MAX_CALLERS:
            del self._whole_at[next(iter(self._whole_at))]
