"""LongMemEval's instances as life logs, with every label hidden, and its retrieval measures."""

import bz2
import json
import math
from dataclasses import dataclass
from datetime import UTC, datetime


@dataclass
class Case:
    """A record's id is `SESSION_TURN`, where SESSION is only the session's place in the history."""

    id: str
    kind: str
    question: str
    answer: str
    today: str
    records: list
    names: list
    gold_turns: set

    @property
    def unanswerable(self):
        return self.id.endswith("_abs")

    @property
    def log(self):
        return "".join(json.dumps(each) + "\n" for each in self.records).encode()

    def turns(self, record_ids):
        """Give the official names of some records. A session can occur twice in a history."""
        places = (each.partition("_") for each in record_ids)
        return list(dict.fromkeys(f"{self.names[int(at)]}_{turn}" for at, _, turn in places))


def cases_in(path):
    """Read an official JSON file, or a compressed part of one."""
    with (bz2.open if path.suffix == ".bz2" else open)(path, "rb") as file:
        return [_case(each) for each in json.load(file)]


def _case(instance):
    records, gold, names = [], set(), instance["haystack_session_ids"]
    for at, turns in enumerate(instance["haystack_sessions"]):
        ts = _time(instance["haystack_dates"][at]).isoformat()
        for number, turn in enumerate(turns, 1):
            if turn["role"] == "user":
                text = f"USER: {turn['content']}"
                gold |= {f"{names[at]}_{number}"} if turn.get("has_answer") else set()
            elif number > 1:
                records[-1]["text"] += f"\nASSISTANT: {turn['content']}"
                continue
            else:
                text = f"ASSISTANT: {turn['content']}"
            common = {"ts": ts, "source": "ai_chat", "type": "chat_turn", "session": str(at)}
            records.append({"id": f"{at}_{number}", "text": text, **common})
    today = _time(instance["question_date"]).date().isoformat()
    about = (instance[key] for key in ("question_id", "question_type", "question"))
    return Case(*about, str(instance["answer"]), today, records, names, gold)


def _time(text):
    return datetime.strptime(text, "%Y/%m/%d (%a) %H:%M").replace(tzinfo=UTC)


def sessions(turns):
    return list(dict.fromkeys(turn.rpartition("_")[0] for turn in turns))


def recall_all(ranked, gold, k):
    return float(set(gold) <= set(ranked[:k]))


def ndcg(ranked, gold, k):
    """As the official scorer has it, the first two ranks count the same."""
    gains = [1 / math.log2(max(rank, 2)) for rank in range(1, k + 1)]
    found = sum(gain for gain, unit in zip(gains, ranked, strict=False) if unit in gold)
    return found / sum(gains[: len(gold)])
