"""Fill a space on the embedded stores with records, search it, and add one log too many."""

import json
import random
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support.buddy import Buddy

RECORDS = int(sys.argv[1]) if sys.argv[1:] else 200_000
SEARCHES = 15
DEEDS = ("Walked to", "Had lunch near", "Cycled past", "Met Ana at", "Read a book by")
PLACES = ("the harbour", "the old mill", "the station", "the library", "the market")


def log(count, seed):
    chance, start = random.Random(seed), datetime(2015, 1, 1, tzinfo=UTC)
    records = (
        {
            "ts": (start + timedelta(minutes=25 * number)).isoformat(),
            "text": f"{chance.choice(DEEDS)} {chance.choice(PLACES)}, stop {seed}x{number}.",
        }
        for number in range(count)
    )
    return "\n".join(map(json.dumps, records)).encode()


def add(buddy, name, content):
    began = time.monotonic()
    document = buddy.settled(buddy.upload(name, content).json()["id"], seconds=3000)
    outcome = document["error"] or f"{document['records']:,} records"
    print(f"{name}: {outcome} ({time.monotonic() - began:.0f} s)", flush=True)


def main():
    variables = {"BUDDY_EMBEDDING_MODEL": "none", "BUDDY_MAX_RECORDS": str(RECORDS)}
    with TemporaryDirectory() as folder, Buddy(Path(folder), **variables) as buddy:
        add(buddy, "life.jsonl", log(RECORDS, 1))
        add(buddy, "more.jsonl", log(RECORDS, 2))
        # The first ones wait for retrieve to load the memories, and for graph to load the facts.
        for _ in range(SEARCHES):
            began, word = time.monotonic(), f"1x{RECORDS // 2}"
            reply = buddy.request("GET", "/api/search", query={"q": word})
            found = f"stop {word}." in reply.text
            print(f"search: {reply.status_code}, found {found} ({time.monotonic() - began:.2f} s)")
        processes = psutil.Process().children(recursive=True)
        memory = sum(each.memory_full_info().pss for each in processes)
        cpu = sum(sum(each.cpu_times()[:2]) for each in processes)
        print(f"memory at the end: {memory / 1e6:,.0f} MB; CPU: {cpu:.0f} s")


if __name__ == "__main__":
    main()
