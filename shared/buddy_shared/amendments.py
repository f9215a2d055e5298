"""Applies what the owner has corrected or forgotten to whatever is extracted."""

from collections import defaultdict
from collections.abc import Mapping

from buddy_shared.contracts.records import Fact, Memory

BLANK = "░"


def memory_id_of(target: str) -> str:
    """Give the memory of a fact's id, or of its own."""
    return target.partition("-")[0]


class Amendments:
    def __init__(self, texts: Mapping[str, str | None]) -> None:
        """Take each corrected fact's new text by its id, and None for all that is forgotten."""
        self._texts = texts
        self._spans: defaultdict[str, list[tuple[int, int, str | None]]] = defaultdict(list)
        for target, text in texts.items():
            memory_id, *span = target.split("-")
            if span:
                self._spans[memory_id].append((int(span[0]), int(span[1]), text))

    def memory(self, memory: Memory) -> Memory | None:
        """Blank out the words of its forgotten facts, leaving every offset as it was."""
        if memory.id in self._texts:
            return None
        if memory.id not in self._spans:
            return memory
        text = memory.record.text
        for start, end, correction in self._spans[memory.id]:
            if correction is None:
                text = text[:start] + BLANK * len(text[start:end]) + text[end:]
        return memory.model_copy(update={"record": memory.record.model_copy(update={"text": text})})

    def fact(self, fact: Fact) -> Fact | None:
        """A corrected fact keeps its place in its attribute's history, but not its old value."""
        found = self._bearing_on(fact)
        if fact.memory_id in self._texts or None in found:
            return None
        if not found:
            return fact
        return fact.model_copy(update={"text": found[-1], "value": "", "ties": [], "when": None})

    def corrects(self, fact: Fact) -> bool:
        return bool(self._bearing_on(fact))

    def _bearing_on(self, fact: Fact) -> list[str | None]:
        # By overlap, since newer rules may cut the same words a little differently.
        spans = self._spans.get(fact.memory_id, [])
        return [text for start, end, text in spans if start < fact.end and fact.start < end]
