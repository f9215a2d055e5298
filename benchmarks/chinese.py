"""Whether answers and search find the right page or time, in Chinese and on lectures, with no LLM.

python -m benchmarks.chinese DATA

Each row of labels/places.tsv is a document, a half ("tuning" or "unseen"), a question, and the
pages or spans of time that answer it, or "-" if the document does not. They are model-labelled.
"""

import csv
from collections import Counter
from itertools import groupby

from benchmarks.harness import LABELS, arguments, running

# A reader who is sent this far before the answer still hears it soon.
LEAD_SECONDS = 45
SEARCH_DEPTH = 5


def seconds(clock):
    return sum(int(part) * 60**place for place, part in enumerate(reversed(clock.split(":"))))


def is_right(ref, places):
    if not ref["start_time"]:
        return str(ref["page"]) in places.split()
    spans = (map(seconds, span.split("-")) for span in places.split())
    return any(start - LEAD_SECONDS <= seconds(ref["start_time"]) <= end for start, end in spans)


def outcomes(buddy, question, places):
    """Yield each measure that applies, and whether the question passes it."""
    answer = buddy.ask(question)
    if places == "-":
        yield "declined off topic", answer["abstained"]
        return
    cited = [is_right(each["ref"], places) for each in answer["citations"]]
    yield "first citation", any(cited[:1])
    yield "any citation", any(cited)
    yield "wrongly declined", answer["abstained"]
    hits = buddy.get("/api/search", q=question, k=SEARCH_DEPTH)["results"]
    yield f"search top {SEARCH_DEPTH}", any(is_right(hit["ref"], places) for hit in hits)


def main():
    options = arguments(__doc__)
    with (LABELS / "places.tsv").open(encoding="utf-8", newline="") as file:
        rows = sorted(csv.reader(file, delimiter="\t"), key=lambda row: row[:2])
    with running(options) as buddy:
        for (name, half), cases in groupby(rows, key=lambda row: row[:2]):
            buddy.space = name.partition(".")[0]
            added = buddy.upload(name, (options.data / name).read_bytes()).json()
            if (document := buddy.settled(added["id"], seconds=600))["status"] != "ready":
                raise SystemExit(f"{name}: {document['error']}")
            asked, passed = Counter(), Counter()
            for _, _, question, places in cases:
                found = dict(outcomes(buddy, question, places))
                asked.update(found.keys())
                passed.update(measure for measure in found if found[measure])
                if options.verbose:
                    print(question, places, found)
            print(
                name, half, *(f"{each}: {passed[each]}/{asked[each]}" for each in asked), sep="; "
            )


if __name__ == "__main__":
    main()
