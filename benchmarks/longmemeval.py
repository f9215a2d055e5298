"""Retrieval on LongMemEval, its hypothesis file and, with a judge, the accuracy of the answers.

Each question's history is imported into a space of its own. Retrieval is averaged as the official
retrieval run has it: over questions that can be answered, and have a user's turn as evidence.
"""

import argparse
import json
import os
from collections import defaultdict, deque
from pathlib import Path
from statistics import fmean

import httpx

from benchmarks.harness import running
from benchmarks.longmemeval_data import cases_in, ndcg, recall_all, sessions

IMPORTS_AHEAD = 3
# The weights were chosen on every fourth scored question of each file.
TUNED_ON_EVERY = 4
ABILITIES = {
    "multi-session": "multi-session",
    "knowledge-update": "update",
    "temporal-reasoning": "temporal",
}
RIGHT_IF = {
    "abstention": "it says that it does not know, or that the records do not tell",
    "update": "it gives the expected answer as the present one, whatever else it mentions",
    "temporal": "it gives the expected answer. A count of days, weeks or months may be off by one",
}
JUDGING = (
    "Question: {case.question}\nExpected: {case.answer}\nResponse: {response}\n\n"
    "The response is right if {rule}. Is it right? Reply yes or no."
)


def imported(buddy, cases):
    """Give each case once its history is in, with the next few on their way."""
    coming = deque()
    for case in [*cases, *[None] * IMPORTS_AHEAD]:
        if case:
            buddy.space = case.id.lower()
            coming.append((case, buddy.upload("history.jsonl", case.log).json()["id"]))
        if coming and (len(coming) > IMPORTS_AHEAD or not case):
            due, document_id = coming.popleft()
            buddy.space = due.id.lower()
            document = buddy.settled(document_id, seconds=900)
            assert document["status"] == "ready", document
            yield due


def retrieval(buddy, case):
    found = buddy.get("/api/search", q=case.question, k=100, scope="memories", as_of=case.today)
    turns = case.turns(hit["ref"]["record_id"] for hit in found["results"])
    units = ((sessions(turns), sessions(case.gold_turns)), (turns, case.gold_turns))
    return [measure(*unit, k) for unit in units for k in (5, 10) for measure in (recall_all, ndcg)]


def ability(case):
    return "abstention" if case.unanswerable else ABILITIES.get(case.kind, "extraction")


def judged(case, response, url, model):
    rule = RIGHT_IF.get(ability(case), "it gives the expected answer, or meets what is expected")
    message = {"role": "user", "content": JUDGING.format(case=case, response=response, rule=rule)}
    key = os.environ.get("JUDGE_API_KEY")
    reply = httpx.post(
        f"{url.rstrip('/')}/chat/completions",
        json={"model": model, "messages": [message], "temperature": 0},
        headers={"Authorization": f"Bearer {key}"} if key else {},
        timeout=600,
    )
    verdict = reply.raise_for_status().json()["choices"][0]["message"]["content"]
    return verdict.strip().lower().startswith("yes")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="official JSON files, or .json.bz2")
    parser.add_argument("--keep", type=Path, help="keep Buddy's data here, to run again faster")
    parser.add_argument("--hypotheses", type=Path, default=os.devnull, help="write answers here")
    parser.add_argument("--judge", nargs=2, metavar=("URL", "MODEL"), help="key: JUDGE_API_KEY")
    options = parser.parse_args()
    scores, refusals, verdicts = defaultdict(list), defaultdict(list), defaultdict(list)
    with (
        running(options, "--scale", f"extract={os.cpu_count()}") as buddy,
        options.hypotheses.open("w") as hypotheses,
    ):
        for path in options.files:
            scored = 0
            for case in imported(buddy, cases_in(path)):
                if case.gold_turns and not case.unanswerable:
                    row = retrieval(buddy, case)
                    for group in (case.kind, "all", *["held out"] * bool(scored % TUNED_ON_EVERY)):
                        scores[group].append(row)
                    scored += 1
                answer = buddy.ask(case.question, scope="memories", as_of=case.today)
                line = {"question_id": case.id, "hypothesis": answer["answer"]}
                print(json.dumps(line), file=hypotheses, flush=True)
                refusals["unanswerable" if case.unanswerable else "answerable"].append(
                    answer["abstained"]
                )
                if options.judge:
                    verdicts[ability(case)].append(judged(case, answer["answer"], *options.judge))
    print("| Questions | n | By conversation, then by turn: recall_all@5, nDCG@5, both at 10 |")
    for group, rows in sorted(scores.items()):
        print(
            f"| {group} | {len(rows)} |",
            *(f"{fmean(each):.3f} |" for each in zip(*rows, strict=True)),
        )
    for title, groups in (("Refused", refusals), ("Judged right", verdicts)):
        for group, marks in groups.items():
            print(f"{title}, {group}: {sum(marks)} of {len(marks)}")


if __name__ == "__main__":
    main()
