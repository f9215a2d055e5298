"""What the benchmarks share: their arguments, and a running Buddy with each book in a space."""

import argparse
import json
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.buddy import Buddy

INDEXED_BOOKS = ("think-python", "think-stats", "euclidean-plane")
LABELS = Path(__file__).with_name("labels")


def arguments(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of books, labels and scorers")
    parser.add_argument("--keep", type=Path, help="keep Buddy's data here, to run again faster")
    parser.add_argument("--verbose", action="store_true", help="print each case")
    return parser.parse_args()


@contextmanager
def running(options, *flags, **variables):
    with (
        TemporaryDirectory() as scratch,
        Buddy(options.keep or Path(scratch), *flags, **variables) as buddy,
    ):
        yield buddy


def open_book(buddy, data, name, space=None):
    """Switch to a space, by default the book's own, add the book there, and give the document."""
    buddy.space = space or name
    response = buddy.upload(f"{name}.pdf", (data / f"{name}.pdf").read_bytes())
    document = buddy.settled(response.json()["id"], seconds=600)
    if document["status"] != "ready":
        raise SystemExit(f"{name}: {document['error']}")
    return document


def gold(data, name):
    return json.loads((data / f"{name}.gold.json").read_text("utf-8"))
