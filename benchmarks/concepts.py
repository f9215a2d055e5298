"""How well the running product finds each page's concepts, and their prerequisites.

python -m benchmarks.concepts DATA

Each book is read by a Buddy of its own, whose weights were learnt from the other books.
The exit status is 1 if a target is missed.
"""

import importlib
import subprocess
import sys
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.harness import INDEXED_BOOKS, arguments, gold, open_book, running

TRAINING = Path(__file__).with_name("training") / "train_concepts.py"


def read_book(options, name, weights):
    """Give a book's graph, and the ranked names on each page that its index lists."""
    with running(options, BUDDY_CONCEPT_WEIGHTS=str(weights)) as buddy:
        path = f"/api/documents/{open_book(buddy, options.data, name)['id']}"
        pages = {page for each in gold(options.data, name)["index"].values() for page in each}
        ranked = {
            str(page): [each["name"] for each in buddy.get(f"{path}/pages/{page}")["concepts"]]
            for page in sorted(pages)
        }
        return buddy.get(f"{path}/graph"), ranked


def dependencies(graph):
    names = {concept["id"]: concept["name"] for concept in graph["concepts"]}
    edges = (edge for edge in graph["edges"] if edge["type"] == "depends_on")
    return {(names[edge["source"]], names[edge["target"]]) for edge in edges}


def score_pairs(data, name, graph):
    scorer = importlib.import_module("score_prereqs")
    paths = (data / f"{name}.{kind}.tsv" for kind in ("prereqs", "not-prereqs"))
    true, false = (scorer.read_pairs(path) if path.exists() else [] for path in paths)
    return scorer.score(graph, true, false) if true else None


def targets(scores, pairs, needs):
    precisions = [score["precision@5"] for score in scores.values()]
    recalls = [score["recall@10"] for score in scores.values()]
    geometry = pairs["euclidean-plane"]
    return {
        f"mean precision@5 {fmean(precisions):.3f} >= 0.85": fmean(precisions) >= 0.85,
        f"mean recall@10 {fmean(recalls):.3f} >= 0.58": fmean(recalls) >= 0.58,
        f"least precision@5 {min(precisions):.3f} >= 0.76": min(precisions) >= 0.76,
        f"true pairs {geometry['true_found']} >= 76": geometry["true_found"] >= 76,
        f"false pairs {geometry['false_found']} <= 25": geometry["false_found"] <= 25,
        f"reversed pairs {geometry['reversed']} <= 3": geometry["reversed"] <= 3,
        "standard deviation depends on variance": ("standard deviation", "variance") in needs,
    }


def main():
    options = arguments(__doc__.splitlines()[0])
    sys.path.insert(0, str(options.data))
    scorer = importlib.import_module("score_concepts")
    scores, pairs, graphs = {}, {}, {}
    with TemporaryDirectory() as held_out:
        train = [sys.executable, TRAINING, options.data, "--held-out", held_out]
        subprocess.run(train, check=True, stdout=subprocess.DEVNULL)
        for name in INDEXED_BOOKS:
            graphs[name], ranked = read_book(options, name, Path(held_out, f"without-{name}.json"))
            scores[name] = scorer.score(gold(options.data, name), ranked)
            pairs[name] = score_pairs(options.data, name, graphs[name])
            print(name, scores[name], pairs[name] or "", flush=True)
            if options.verbose:
                print(
                    *(f"  {page}: {', '.join(top[:5])}" for page, top in ranked.items()), sep="\n"
                )
    needs = dependencies(graphs["think-stats"])
    # No scorer can tell a data set or a variable from a concept, so these are there to be read.
    print("prerequisites in think-stats:", ", ".join(sorted({target for _, target in needs})))
    met = targets(scores, pairs, needs)
    for target, passed in met.items():
        print("met   " if passed else "MISSED", target)
    sys.exit(not all(met.values()))


if __name__ == "__main__":
    main()
