"""What `buddy up` takes to start, and to stay up, with a book in its library."""

from statistics import median
from time import perf_counter, sleep

from benchmarks.speed.books import BOOK
from benchmarks.speed.figures import amount
from benchmarks.speed.timing import family, ingest, megabytes, warm_buddy

ROUNDS = 3
SETTLE_SECONDS, IDLE_SECONDS = 5, 30


def starting(data, _):
    with warm_buddy() as buddy:
        ingest(buddy, BOOK, (data / "reading" / BOOK).read_bytes())
        buddy.get("/api/search", q="the main idea")
        sleep(SETTLE_SECONDS)
        after_work = megabytes(buddy)
        starts = [_start(buddy) for _ in range(ROUNDS)]
        buddy.get("/api/search", q="the main idea")
        sleep(SETTLE_SECONDS)
        before = _processor_seconds(buddy)
        sleep(IDLE_SECONDS)
        share = (_processor_seconds(buddy) - before) / IDLE_SECONDS
        yield amount("`buddy up`, until healthy", median(starts), "s", 6)
        yield amount("Its memory when idle", megabytes(buddy), "MB", 900)
        yield amount("Its memory just after a book", after_work, "MB", 900)
        yield amount("Its use of one core when idle", 100 * share, "%", 2)


def _start(buddy):
    buddy.stop()
    began = perf_counter()
    buddy.start()
    return perf_counter() - began


def _processor_seconds(buddy):
    return sum(sum(each.cpu_times()[:4]) for each in family(buddy))
