"""How many questions the walk takes to find a reader's one hidden gap.

python -m benchmarks.gaps DATA

A reader fails the gap and what depends on it by the labelled pairs, and passes all else. There is
one for each usable pair, who starts by missing its dependent. Going back asks the same concepts
from that page to the front, and is let off as soon as it asks the gap. A walk that names the wrong
gap is charged its own questions, and all of those that it left unasked.

The walk's constants were chosen on every other gap of Euclidean Plane, in the order of the
alphabet, and on readers made from Think Python's graph. The exit status is 1 if it takes over half
the questions on either book or on the other gaps, or if a walk differs over HTTP.
"""

import importlib
import random
import sys
from collections import Counter, defaultdict
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.harness import arguments, open_book, running
from buddy_chat.review.walk import askable, next_step
from buddy_shared.contracts.graph import Graph

BOOKS = ("euclidean-plane", "think-stats")
CHOSEN_ON = "euclidean-plane"
FLUKES, FLUKY_READERS = 0.1, 5
OVER_HTTP = 4


class Reader(NamedTuple):
    gap: str
    first: str
    fails: frozenset


class Outcome(NamedTuple):
    gap: str
    found: bool
    asked: int
    charged: int
    back: int
    forward: int


def readers_of(data, name, graph):
    """Give a reader for each usable pair, and a count of the other pairs by their fault."""
    scorer = importlib.import_module("score_prereqs")
    named = {scorer.normalise(alias): c for c in graph.concepts for alias in c.aliases}
    named |= {scorer.normalise(c.name): c for c in graph.concepts}
    pairs = scorer.read_pairs(data / f"{name}.prereqs.tsv")
    taught, readers, faults = {each.id for each in askable(graph)}, [], Counter()
    for lower, upper in pairs:
        gap, first = named.get(lower), named.get(upper)
        if not (gap and first) or gap is first:
            faults["a term is not a concept of its own in Buddy"] += 1
        elif gap.page > first.page:
            faults["the book introduces the prerequisite later"] += 1
        elif gap.id not in taught:
            faults["the prerequisite is only mentioned"] += 1
        else:
            above = {named[each].id for under, each in pairs if under == lower and each in named}
            readers.append(Reader(gap.id, first.id, frozenset({gap.id, *above})))
    return readers, faults


def walk(graph, reader, fluke=lambda: False):
    """Give the concepts asked about after the first miss, and the verdict."""
    passed = {reader.first: False}
    while not (step := next_step(graph, passed)).found:
        passed[step.concept.id] = (step.concept.id not in reader.fails) != fluke()
    return list(passed)[1:], step.concept.id


def outcome(graph, reader, asked, verdict):
    page = next(each.page for each in graph.concepts if each.id == reader.first)
    earlier = [c.id for c in askable(graph) if c.page <= page and c.id != reader.first]
    place, found = earlier.index(reader.gap), verdict == reader.gap
    back = earlier[place:]
    charged = len(asked) if found else len({*asked, *back})
    return Outcome(reader.gap, found, len(asked), charged, len(back), place + 1)


def report(label, outcomes):
    """Print a row, and give the walk's questions as a share of those of going back."""
    by_gap = defaultdict(list)
    for each in outcomes:
        by_gap[each.gap].append(each)

    def averages(field):
        values = [getattr(each, field) for each in outcomes]
        gaps = [fmean(getattr(each, field) for each in group) for group in by_gap.values()]
        return fmean(values), median(values), fmean(gaps)

    def cell(field):
        return " / ".join(f"{each:.1f}" for each in averages(field))

    walked, back, found = averages("charged"), averages("back"), averages("found")
    print(
        f"  {label}: {len(outcomes)} readers, {len(by_gap)} gaps (mean / median / mean by gap)\n"
        f"    walk {cell('charged')}, going back {cell('back')}, ratio",
        " / ".join(f"{ours / theirs:.2f}" for ours, theirs in zip(walked, back, strict=True)),
        f"\n    right verdict {found[0]:.0%} ({found[2]:.0%} by gap), really asked {cell('asked')},"
        f" from the front of the book {cell('forward')}",
    )
    return walked[0] / back[0]


