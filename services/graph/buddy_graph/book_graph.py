"""One document's graph, in memory and indexed for walking."""

from collections import defaultdict
from collections.abc import Iterator

from buddy_shared.contracts.books import Section
from buddy_shared.contracts.concepts import ConceptMap, Link, Mention
from buddy_shared.contracts.graph import Concept, Outline, PageConcept, concept_id
from buddy_shared.contracts.refs import Ref
from buddy_shared.text.terms import term_key

# An alias can be longer than a name, as when an acronym is spelt out.
MAX_NAME_WORDS = 6


def phrases(text: str) -> Iterator[tuple[range, str]]:
    """Yield the place and key of each run of words that could be a name, the longest first."""
    keys = term_key(text).split()
    for length in range(MAX_NAME_WORDS, 0, -1):
        for start in range(len(keys) - length + 1):
            yield range(start, start + length), " ".join(keys[start : start + length])


class BookGraph:
    def __init__(self, document_id: str, outline: Outline, concept_map: ConceptMap) -> None:
        self.document_id = document_id
        self.outline = outline
        self.terms = {term.key: term for term in concept_map.terms}
        self.links = sorted(concept_map.links, key=lambda k: (-k.confidence, k.source, k.target))
        self._keys_by_id = {self.id_of(key): key for key in self.terms}
        self._keys_by_name = {alias: t.key for t in concept_map.terms for alias in t.aliases}
        self._keys_by_name |= {key: key for key in self.terms}
        self._mentions: defaultdict[int, list[Mention]] = defaultdict(list)
        for mention in sorted(concept_map.mentions, key=lambda m: (-m.weight, m.key)):
            self._mentions[mention.page].append(mention)
        self._needs: defaultdict[str, list[Link]] = defaultdict(list)
        for link in self.links:
            if link.type == "depends_on":
                self._needs[link.source].append(link)

    def id_of(self, key: str) -> str:
        return concept_id(self.document_id, key)

    def key_of(self, identifier: str) -> str | None:
        return self._keys_by_id.get(identifier)

    def ref(self, page: int) -> Ref:
        outline = self.outline
        return Ref.to(self.document_id, outline.kind, outline.title, page, outline.labels[page - 1])

    def concept(self, key: str) -> Concept:
        term = self.terms[key]
        return Concept(
            id=self.id_of(key),
            name=term.name,
            definition=term.definition.text if term.definition else "",
            confidence=term.confidence,
            page=term.page,
            ref=self.ref(term.page),
            definition_ref=self.ref(term.definition.page) if term.definition else None,
        )

    def mentions(self, page: int) -> list[Mention]:
        """Give the concepts on a page, the weightiest first."""
        return self._mentions.get(page, [])

    def page_concepts(self, page: int, limit: int) -> list[PageConcept]:
        return [
            PageConcept(**dict(self.concept(mention.key)), weight=mention.weight)
            for mention in self.mentions(page)[:limit]
        ]

    def needs(self, key: str) -> list[Link]:
        """Give a concept's `depends_on` links, the surest first."""
        return self._needs.get(key, [])

    def named_in(self, text: str) -> dict[str, str]:
        """Map the concepts that a text names to the words that name them.

        The longest name wins: "null hypothesis" does not also name "hypothesis".
        """
        found: dict[str, str] = {}
        taken: set[int] = set()
        for place, phrase in phrases(text):
            if phrase in self._keys_by_name and taken.isdisjoint(place):
                found[self._keys_by_name[phrase]] = phrase
                taken.update(place)
        return found

    def section(self, page: int, length: int) -> Section | None:
        """Give the section that takes up the most of a page of `length` characters."""
        sections = [each for each in self.outline.sections if each.page <= page]
        starts = [each.offset if each.page == page else 0 for each in sections]
        shares = [end - start for start, end in zip(starts, [*starts[1:], length], strict=False)]
        return sections[max(range(len(shares)), key=lambda n: (shares[n], n))] if sections else None
