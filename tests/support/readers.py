"""Simulated readers, who send the signals that a reading app would."""

import random

WORDS_A_MINUTE = {"slow": 90, "skimming": 900}
USUAL_WORDS_A_MINUTE = 220
KINDS = ("steady", "slow", "skimming", "stuck", "tired", "away")

# One page in twenty takes over 1.8 times as long as its length suggests, or under 0.55 times.
SPREAD = 0.3
SCROLLS_EVERY = (10, 40)
LOOKS_BACK = 0.08
HOUR = 3600


class Reader:
    """Yields (seconds from the start, page, event) for an hour. `words` has each page's length."""

    def __init__(self, kind, words, first_page, seed):
        self._kind, self._words, self._page = kind, words, first_page
        self._dice = random.Random(f"{kind} {seed}")
        self._now = 0.0
        self.hard_page = None

    def __iter__(self):
        # Each of these happens once, on the first page that is begun after its time.
        plans = {"stuck": [self._struggle], "away": [self._hide, self._walk_off]}
        plans = plans.get(self._kind, [])
        due = sorted(self._dice.uniform(0.15, 0.6) * HOUR for _ in plans)
        while self._now < HOUR and self._page <= len(self._words):
            yield self._signal("view")
            if plans and self._now >= due[0]:
                due.pop(0)
                yield from plans.pop(0)()
            else:
                yield from self._read(self._seconds())
                if self._dice.random() < LOOKS_BACK:
                    yield from self._look_back()
            self._page += 1

    def _seconds(self):
        """The tired reader slows to half speed between the 25th minute and the 45th."""
        rate = WORDS_A_MINUTE.get(self._kind, USUAL_WORDS_A_MINUTE)
        weariness = min(1, max(0, self._now - 1500) / 1200) if self._kind == "tired" else 0
        seconds = 60 * max(self._words[self._page - 1], 30) / rate
        return seconds * (1 + weariness) * self._dice.lognormvariate(0, SPREAD)

    def _read(self, seconds):
        end = self._now + seconds
        while (moment := self._now + self._dice.uniform(*SCROLLS_EVERY)) < end:
            self._now = moment
            yield self._signal("activity")
        self._now = end

    def _look_back(self):
        yield self._now, max(1, self._page - self._dice.randint(1, 3)), "view"
        self._now += self._dice.uniform(5, 25)
        yield self._signal("view")
        yield from self._read(self._dice.uniform(5, 20))

    def _struggle(self):
        """Read the page three or four times over, perhaps looking back in between."""
        self.hard_page = self._page
        for _ in range(self._dice.randint(3, 4)):
            yield from self._read(max(self._seconds(), 40))
            if self._dice.random() < 0.5:
                yield from self._look_back()

    def _hide(self):
        yield from self._read(self._seconds() / 2)
        yield self._signal("hidden")
        self._now += self._dice.uniform(120, 600)
        yield self._signal("view")
        yield from self._read(self._seconds() / 2)

    def _walk_off(self):
        yield from self._read(self._seconds() / 2)
        self._now += self._dice.uniform(300, 900)
        yield self._signal("activity")
        yield from self._read(self._seconds() / 2)

    def _signal(self, event):
        return self._now, self._page, event