def measure(graph, name, readers, verbose):
    """Give the ratio of each row that has a target."""
    walks = [walk(graph, each) for each in readers]
    outcomes = [outcome(graph, each, *done) for each, done in zip(readers, walks, strict=True)]
    if verbose:
        for reader, (asked, verdict) in zip(readers, walks, strict=True):
            ids = (reader.gap, verdict, reader.first, *asked)
            gap, named, *route = (each.partition(":")[2] for each in ids)
            print(f"    {gap}: {' > '.join(route)} = {named}")
    ratios = {name: report("all", outcomes)}
    if name == CHOSEN_ON:
        chosen = sorted({each.gap for each in readers})[::2]
        report("gaps chosen on", [each for each in outcomes if each.gap in chosen])
        held_out = [each for each in outcomes if each.gap not in chosen]
        ratios[f"{name}, gaps held out"] = report("gaps held out", held_out)
    dice = random.Random(1)
    fluky = [
        outcome(graph, each, *walk(graph, each, lambda: dice.random() < FLUKES))
        for each in readers * FLUKY_READERS
    ]
    report(f"{FLUKES:.0%} of answers are slips or guesses", fluky)
    alone = [len(walk(graph, Reader(c.id, c.id, {c.id}))[0]) for c in askable(graph)]
    print(f"  the miss is itself the gap: {fmean(alone):.1f} questions, at most {max(alone)}")
    return ratios


def walk_over_http(buddy, reader):
    card, asked = {"concept_id": reader.first, "kind": "self", "walk_id": None}, []
    while True:
        rating = "again" if card["concept_id"] in reader.fails else "good"
        about = {name: card[name] for name in ("concept_id", "kind", "walk_id")}
        review = buddy.post("/api/reviews", rating=rating, **about)
        if not (card := review["next"]):
            return asked, review["gap"]
        asked.append(card["concept_id"])


def agrees_over_http(buddy, options, name, graph, reader):
    """Each reader has a new space, since an earlier walk's answers would shorten the next."""
    open_book(buddy, options.data, name, space="walker")
    asked, gap = walk_over_http(buddy, reader)
    buddy.request("DELETE", "/api/space")
    path = [(s["ref"]["label"], [c["name"] for c in s["concepts"]]) for s in gap["path"]["steps"]]
    print(f"  over HTTP, after {len(asked)}: {gap['message']}\n    {path}")
    return (asked, gap["concept"]["id"]) == walk(graph, reader)


def main():
    options = arguments(__doc__.splitlines()[0])
    sys.path.insert(0, str(options.data))
    met = {}
    with running(options, BUDDY_EMBEDDING_MODEL="none") as buddy:
        for name in BOOKS:
            document = open_book(buddy, options.data, name)
            graph = Graph(**buddy.get(f"/api/documents/{document['id']}/graph"))
            readers, faults = readers_of(options.data, name, graph)
            print(f"{name}: {len(readers)} usable pairs of {len(readers) + faults.total()}")
            for fault, count in faults.most_common():
                print(f"  {count} left out: {fault}")
            for label, ratio in measure(graph, name, readers, options.verbose).items():
                met[f"{label}: {ratio:.2f} of the questions <= 0.5"] = ratio <= 0.5
            sample = random.Random(1).sample(readers, OVER_HTTP)
            same = sum(agrees_over_http(buddy, options, name, graph, each) for each in sample)
            met[f"{name}: {same} of {OVER_HTTP} walks are the same over HTTP"] = same == OVER_HTTP
    for target, passed in met.items():
        print("met   " if passed else "MISSED", target)
    sys.exit(not all(met.values()))


if __name__ == "__main__":
    main()
