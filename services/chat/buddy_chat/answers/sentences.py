"""The sentences of some passages that might answer a question."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from buddy_chat.answers.questions import Asked
from buddy_shared.contracts.refs import Citation
from buddy_shared.contracts.retrieve import Hit
from buddy_shared.text.keywords import keywords

# Each one on the shortlist is embedded while the reader waits, at a few milliseconds apiece.
SHORTLIST = 40
MIN_WORDS = 3
# What a word of the question counts for when it is in the passage or its heading, not the sentence.
NEARBY = 0.6

_LEANS_BACK = re.compile(r"(?:This|That|These|Those|It|They|Such|But|So|However|Then|Instead)\b")
_SETS_A_TASK = re.compile(r"(?:As an exercise|Exercise|Problem|Show that|Prove that)\b")
_TASKS = re.compile(r"\b(?:exercises?|problems|hints|review questions)$", re.IGNORECASE)


@dataclass(frozen=True)
class Sentence:
    """`coverage` is the share of the question's words, weighted by rarity, that it accounts for."""

    hit: Hit
    index: int
    coverage: float = 0.0

    @property
    def text(self) -> str:
        start, end = self.hit.sentences[self.index]
        return self.hit.text[start:end]

    @property
    def citation(self) -> Citation:
        return Citation(ref=self.hit.ref, quote=self.text)

    @property
    def antecedent(self) -> "Sentence | None":
        """The sentence before, if this one makes no sense without it."""
        return Sentence(self.hit, self.index - 1) if self.index and self._leans_back else None

    @property
    def sequel(self) -> "Sentence | None":
        """The next sentence of the same paragraph."""
        spans = self.hit.sentences[self.index : self.index + 2]
        if len(spans) < 2 or "\n" in self.hit.text[spans[0][1] : spans[1][0]]:
            return None
        following = Sentence(self.hit, self.index + 1)
        return following if following.is_whole else None

    @property
    def in_context(self) -> str:
        return f"{self.antecedent.text} {self.text}" if self.antecedent else self.text

    @property
    def is_whole(self) -> bool:
        """A page end cuts some sentences, and others only lead into a list or a listing."""
        return (
            self.text.rstrip('”’")').endswith((".", "!", "。", "！")) and not self.text[0].islower()
        )

    @property
    def sets_a_task(self) -> bool:
        paragraph = self.hit.text[: self.hit.sentences[self.index][1]].rpartition("\n")[2]
        return bool(_TASKS.search(self.hit.section) or _SETS_A_TASK.match(paragraph))

    @property
    def _leans_back(self) -> bool:
        return bool(_LEANS_BACK.match(self.text))


def shortlist(asked: Asked, hits: Sequence[Hit]) -> list[Sentence]:
    if not asked.terms:
        return []
    passages = [frozenset(keywords(hit.searchable)) for hit in hits]
    rarity = {
        term: math.log(1 + (len(hits) + 1) / (1 + sum(term in words for words in passages)))
        for term in sorted(asked.terms)
    }
    found = []
    for hit, nearby in zip(hits, passages, strict=True):
        for index in range(len(hit.sentences)):
            text = Sentence(hit, index).text
            if len(text.split()) < MIN_WORDS or text.endswith(("?", "？")):
                continue
            words = frozenset(keywords(text))
            covered = sum(
                weight * (1 if term in words else NEARBY if term in nearby else 0)
                for term, weight in rarity.items()
            )
            found.append(Sentence(hit, index, covered / sum(rarity.values())))
    return sorted(found, key=lambda each: -(each.coverage + each.hit.score))[:SHORTLIST]


def continuation(definition: Citation, hits: Sequence[Hit], asked: Asked) -> list[Citation]:
    """Give the sentence that follows a definition, if it goes on about the same thing."""
    for hit in hits:
        for index in range(len(hit.sentences)):
            sentence = Sentence(hit, index)
            if sentence.citation == definition and (sequel := sentence.sequel):
                same = sequel.antecedent or asked.terms <= set(keywords(sequel.text))
                return [sequel.citation] if same else []
    return []
