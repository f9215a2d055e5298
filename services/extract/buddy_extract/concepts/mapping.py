"""From a book to its concept map."""

from buddy_extract.concepts.candidates import survey
from buddy_extract.concepts.introductions import introduce
from buddy_extract.concepts.naming import name_of
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.concepts import ConceptMap, Link, Mention, Term

RULE_CONFIDENCE = 0.5


def map_concepts(book: Book) -> ConceptMap:
    """Find a book's terms, their weight on each page, and the links between them."""
    found = {each: introduce(each) for each in survey(book).candidates}
    chosen = {each: at for each, at in found.items() if at.definition}
    terms, mentions, links = [], [], []
    within: dict[int, list[str]] = {}
    position = {each.key: (at.use.sentence.number, at.use.first) for each, at in chosen.items()}
    for each in chosen:
        for use in each.uses:
            within.setdefault(use.sentence.number, []).append(each.key)
    for each, at in chosen.items():
        assert at.definition
        quote, page = at.definition.quote(), at.use.sentence.page
        terms.append(
            Term(
                key=each.key,
                name=name_of(each),
                aliases=each.aliases,
                page=page,
                definition=quote,
                confidence=RULE_CONFIDENCE,
            )
        )
        pages = [use.sentence.page for use in each.uses]
        for number in dict.fromkeys(pages):
            weight = (
                1.0
                if number == page
                else min(0.9, 0.2 * len(each.words) + 0.05 * pages.count(number))
            )
            mentions.append(Mention(key=each.key, page=number, weight=weight))
        for key in dict.fromkeys(within[at.definition.number]):
            if position[key] < position[each.key]:
                links.append(
                    Link(
                        source=each.key,
                        target=key,
                        type="depends_on",
                        confidence=RULE_CONFIDENCE,
                        evidence=quote,
                    )
                )
    return ConceptMap(terms=terms, mentions=mentions, links=links)
