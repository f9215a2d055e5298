"""Taking in and searching memories, beside mem0."""

import json
import random
from datetime import UTC, datetime, timedelta
from statistics import median

from benchmarks.locomo_data import conversations_in
from benchmarks.speed.figures import amount, median_ms, p95_ms, ratio
from benchmarks.speed.timing import Caller, ingest, peak_megabytes, warm_buddy

CONVERSATION = "conv-41"
ROUNDS = 3
TURNS_A_TALK = 20
A_RECORD = {"ts": "2024-03-01T08:00:00Z", "text": "I moved to Leeds last week."}


def one_conversation(data, peers):
    (talk,) = (each for each in conversations_in(data / "memory") if each.name == CONVERSATION)
    questions, imports, searches, runs = [each["question"] for each in talk.questions], [], [], []
    for _ in range(ROUNDS):
        with warm_buddy() as buddy:
            buddy.add("warm.jsonl", json.dumps(A_RECORD).encode())
            _finish_the_profile(buddy)
            buddy.space = "talk"
            imports.append(ingest(buddy, talk.path.name, talk.path.read_bytes())[1]["ready"])
            _finish_the_profile(buddy)
            searches.append(median_ms(_searches(buddy, questions)))
        runs.append(peers.mem0(talk.turns, questions))
    ours = median(searches)
    theirs = median(median_ms(each["searches"]) for each in runs)
    adding, name = median(each["adding"] for each in runs), f"mem0 {runs[0]['version']}"
    turns = f"{len(talk.turns)} turns"
    yield ratio(f"Search of {turns}, median, against {name}", ours, theirs, "ms", 1 / 2)
    yield ratio("Importing them, against the same", median(imports), adding, "s", 1 / 2)


def ten_thousand(data, peers):
    turns, questions = many_turns(data, 10_000)
    with warm_buddy() as buddy:
        _add(buddy, turns)
        ours = p95_ms(_searches(buddy, questions))
    theirs = p95_ms(peers.mem0(turns, questions)["searches"])
    yield ratio("Search of 10,000 memories, p95, against mem0", ours, theirs, "ms", 1)


def hundred_thousand(data, _):
    turns, questions = many_turns(data, 100_000)
    with warm_buddy() as buddy:
        importing = _add(buddy, turns)
        yield amount("Search of 100,000, p95", p95_ms(_searches(buddy, questions)), "ms", 150)
        yield amount("Importing them", importing, "s")
        yield amount("The largest process by then", peak_megabytes(buddy), "MB")
        buddy.restart()
        yield amount("The first search after a restart", _searches(buddy, questions[:1])[0], "s")


def many_turns(data, count):
    """Each has the first half of one real turn and the second half of another, so few are alike."""
    talks, chance = conversations_in(data / "memory"), random.Random(count)
    said = [turn["text"].split() for talk in talks for turn in talk.turns]
    start, turns = datetime(2015, 1, 1, tzinfo=UTC), []
    for number in range(count):
        (one, other), talk = chance.sample(said, 2), number // TURNS_A_TALK
        words = one[: 1 + len(one) // 2] + other[1 + len(other) // 2 :]
        at = (start + timedelta(hours=16 * talk)).isoformat()
        record = {"id": str(number), "ts": at, "type": "chat", "session": str(talk)}
        turns.append(record | {"text": " ".join(words)})
    return turns, chance.sample([q["question"] for talk in talks for q in talk.questions], 200)


def _add(buddy, turns):
    buddy.space = "many"
    document, seconds = ingest(buddy, "life.jsonl", "\n".join(map(json.dumps, turns)).encode())
    assert (document["records"], document["stages"]["embed"]) == (len(turns), "done")
    return seconds["ready"]


def _finish_the_profile(buddy):
    """It would otherwise be worked out in the background, during whatever is timed next."""
    buddy.cli("profile", "stats").check_returncode()


def _searches(buddy, questions):
    caller, seconds = Caller(buddy), []
    for question in questions:
        took, reply = caller.timed("/api/search", q=question, scope="memories")
        assert json.loads(reply)["method"] == "hybrid"
        seconds.append(took)
    return seconds
