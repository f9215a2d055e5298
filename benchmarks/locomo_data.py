"""LoCoMo's conversations and questions, and questions that a conversation cannot answer."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from benchmarks.harness import LABELS

# The weights and thresholds were chosen on the others.
HELD_OUT = ("conv-47", "conv-49")


@dataclass
class Conversation:
    path: Path
    turns: list
    questions: list

    @property
    def name(self):
        return self.path.stem

    @property
    def speakers(self):
        names = Counter(turn["text"].partition(":")[0] for turn in self.turns)
        return [name for name, _ in names.most_common(2)]

    def asked(self, *, answerable):
        return [
            q["question"] for q in self.questions if (q["category"] != "adversarial") == answerable
        ]

    def off_topic(self):
        lines = (LABELS / "off_topic.txt").read_text("utf-8").splitlines()[1:]
        return [line.replace("NAME", self.speakers[n % 2]) for n, line in enumerate(lines)]

    def borrowed_from(self, other):
        """Give another conversation's answerable questions, with the names swapped to match."""
        names = dict(zip(other.speakers, self.speakers, strict=True))
        pattern = re.compile(rf"\b({'|'.join(names)})\b")
        return [pattern.sub(lambda found: names[found[0]], q) for q in other.asked(answerable=True)]


def conversations_in(data):
    def lines(path):
        return [json.loads(line) for line in path.read_text("utf-8").splitlines()]

    paths = sorted(path for path in (data / "locomo").glob("*.jsonl") if len(path.suffixes) == 1)
    return [Conversation(p, lines(p), lines(p.with_suffix(".questions.jsonl"))) for p in paths]
