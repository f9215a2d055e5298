"""From an upload to a book that can be searched, beside LlamaIndex and beside the bare work."""

import io
import os
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from time import perf_counter, sleep

import pypdfium2

from benchmarks.speed.figures import amount, ratio
from benchmarks.speed.timing import ingest, peak_megabytes, warm_buddy
from buddy_ingest.parsing.readers import read
from buddy_shared.embedders.local import LocalModel
from buddy_shared.settings import load_settings
from buddy_shared.text.passages import passages

BOOK = "think-stats.pdf"
ROUNDS = 3


def one_book(data, peers):
    pdf, rounds, bares, runs = data / "reading" / BOOK, [], [], []
    # In turns, so that a slow spell of the machine falls on all. Each Buddy is new to the book.
    for _ in range(ROUNDS):
        with warm_buddy() as buddy:
            rounds.append(ingest(buddy, BOOK, pdf.read_bytes())[1])
            assert buddy.get("/api/search", q="the main idea")["method"] == "hybrid"
        bares.append(_bare_seconds(pdf))
        runs.append(peers.llamaindex(pdf))
    searchable = median(max(each["index"], each["concepts"]) for each in rounds)
    ready = median(each["ready"] for each in rounds)
    theirs, name = median(each["seconds"] for each in runs), f"LlamaIndex {runs[0]['version']}"
    bare = median(bares)
    yield ratio(f"A book searchable with concepts, against {name}", searchable, theirs, "s", 1 / 8)
    yield ratio("The book ready, against the same", ready, theirs, "s", 1 / 2)
    yield ratio("The book ready, against bare parsing and embedding", ready, bare, "s", 1.3)


def large_book(data, _):
    took, peak = {}, 0
    for times in (1, 10):
        with warm_buddy() as buddy, ThreadPoolExecutor(1) as pool:
            adding = pool.submit(ingest, buddy, BOOK, _repeated(data / "reading" / BOOK, times))
            # A parser's process is gone by the end.
            while not adding.done():
                peak = max(peak, peak_megabytes(buddy))
                sleep(0.25)
            took[times] = adding.result()[1]["ready"]
    yield ratio("A book ten times the size, against the book", took[10], took[1], "s", 12)
    yield amount("The largest process meanwhile", peak, "MB", 1000)


def _bare_seconds(pdf):
    """Buddy's own parser and then the model, on every core, in this process and storing nothing."""
    settings = load_settings()
    model = LocalModel(settings.embedding_model, settings.cache / "models")
    began = perf_counter()
    texts = [[each.searchable] for each in passages("bare", read(pdf, pdf.name, "pdf"))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda text: model.embed(text, patiently=True), texts))
    return perf_counter() - began


def _repeated(pdf, times):
    whole, content = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(times):
        whole.import_pages(pypdfium2.PdfDocument(pdf))
    whole.save(content)
    return content.getvalue()
