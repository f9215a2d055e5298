"""A seeded sample of the facts found in chats, to be read and judged, and the speed of finding.

The chats are ones that the rules were not written on. A fact is good if it is both worth keeping
and true to its quote. No label of the data is read.
"""

import argparse
import bz2
import json
import random
import time
from datetime import UTC, datetime
from pathlib import Path

from buddy_extract.facts.finding import facts_in
from buddy_shared.contracts.records import LogRecord, as_memories

SEED = 0
SAMPLE = 100


def locomo(data):
    for name in ("conv-47", "conv-49"):
        for line in (data / "locomo" / f"{name}.jsonl").read_text("utf-8").splitlines():
            yield LogRecord.model_validate_json(line)


def longmemeval(data):
    """Each distinct user turn that is not in the oracle file, which the rules were written on."""
    seen = {text for text, _ in user_turns(data / "longmemeval" / "oracle.json.bz2")}
    for text, when in user_turns(data / "longmemeval" / "s.single-session-preference.json.bz2"):
        if text not in seen:
            seen.add(text)
            ts = datetime.strptime(when, "%Y/%m/%d (%a) %H:%M").replace(tzinfo=UTC)
            yield LogRecord(ts=ts, text=f"USER: {text}")


def user_turns(path):
    for case in json.loads(bz2.decompress(path.read_bytes())):
        for when, turns in zip(case["haystack_dates"], case["haystack_sessions"], strict=True):
            yield from ((turn["content"], when) for turn in turns if turn["role"] == "user")


def described(fact):
    setting = f" [{fact.attribute} = {fact.value}]" if fact.attribute else ""
    ties = "".join(f" <{tie.relation} {tie.name}>" for tie in fact.ties)
    quote = "" if fact.quote == fact.text else f"\n     quote: {fact.quote}"
    return f"{fact.category}: {fact.text}{setting}{' ends' if fact.ends else ''}{ties}{quote}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds locomo and longmemeval")
    data = parser.parse_args().data
    sources = (locomo, longmemeval)
    for source in sources:
        memories = as_memories(source(data))
        began = time.process_time()
        facts = [fact for memory in memories for fact in facts_in(memory)]
        speed = len(memories) / (time.process_time() - began)
        print(
            f"{source.__name__}: {len(facts)} facts in {len(memories)} turns, {speed:.0f} turns/s"
        )
        for number, fact in enumerate(random.Random(SEED).sample(facts, SAMPLE // len(sources)), 1):
            print(f"{number:3}. {described(fact)}")


if __name__ == "__main__":
    main()
