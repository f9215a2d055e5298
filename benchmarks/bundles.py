"""Whether the graph bundle holds the page that a reader needs more often than the page alone does.

Usage: python -m benchmarks.bundles DATA

Each labelled pair is a question: on the first page that the author's index gives for a concept,
the reader needs its prerequisite, which the index first gives on some earlier page.
"""

import csv
from statistics import fmean

from benchmarks.harness import arguments, gold, open_book, running
from buddy_shared.text.terms import term_key

BOOKS = ("euclidean-plane", "think-stats")


def questions(data, book):
    """Yield a concept, the page being read, and the page that defines the prerequisite."""
    first = {}
    for entry, pages in gold(data, book)["index"].items():
        head, _, tail = entry.partition(", ")
        first[term_key(f"{tail} {head}")] = min(pages, default=None)
    with (data / f"{book}.prereqs.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            here, needed = (first.get(term_key(row[k])) for k in ("dependent", "prerequisite"))
            if here and needed and needed < here:
                yield row["dependent"], here, needed


def contexts(buddy, document, concept, page):
    """Give the pages that each kind of context holds. Search gets as many as the bundle."""
    bundle = buddy.get(f"/api/documents/{document['id']}/context", page=page)
    window = {each["page"] for each in bundle["passage_window"]}
    graph = window | {each["page"] for each in bundle["related_concepts"] + bundle["prereq_chain"]}
    searched = set(window)
    found = buddy.get("/api/search", q=f"What do I need to understand {concept}?", k=50)
    for hit in found["results"]:
        if len(searched) < len(graph):
            searched.add(hit["ref"]["page"])
    return {"page only": window, "page and search": searched, "graph bundle": graph}


def main():
    options = arguments(__doc__.splitlines()[0])
    with running(options) as buddy:
        for book in BOOKS:
            document = open_book(buddy, options.data, book)
            cases = [
                (needed, contexts(buddy, document, concept, page))
                for concept, page, needed in questions(options.data, book)
            ]
            for kind in cases[0][1]:
                held = sum(needed in each[kind] for needed, each in cases)
                size = fmean(len(each[kind]) for _, each in cases)
                print(f"{book}, {kind}: {held} of {len(cases)}, in {size:.1f} pages on average")


if __name__ == "__main__":
    main()
