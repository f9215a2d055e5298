"""Buddy's speed beside its peers', in one run. It fails if a target is missed."""

import argparse
import os
import platform
from pathlib import Path

import psutil

from benchmarks.peers.environment import peers
from benchmarks.speed import books, memories, reading, starting
from benchmarks.speed.figures import HEADING

PARTS = {
    "book": books.one_book,
    "conversation": memories.one_conversation,
    "reading": reading.under_load,
    "crowd": reading.crowd,
    "library": reading.large_library,
    "10k": memories.ten_thousand,
    "100k": memories.hundred_thousand,
    "large-book": books.large_book,
    "start": starting.starting,
}


def main():
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds reading/ and memory/")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--peers", metavar="PYTHON", help="a Python that already has the peers")
    options = parser.parse_args()
    if not (options.data / "reading" / books.BOOK).is_file():
        parser.error(f"{options.data} has no reading/{books.BOOK}. See docs/benchmarks.md.")
    memory = psutil.virtual_memory().total / 2**30
    print(f"{os.cpu_count()} cores of {platform.machine()}, {memory:.0f} GB\n\n{HEADING}")
    missed = 0
    with peers(options.peers) as installed:
        for part in options.only:
            for figure in PARTS[part](options.data.resolve(), installed):
                print(figure, flush=True)
                missed += figure.missed
    if missed:
        raise SystemExit(f"\nTargets missed: {missed}.")


if __name__ == "__main__":
    main()
