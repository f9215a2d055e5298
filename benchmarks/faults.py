"""Kill every part of Buddy again and again, and see that nothing is lost or doubled.

Readers upload, read, chat, import and delete, first in peace and then in new spaces under faults.
The seed fixes the story and the order of the kills. Where in its work each one lands is chance.
"""

import argparse
import json
import random
import sys
import time
from collections import Counter
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.buddy import Buddy, free_port
from tests.support.faults.killer import Store, long_plan
from tests.support.faults.meddler import REORDERINGS, REPEATS
from tests.support.faults.run import Run
from tests.support.servers.neo4j import neo4j_process
from tests.support.servers.programs import pinned_nats
from tests.support.servers.redis import redis_process

# Shorter waits than a user's Buddy has, or the run would be spent in them.
HURRIED = {"BUDDY_ACK_WAIT_SECONDS": "4", "BUDDY_RESEND_SECONDS": "4"}
REPLICAS = [word for name in ("extract", "graph", "chat") for word in ("--scale", f"{name}=2")]
LOST = 0.04
NOTED = ("work was lost", "the broker has lost events", "dead letter", "event is held up")


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kills", type=int, default=200, help="at least so many")
    parser.add_argument("--readers", type=int, default=3)
    parser.add_argument("--days", type=int, default=6, help="each is about 20 writes")
    parser.add_argument("--servers", action="store_true", help="on Neo4j and Redis, with replicas")
    parser.add_argument(
        "--sabotage", action="store_true", help="lose events that nothing makes good: it must fail"
    )
    parser.add_argument("--keep", type=Path, help="a new folder to leave the data and logs in")
    return parser.parse_args()


def on_servers(folder, stack):
    """There is no Qdrant server here: its client's local mode runs inside retrieve."""
    from neo4j import GraphDatabase

    stores, ports = {}, {"neo4j": free_port(), "redis": free_port()}
    for name, start in (("neo4j", neo4j_process), ("redis", redis_process)):
        (folder / name).mkdir(parents=True)
        stores[name] = stack.enter_context(Store(partial(start, folder / name, ports[name])))
    variables = {
        "BUDDY_NEO4J_URL": f"bolt://127.0.0.1:{ports['neo4j']}",
        "BUDDY_REDIS_URL": f"redis://127.0.0.1:{ports['redis']}",
        "BUDDY_QDRANT_URL": (folder / "qdrant").as_uri(),
        "BUDDY_NATS_SERVER": str(pinned_nats()),
    }
    driver = stack.enter_context(GraphDatabase.driver(variables["BUDDY_NEO4J_URL"]))
    return stores, variables, driver


def noted_in(logs):
    events = Counter()
    for line in (line for log in logs.iterdir() for line in log.read_text().splitlines()):
        events.update(each for each in NOTED if f'"event": "{each}"' in line)
    return events


def main():
    options = arguments()
    with ExitStack() as stack:
        folder = (options.keep or Path(stack.enter_context(TemporaryDirectory()))).resolve()
        stores, variables, neo4j = on_servers(folder, stack) if options.servers else ({}, {}, None)
        flags = REPLICAS if options.servers else []
        buddy = stack.enter_context(Buddy(folder, *flags, **HURRIED, **variables))
        run = Run(buddy, options.seed, options.readers, options.days, moving=True, neo4j=neo4j)
        began = time.monotonic()
        faults = run.in_peace()
        print(f"In peace: {time.monotonic() - began:.0f} s, {len(faults)} faults", flush=True)

        losses = {"lost": 1, "may_lose": lambda c, _: not c.stage and c.service != "ingest"}
        strikes = long_plan(options.kills, stores, random.Random(options.seed))
        began = time.monotonic()
        killed = run.under_faults(strikes, stores, **losses if options.sabotage else {"lost": LOST})
        faults += run.faults()
        if len(killed) < options.kills or not (run.tally[REPEATS] and run.tally[REORDERINGS]):
            faults.append(
                "The run was too gentle: too few kills, or no event repeated or held back."
            )
        print(f"Under faults: {time.monotonic() - began:.0f} s, {len(killed)} kills")
        logged = noted_in(buddy.data / "logs")
    print(json.dumps({"killed": Counter(killed), **run.tally, "logged": logged}, indent=2))
    print(*faults, f"Lost, doubled or different: {len(faults)}", sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
