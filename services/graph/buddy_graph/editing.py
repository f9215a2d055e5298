"""A concept map that the reader's questions and corrections can change."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from buddy_graph.names import Names
from buddy_shared.contracts.concepts import (
    MODEL_CONFIDENCE,
    ConceptMap,
    Enrichment,
    LinkType,
    Quote,
    Term,
)
from buddy_shared.contracts.corrections import Correcting
from buddy_shared.contracts.events import Coinage
from buddy_shared.contracts.graph import split_concept_id
from buddy_shared.text.terms import term_key

COINED_CONFIDENCE = 0.6
# Among a page's concepts, but not ahead of those that the book itself puts forward.
COINED_WEIGHT = 0.3
ADDED_BY_THE_READER = "You added this link."


@dataclass(frozen=True)
class Tie:
    """A link, with the strength of its evidence (0 to 1) apart from its concepts' confidence."""

    source: str
    target: str
    type: LinkType
    strength: float
    evidence: Quote


class Draft:
    """`merged` lists, for each concept, the keys of those merged into it."""

    def __init__(self, extracted: ConceptMap) -> None:
        self.terms = {term.key: term for term in extracted.terms}
        self.weights: defaultdict[str, dict[int, float]] = defaultdict(dict)
        self.uses: Counter[tuple[str, int]] = Counter()
        for mention in extracted.mentions:
            self.uses[mention.key, mention.page] = mention.uses
            self.weights[mention.key][mention.page] = mention.weight
        self.ties = [
            Tie(
                link.source,
                link.target,
                link.type,
                min(1.0, link.confidence / self.mean_confidence(link.source, link.target)),
                link.evidence,
            )
            for link in extracted.links
        ]
        self.merged: defaultdict[str, list[str]] = defaultdict(list)

    def mean_confidence(self, key: str, other: str) -> float:
        return (self.terms[key].confidence + self.terms[other].confidence) / 2

    def current(self, identifier: str | None) -> str | None:
        """Give the key that an id now leads to, if its concept is still there in some form."""
        _, key = split_concept_id(identifier or "")
        return key if key in self.terms else Names(self.terms.values()).key_of(key)

    def enrich(self, enrichments: Sequence[Enrichment]) -> None:
        """Add what a model found. Of two that teach one concept, the earlier in the book counts."""
        for term in sorted((t for each in enrichments for t in each.terms), key=lambda t: t.page):
            known = self.terms.setdefault(term.key, term)
            self.change(term.key, plain=known.plain or term.plain, confidence=MODEL_CONFIDENCE)
        for mention in (mention for each in enrichments for mention in each.mentions):
            self.weights[mention.key].setdefault(mention.page, mention.weight)
            self.uses[mention.key, mention.page] = mention.uses
        added = [
            Tie(
                link.source,
                link.target,
                link.type,
                link.confidence / MODEL_CONFIDENCE,
                link.evidence,
            )
            for each in enrichments
            for link in each.links
            if link.source in self.terms and link.target in self.terms
        ]
        if added:
            self.ties = _sound([*self.ties, *added])

    def coin(self, coined: Coinage) -> None:
        key = term_key(coined.name)
        if Names(self.terms.values()).key_of(key) is None:
            self.terms[key] = Term(
                key=key,
                name=coined.name,
                page=coined.page,
                definition=coined.definition,
                confidence=COINED_CONFIDENCE,
            )
            self.weights[key] = dict.fromkeys(coined.pages, COINED_WEIGHT)

    def correct(self, correction: Correcting) -> None:
        """Apply a correction, or pass over one whose concepts a new extraction no longer finds."""
        key, other = self.current(correction.concept_id), self.current(correction.other_id)
        if key is None or key == other:
            return
        match correction.action:
            case "rename" if correction.name:
                aliases = [*self.terms[key].aliases, term_key(correction.name)]
                self.change(key, name=correction.name, aliases=aliases)
            case "hide":
                self._drop(key)
            case "merge" if other:
                self._merge(key, other)
            case "add_prerequisite" if other:
                self._untie(key, other)
                evidence = Quote(text=ADDED_BY_THE_READER, page=self.terms[key].page)
                self.ties = _sound([Tie(key, other, "depends_on", 1.0, evidence), *self.ties])
            case "remove_prerequisite" if other:
                self._untie(key, other)

    def change(self, key: str, **changes: object) -> None:
        self.terms[key] = self.terms[key].model_copy(update=changes)

    def _untie(self, key: str, prerequisite: str) -> None:
        gone = (key, prerequisite, "depends_on")
        self.ties = [tie for tie in self.ties if (tie.source, tie.target, tie.type) != gone]

    def _drop(self, key: str) -> None:
        del self.terms[key]
        self.weights.pop(key, None)
        self.ties = [tie for tie in self.ties if key not in (tie.source, tie.target)]

    def _merge(self, key: str, into: str) -> None:
        gone, kept = self.terms[key], self.terms[into]
        defining = kept if kept.definition or not gone.definition else gone
        self.change(
            into,
            aliases=[*kept.aliases, key, *gone.aliases],
            page=defining.page,
            definition=defining.definition,
            example=kept.example or gone.example,
        )
        for page, weight in self.weights[key].items():
            self.weights[into][page] = max(weight, self.weights[into].get(page, 0))
            self.uses[into, page] += self.uses[key, page]
        self.merged[into] += [key, *self.merged.pop(key, [])]
        moved = {key: into}
        self.ties = _sound(
            replace(
                tie,
                source=moved.get(tie.source, tie.source),
                target=moved.get(tie.target, tie.target),
            )
            for tie in self.ties
        )
        self._drop(key)


def reaches(needs: Mapping[str, Iterable[str]], start: str, goal: str) -> bool:
    seen, frontier = {start}, [start]
    while frontier and goal not in seen:
        fresh = set(needs.get(frontier.pop(), ())) - seen
        seen |= fresh
        frontier += fresh
    return goal in seen


def _sound(ties: Iterable[Tie]) -> list[Tie]:
    """Drop loops and repeats, and the weakest link of any circle of prerequisites."""
    kept: dict[tuple[str, str, str], Tie] = {}
    needs: defaultdict[str, list[str]] = defaultdict(list)
    for tie in sorted(ties, key=lambda tie: -tie.strength):
        depends = tie.type == "depends_on"
        if tie.source == tie.target or (depends and reaches(needs, tie.target, tie.source)):
            continue
        kept.setdefault((tie.source, tie.target, tie.type), tie)
        if depends:
            needs[tie.source].append(tie.target)
    return list(kept.values())
