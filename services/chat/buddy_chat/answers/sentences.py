"""The sentences of some passages that might answer a question."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from buddy_chat.answers import chinese
from buddy_chat.answers.questions import Asked
from buddy_shared.contracts.refs import Citation
from buddy_shared.contracts.retrieve import Hit
from buddy_shared.text.chinese import has_han
from buddy_shared.text.keywords import keywords
from buddy_shared.text.terms import words

# Each one on the shortlist is embedded while the reader waits, at a few milliseconds apiece.
SHORTLIST = 40
MIN_WORDS = 3
# What a word of the question counts for when it is in the passage or its heading, not the sentence.
NEARBY = 0.6

_LEANS_BACK = re.compile(r"(?:This|That|These|Those|It|They|Such|But|So|However|Then|Instead)\b")
# A speaker opens any sentence with one of these.
_KEEPS_TALKING = re.compile(
    r"(?:So|But|Then)\b(?! (?:this|that|these|it|they)\b)|那么|那我|所以|然后"
)
_SETS_A_TASK = re.compile(
    r"(?:As an exercise|Exercise|Problem|Show that|Prove that)\b|习题|练习 ?\d"
)
_TASKS = re.compile(r"\b(?:exercises?|problems|hints|review questions)$|习题$|练习$", re.IGNORECASE)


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
        opens = has_han(self.text) or not self.text[0].islower()
        return opens and self.text.rstrip('”’")）」').endswith((".", "!", "。", "！"))

    @property
    def sets_a_task(self) -> bool:
        paragraph = self.hit.text[: self.hit.sentences[self.index][1]].rpartition("\n")[2]
        return bool(_TASKS.search(self.hit.section) or _SETS_A_TASK.match(paragraph))

    @property
    def _leans_back(self) -> bool:
        if self.hit.ref.type == "video" and _KEEPS_TALKING.match(self.text):
            return False
        return bool(_LEANS_BACK.match(self.text) or chinese.LEANS_BACK.match(self.text))


def shortlist(asked: Asked, hits: Sequence[Hit]) -> list[Sentence]:
    if not asked.terms:
        return []
    passages = [_presence(asked.terms, hit.searchable) for hit in hits]
    weights = {
        term: _weight(term, sum(each[term] == 1 for each in passages), len(hits), asked)
        for term in sorted(asked.terms)
    }
    found = []
    for hit, nearby in zip(hits, passages, strict=True):
        for index in range(len(hit.sentences)):
            text = Sentence(hit, index).text
            length = len(words(text) if has_han(text) else text.split())
            if length < MIN_WORDS or text.endswith(("?", "？")):
                continue
            here = _presence(asked.terms, text)
            covered = sum(
                weight * max(here[term], NEARBY * nearby[term]) for term, weight in weights.items()
            )
            found.append(Sentence(hit, index, covered / sum(weights.values())))
    return sorted(found, key=lambda each: -(each.coverage + each.hit.score))[:SHORTLIST]


def _presence(terms: frozenset[str], text: str) -> dict[str, float]:
    stems = frozenset(keywords(text))
    return {
        term: chinese.presence(term, text) if has_han(term) else term in stems for term in terms
    }


def _weight(term: str, holders: int, hits: int, asked: Asked) -> float:
    """With no cosine to lean on, Chinese must not hang on a common word that no passage has."""
    rarity = math.log(1 + (hits + 1) / (1 + holders))
    return chinese.weight(term) * math.sqrt(rarity) if asked.is_chinese else rarity


def continuation(definition: Citation, hits: Sequence[Hit], asked: Asked) -> list[Citation]:
    """Give the sentence that follows a definition, if it goes on about the same thing."""
    for hit in hits:
        for index in range(len(hit.sentences)):
            sentence = Sentence(hit, index)
            if sentence.citation == definition and (sequel := sentence.sequel):
                same = sequel.antecedent or all(
                    share == 1 for share in _presence(asked.terms, sequel.text).values()
                )
                return [sequel.citation] if same else []
    return []
