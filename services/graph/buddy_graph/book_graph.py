"""One document's graph as its reader has left it, in memory and indexed for walking."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence

from buddy_graph.editing import Tie
from buddy_graph.marking import Marked
from buddy_graph.twins import Twin
from buddy_shared.contracts.concepts import Quote, Summary
from buddy_shared.contracts.graph import Concept, Outline, concept_id, split_concept_id
from buddy_shared.contracts.refs import Citation, Ref
from buddy_shared.errors import NotFoundError

USES_POWER = 0.6
ONLY_IN_PASSING = 0.5


class BookGraph:
    def __init__(
        self,
        document_id: str,
        outline: Outline,
        summaries: Sequence[Summary],
        marked: Marked,
        twins: Mapping[str, list[Twin]],
    ) -> None:
        self.document_id = document_id
        self.outline = outline
        self.summaries = summaries
        self.marked = marked
        self.terms = marked.draft.terms
        self.ties = sorted(marked.draft.ties, key=lambda t: (-t.strength, t.source, t.target))
        self._twins = twins
        self._concepts: dict[str, Concept] = {}
        self._on_page: defaultdict[int, dict[str, float]] = defaultdict(dict)
        for key, weights in marked.draft.weights.items():
            for page, weight in weights.items():
                self._on_page[page][key] = weight
        self._pages = {key: sorted(weights) for key, weights in marked.draft.weights.items()}
        self._needs: defaultdict[str, list[Tie]] = defaultdict(list)
        for tie in self.ties:
            if tie.type == "depends_on":
                self._needs[tie.source].append(tie)

    @property
    def linked_documents(self) -> set[str]:
        return {split_concept_id(twin.id)[0] for twins in self._twins.values() for twin in twins}

    def id_of(self, key: str) -> str:
        return concept_id(self.document_id, key)

    def key_of(self, identifier: str) -> str:
        """Give the key of a concept, or of the one that it was merged into."""
        document_id, name = split_concept_id(identifier)
        if document_id == self.document_id and (key := self.marked.names.key_of(name)):
            return key
        raise NotFoundError(
            f"{self.outline.title!r} has no concept {identifier!r}. Use an id from its graph."
        )

    def ref(self, page: int) -> Ref:
        count = len(self.outline.labels)
        if not 1 <= page <= count:
            raise NotFoundError(
                f"{self.outline.title!r} has pages 1 to {count}, and no page {page}."
            )
        return self.outline.ref(self.document_id, page)

    def cite(self, quote: Quote) -> Citation:
        return Citation(ref=self.ref(quote.page), quote=quote.text)

    def concept(self, key: str) -> Concept:
        if key not in self._concepts:
            self._concepts[key] = self._concept(key)
        return self._concepts[key]

    def on_page(self, page: int, limit: int | None = None) -> dict[str, float]:
        """Give a page's concepts with their weights, the weightiest first."""
        weights = self._on_page.get(page, {})
        return dict(sorted(weights.items(), key=lambda pair: (-pair[1], pair[0]))[:limit])

    def pages_with(self, key: str) -> list[int]:
        return self._pages[key]

    def reliance(self, page: int) -> dict[str, float]:
        """Give how much a page leans on each of its concepts, as a share of the most.

        Its weights alone will not do: they rank a rare term in passing above a plain one that
        every other sentence needs.
        """
        uses = self.marked.draft.uses
        raw = {
            key: math.sqrt(weight) * max(uses[key, page], ONLY_IN_PASSING) ** USES_POWER
            for key, weight in self.on_page(page).items()
        }
        most = max(raw.values(), default=1)
        return {key: round(value / most, 4) for key, value in raw.items()}

    def novelty(self, key: str, page: int) -> float:
        """Fall from 1 with each earlier page on which the reader has met a concept."""
        return round(1 / math.sqrt(1 + bisect_left(self._pages[key], page)), 3)

    def needs(self, key: str) -> list[Tie]:
        """Give a concept's `depends_on` links, the surest first."""
        return self._needs.get(key, [])

    def _concept(self, key: str) -> Concept:
        term, merged = self.terms[key], self.marked.draft.merged[key]
        twins = [twin for each in (key, *merged) for twin in self._twins.get(each, [])]
        # A book that takes a term for granted borrows the definition of one that does not.
        borrowed = next((twin.definition for twin in twins if twin.definition), None)
        definition = self.cite(term.definition) if term.definition else borrowed
        return Concept(
            id=self.id_of(key),
            name=term.name,
            definition=definition.quote if definition else "",
            plain=term.plain,
            confidence=term.confidence,
            page=term.page,
            ref=self.ref(term.page),
            definition_ref=definition.ref if definition else None,
            example=self.cite(term.example) if term.example else None,
            needs=[self.id_of(tie.target) for tie in self.needs(key)],
            same_as=[*map(self.id_of, merged), *(twin.id for twin in twins)],
        )
