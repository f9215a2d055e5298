"""Whether simulated readers are told apart, and how many offers of help each gets unasked.

Usage: python -m benchmarks.readers DATA

Each kind of reader has a space of their own for each book, and reads it in sittings of an hour,
a week apart. tests/support/readers.py says how they behave.
"""

import random
from collections import Counter
from datetime import UTC, datetime, timedelta

from benchmarks.harness import INDEXED_BOOKS, arguments, open_book, running
from tests.support.readers import KINDS, Reader

SITTINGS = 10
START = datetime(2025, 1, 6, 9, tzinfo=UTC)


def sitting(buddy, document, reader, start):
    """Give what Buddy made of one sitting."""
    session, seen = buddy.session(document), Counter()
    for seconds, page, event in reader:
        at = (start + timedelta(seconds=seconds)).isoformat()
        seen["offers"] += bool(buddy.signal(session, page, event, at=at)["assist"])
    episodes = buddy.post(f"/api/sessions/{session}/end")["episodes"]
    stuck = {each["page"] for each in episodes if each["state"] == "stuck"}
    seen["stuck on the hard page"] = reader.hard_page in stuck
    seen["stuck elsewhere"] = bool(stuck - {reader.hard_page})
    for state in ("tired", "idle"):
        seen[state] = any(each["state"] == state for each in episodes)
    return seen


def main():
    options = arguments(__doc__.splitlines()[0])
    with running(options, BUDDY_EMBEDDING_MODEL="none") as buddy:
        for kind in KINDS:
            seen = Counter()
            for book in INDEXED_BOOKS:
                document = open_book(buddy, options.data, book, space=f"{kind}-{book}")
                path, count = f"/api/documents/{document['id']}/pages", document["pages"]
                words = [len(buddy.get(f"{path}/{n + 1}")["text"].split()) for n in range(count)]
                for week in range(SITTINGS):
                    seed = f"{book} {week}"
                    reader = Reader(kind, words, random.Random(seed).randint(25, count - 70), seed)
                    seen.update(sitting(buddy, document, reader, START + timedelta(weeks=week)))
            print(f"{kind}, {SITTINGS * len(INDEXED_BOOKS)} sittings: {dict(seen)}", flush=True)


if __name__ == "__main__":
    main()
