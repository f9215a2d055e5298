"""Lives the stories in peace and then under faults, and says where the outcomes differ."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from tests.support.buddy import Buddy
from tests.support.faults.audit import audit
from tests.support.faults.client import LOST_REPLIES, Client
from tests.support.faults.killer import Killer
from tests.support.faults.meddler import Meddler
from tests.support.faults.picture import differences, picture
from tests.support.faults.story import Story
from tests.support.waiting import until

# An outbox's letters are in no queue, and one whose broker died under it pauses for ten seconds.
LOOKS, LOOK_SECONDS = 4, 5


@dataclass
class Run:
    """With `moving`, each space is also exported, and imported into another."""

    buddy: Buddy
    seed: int
    readers: int
    days: int
    moving: bool = False
    neo4j: object = None
    tally: Counter = field(default_factory=Counter)

    def in_peace(self):
        tally = Counter()
        spaces = self._live("calm", lambda space: Client(self.buddy, space, tally))
        self._writes = tally["writes acknowledged"]
        self._settle()
        self._expected = [self._picture(client) for client, _ in spaces]
        return [fault for client, ledger in spaces for fault in audit(client, ledger)]

    def under_faults(self, strikes, stores=(), **losses):
        """Give the name of each process that was killed."""
        with (
            Meddler(self.buddy, self.seed, self.tally, **losses),
            Killer(self.buddy, strikes, self._writes, self.seed, dict(stores)) as killer,
        ):
            self.spaces = self._live(
                "storm",
                lambda space: Client(
                    self.buddy, space, self.tally, killer.before_write, lost_replies=LOST_REPLIES
                ),
            )
        return killer.killed

    def faults(self, looks=LOOKS):
        """Give all that was lost or doubled, and all that differs from the run in peace."""
        self._settle()
        found = []
        for (client, ledger), expected in zip(self.spaces, self._expected, strict=True):
            found += audit(client, ledger)
            found += differences(expected, self._picture(client), client.space)
        if found and looks > 1:
            time.sleep(LOOK_SECONDS)
            return self.faults(looks - 1)
        return found

    def _live(self, weather, client_for):
        def live(reader):
            clients = [client_for(f"{weather}-{self.seed}-{reader}")]
            story = Story(clients[0], f"{self.seed}-{reader}")
            story.live(self.days)
            if self.moving:
                clients.append(client_for(f"{clients[0].space}-moved"))
                story.move(clients[1])
            return [(client, story.ledger) for client in clients]

        with ThreadPoolExecutor(self.readers) as pool:
            return [each for spaces in pool.map(live, range(self.readers)) for each in spaces]

    def _picture(self, client):
        return picture(client, self.buddy, self.neo4j)

    def _settle(self):
        def busy():
            backlogs = Client(self.buddy, "me", Counter()).read("/api/diagnosis")["backlogs"]
            return [each for each in backlogs if each["waiting"] or each["under_way"]]

        until(self.buddy.healthy)
        until(lambda: not (busy() or busy()), 300, busy)
