"""How long a reader waits for the context bundle and for Stuck Assist."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import cycle, islice
from operator import methodcaller
from time import sleep

from benchmarks.speed.books import BOOK
from benchmarks.speed.figures import amount, p95_ms, ratio
from benchmarks.speed.timing import Caller, ingest, megabytes, warm_buddy

OTHER_BOOKS = ("think-python.pdf", "euclidean-plane.pdf", "two-column-paper.pdf", BOOK)
TURNS = 200
CROWD, TURNS_IN_A_CROWD = 50, 20
# Between two pages, on average. A person takes about a minute.
HURRIED_SECONDS = 2
TROUBLES_A_BOOK = 20
NO_VECTORS = {"BUDDY_EMBEDDING_MODEL": "none"}


class Reader:
    """Opens pages at random, takes each one's bundle, and says that they are stuck on it."""

    def __init__(self, buddy, book, seed):
        self.bundles, self.assists = [], []
        self._book, self._chance = book, random.Random(seed)
        self._session, self._caller = buddy.session(book), Caller(buddy)

    def read(self, turns, pause=0):
        path = f"/api/documents/{self._book['id']}/context"
        for _ in range(turns):
            sleep(self._chance.uniform(0, 2 * pause))
            place = {"session_id": self._session, "page": self._page()}
            self.bundles.append(self._caller.timed(path, **place)[0])
            seconds, reply = self._caller.timed("/api/state", place | {"event": "stuck"})
            # Without graph, the signal is saved and the reply is quick.
            assert b'"where_am_i":null' not in reply, reply
            self.assists.append(seconds)
        return self

    def _page(self):
        return self._chance.randint(1, self._book["pages"])


def under_load(data, _):
    with warm_buddy() as buddy:
        book = _open(buddy, data)
        yield from _both("idle", [Reader(buddy, book, 0).read(TURNS)], 25)

        reader, other = Reader(buddy, book, 1), data / "reading" / OTHER_BOOKS[0]
        with ThreadPoolExecutor(1) as pool:
            adding = pool.submit(ingest, buddy, other.name, other.read_bytes())
            while not adding.done():
                reader.read(1, pause=0.05)
            adding.result()
        yield from _both("while a book is ingested", [reader], 150)


def crowd(data, _):
    """Each reader has a space and a book of their own. Neither request uses vectors."""
    with warm_buddy(**NO_VECTORS) as buddy, ThreadPoolExecutor(CROWD) as pool:
        books = {f"reader-{n}": _open(buddy, data, f"reader-{n}") for n in range(CROWD)}
        for pause, pace in ((HURRIED_SECONDS, "a page every 2 s"), (0, "no pause")):
            readers = []
            for buddy.space, book in books.items():
                readers.append(Reader(buddy, book, f"{buddy.space}, {pace}"))
            list(pool.map(methodcaller("read", TURNS_IN_A_CROWD, pause), readers))
            yield from _both(f"{CROWD} readers, {pace}", readers, 150)
        yield amount("Memory with their books open, and no vectors", megabytes(buddy), "MB")


def large_library(data, _):
    """Neither request uses vectors, so the books go without. The reader has struggled in each."""
    with warm_buddy(**NO_VECTORS) as small, warm_buddy(**NO_VECTORS) as large:
        books = {buddy: _open(buddy, data) for buddy in (small, large)}
        for copy, name in enumerate(islice(cycle(OTHER_BOOKS), 49)):
            content = (data / "reading" / name).read_bytes() + b"\n%% copy %d\n" % copy
            Reader(large, ingest(large, name, content)[0], copy).read(TROUBLES_A_BOOK)
        readers = {buddy: Reader(buddy, book, 0) for buddy, book in books.items()}
        # In turns, so that a slow spell of the machine falls on both.
        for reader in islice(cycle(readers.values()), 20):
            reader.read(TURNS // 10)
    for work, part in (("Context bundle", "bundles"), ("Stuck Assist", "assists")):
        fifty, one = (p95_ms(getattr(readers[buddy], part)) for buddy in (large, small))
        yield ratio(f"{work} with 50 books, p95, against one", fifty, one, "ms", 1.5)


def _open(buddy, data, space="reading"):
    buddy.space = space
    return ingest(buddy, BOOK, (data / "reading" / BOOK).read_bytes())[0]


def _both(when, readers, most):
    for work, part in (("Context bundle", "bundles"), ("Stuck Assist", "assists")):
        seconds = [each for reader in readers for each in getattr(reader, part)]
        figure = amount(f"{work}, p95, {when}", p95_ms(seconds), "ms", most)
        yield replace(figure, measured=f"{figure.measured}; slowest {1000 * max(seconds):,.0f}")
