"""Draws random pages for review, and totals the verdicts on what Buddy gives for them.

Usage: python -m benchmarks.pages DATA [--verbose]

With --verbose it prints each page beside its concepts, its bundle and its assist. The verdicts
are in labels/pages.tsv. One that is missing there counts against Buddy, and is listed.
"""

import csv
import random
from collections import Counter

from benchmarks.harness import LABELS, arguments, open_book, running

SEED = 32
PAGES = {"think-python": 9, "think-stats": 9, "euclidean-plane": 9, "two-column-paper": 3}
# Nobody is stuck on a title page, the contents or the index.
APPARATUS = {"", "contents", "index", "preface", "references", "bibliography", "used resources"}
MIN_CHARS = 600


def drawn(buddy, document, count, seed):
    def teaches(number):
        page = buddy.get(f"/api/documents/{document['id']}/pages/{number}")
        front = not page["label"].isdigit() or page["section"].casefold() in APPARATUS
        return not front and len(page["text"]) >= MIN_CHARS

    numbers = list(range(1, document["pages"] + 1))
    random.Random(seed).shuffle(numbers)
    return sorted([number for number in numbers if teaches(number)][:count])


def given(buddy, document, number, verbose):
    """Give what is to be judged: the page's top five, the bundle's chain, and the assist."""
    context = buddy.get(f"/api/documents/{document['id']}/context", page=number)
    assist = buddy.signal(buddy.session(document), number, "stuck")["assist"]
    items = [("top", each["name"]) for each in context["related_concepts"]]
    items += [("chain", each["name"]) for each in context["prereq_chain"]]
    items = [each for each in items if each[0] == "top" or ("top", each[1]) not in items]
    items += [("assist", assist["concept"]["name"] if assist else "none")]
    if verbose:
        text = next(each["text"] for each in context["passage_window"] if each["page"] == number)
        print(f"\n=== {document['filename']} {number}\n{' '.join(text.split())}")
        for role in ("top", "chain"):
            print(f"{role}: {'; '.join(name for each, name in items if each == role)}")
        print(f"assist: {assist['message']} | {assist['refresher']}" if assist else "assist: none")
    return items


def main():
    options = arguments(__doc__.splitlines()[0])
    with (LABELS / "pages.tsv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        verdicts = {
            (row["book"], int(row["page"]), row["role"], name): verdict
            for row in rows
            for verdict in ("good", "bad")
            for name in row[verdict].split("; ")
            if name
        }
    seen, good = Counter(), Counter()
    with running(options, BUDDY_EMBEDDING_MODEL="none") as buddy:
        for book, count in PAGES.items():
            for number in drawn(buddy, open_book(buddy, options.data, book), count, SEED):
                # A space for each page, so that no assist has a history to go by.
                document = open_book(buddy, options.data, book, space=f"{book}-{number}")
                for role, name in given(buddy, document, number, options.verbose):
                    if not (verdict := verdicts.get((book, number, role, name))):
                        print(f"no verdict: {book} {number} {role} {name}")
                    seen[role] += 1
                    good[role] += verdict == "good"
    print(f"top five on topic: {good['top']} of {seen['top']}")
    bundle = seen["top"] + seen["chain"]
    print(f"noise in the bundle: {bundle - good['top'] - good['chain']} of {bundle} concepts")
    print(f"assists that a tutor would offer: {good['assist']} of {seen['assist']}")


if __name__ == "__main__":
    main()
