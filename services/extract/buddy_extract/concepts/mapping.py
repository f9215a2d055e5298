"""From a book to its concept map."""

from pathlib import Path

from buddy_extract.concepts.candidates import survey
from buddy_extract.concepts.model import SHIPPED, load_weights
from buddy_extract.concepts.naming import name_of
from buddy_extract.concepts.prerequisites import link_concepts
from buddy_extract.concepts.profiles import profile_all
from buddy_extract.concepts.salience import weigh_mentions
from buddy_extract.concepts.selection import Concept, choose
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.concepts import ConceptMap, Term

# How far a concept found by rules is trusted, until a model or the reader confirms it.
RULE_CONFIDENCE = 0.5


def map_concepts(book: Book, weights: Path = SHIPPED) -> ConceptMap:
    """Find a book's terms, their weight on each page, and the links between them."""
    model = load_weights(weights)
    read = survey(book)
    concepts = choose(profile_all(read), model.term)
    return ConceptMap(
        terms=sorted(map(_term, concepts), key=lambda term: (term.page, term.key)),
        mentions=weigh_mentions(concepts, model.page),
        links=link_concepts(concepts, read.sentences, RULE_CONFIDENCE),
    )


def _term(concept: Concept) -> Term:
    candidate, introduction = concept.candidate, concept.introduction
    return Term(
        key=candidate.key,
        name=name_of(candidate),
        aliases=candidate.aliases,
        page=introduction.use.sentence.page,
        definition=introduction.definition.quote() if introduction.definition else None,
        confidence=RULE_CONFIDENCE,
    )
