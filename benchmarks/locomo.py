"""Recall and abstention on LoCoMo, beside plain BM25 and mem0. DATA is the memory folder."""

import argparse
import math
import runpy
from collections import Counter
from pathlib import Path

from benchmarks.harness import running
from benchmarks.locomo_data import HELD_OUT, conversations_in
from benchmarks.peers.environment import Peers
from buddy_shared.text.keywords import keywords

CHANNELS = ("keyword", "dense", "graph", "time", "speaker", "context")
CATEGORIES = ("multi-hop", "temporal", "open-domain", "single-hop")


def by_buddy(buddy, conversations, **options):
    rankings = []
    for each in conversations:
        buddy.space = each.name
        for question in each.questions:
            found = buddy.get("/api/search", q=question["question"], scope="memories", **options)
            rankings.append([hit["ref"]["record_id"] for hit in found["results"]])
    return rankings


def by_bm25(conversations, k1=1.2, b=0.75):
    rankings = []
    for each in conversations:
        turns = {turn["id"]: Counter(keywords(turn["text"])) for turn in each.turns}
        having = Counter(stem for counts in turns.values() for stem in counts)
        mean = sum(counts.total() for counts in turns.values()) / len(turns)
        for question in each.questions:
            scores = Counter()
            for stem in set(keywords(question["question"])):
                rarity = math.log(1 + (len(turns) - having[stem] + 0.5) / (having[stem] + 0.5))
                for name, counts in turns.items():
                    if count := counts[stem]:
                        norm = k1 * (1 - b + b * counts.total() / mean)
                        scores[name] += rarity * count * (k1 + 1) / (count + norm)
            rankings.append([name for name, _ in scores.most_common(10)])
    return rankings


def by_mem0(python, conversations):
    runs = (
        Peers(python).mem0(each.turns, [question["question"] for question in each.questions])
        for each in conversations
    )
    return [ranking for run in runs for ranking in run["rankings"]]


def show(name, conversations, rankings, report):
    questions = [(each.name, q) for each in conversations for q in each.questions]
    rows = [
        (source, q, {"question": q["question"], "ids": ids})
        for (source, q), ids in zip(questions, rankings, strict=True)
    ]

    def scored(chosen):
        return report([row[1] for row in chosen], [row[2] for row in chosen])

    whole, unseen = scored(rows), scored([row for row in rows if row[0] in HELD_OUT])
    parts = [whole["overall"], *(whole["by_category"][each] for each in CATEGORIES)]
    parts += [unseen["overall"], unseen["by_category"]["multi-hop"]]
    print(f"| {name} |", *(f"{each['recall@10']:.3f} |" for each in parts), flush=True)


def show_refusals(buddy, conversations):
    print("\n| Refused | Answerable | Off topic | Another's, names swapped | Adversarial |")
    for each, other in zip(conversations, [*conversations[1:], conversations[0]], strict=True):
        buddy.space = each.name
        sets = (
            each.asked(answerable=True),
            each.off_topic(),
            each.borrowed_from(other),
            each.asked(answerable=False),
        )
        counts = ((sum(buddy.ask(q)["abstained"] for q in asked), len(asked)) for asked in sets)
        print(
            f"| {each.name} |",
            *(f"{refused} of {total} |" for refused, total in counts),
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--keep", type=Path, help="keep Buddy's data here, to run again faster")
    parser.add_argument("--mem0", metavar="PYTHON", help="a Python that has mem0ai and fastembed")
    options = parser.parse_args()
    conversations = conversations_in(options.data)
    report = runpy.run_path(options.data / "score_recall.py")["report"]
    print("| recall@10 | All |", *(f"{each} |" for each in CATEGORIES), "Held out | multi-hop |")
    with running(options) as buddy:
        for each in conversations:
            buddy.space = each.name
            assert buddy.add(each.path.name, each.path.read_bytes())["stages"]["embed"] == "done"
        variants = {"Buddy": {}, "With rank fusion": {"fusion": "rank"}}
        variants |= {f"Without {each}": {"without": each} for each in CHANNELS}
        for name, variant in variants.items():
            show(name, conversations, by_buddy(buddy, conversations, **variant), report)
        show("BM25", conversations, by_bm25(conversations), report)
        if options.mem0:
            show("mem0, hybrid", conversations, by_mem0(options.mem0, conversations), report)
        show_refusals(buddy, conversations)


if __name__ == "__main__":
    main()
