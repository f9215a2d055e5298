"""Schemathesis on every route, with valid and invalid requests. It fails on any 5xx."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.api_fuzzing import fuzz_api
from tests.support.buddy import Buddy
from tests.support.spaces import furnish


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", default="100", help="for each route")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch, Buddy(Path(scratch)) as buddy:
        furnish(buddy)
        flags = ("--phases", "coverage,fuzzing", "--max-examples", options.examples)
        ran = fuzz_api(buddy, *flags, "--seed", options.seed)
        print(ran.stdout, ran.stderr)
        # A fault in handling an event comes after the reply, and shows only here.
        health = buddy.get("/healthz")
        print(f"Warnings: {health['warnings']}. Dead letters: {health['dead_letters']}.")
        for log in sorted((buddy.data / "logs").iterdir()):
            for line in log.read_text().splitlines():
                if "Traceback" in line or '"exception"' in line:
                    print(f"{log.name}: {line}")
    sys.exit(ran.returncode)


if __name__ == "__main__":
    main()
