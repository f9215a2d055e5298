"""From a book to its concept map."""

from pathlib import Path

from buddy_extract.concepts.candidates import survey
from buddy_extract.concepts.company import Company
from buddy_extract.concepts.definitions import quote_definition
from buddy_extract.concepts.examples import find_example
from buddy_extract.concepts.model import SHIPPED, load_weights
from buddy_extract.concepts.naming import name_of
from buddy_extract.concepts.prerequisites import link_concepts
from buddy_extract.concepts.profiles import profile_all
from buddy_extract.concepts.quotable import Quotable
from buddy_extract.concepts.salience import weigh_mentions
from buddy_extract.concepts.selection import Concept, choose
from buddy_extract.summaries.gist import summarise
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.concepts import ConceptMap, Term

# How far a concept found by rules is trusted, until a model or the reader confirms it.
RULE_CONFIDENCE = 0.5


def map_concepts(book: Book, weights: Path = SHIPPED) -> ConceptMap:
    """Find a book's terms, their weight on each page, their links, and each section's gist."""
    model = load_weights(weights)
    read = survey(book)
    concepts = choose(profile_all(read), model.term)
    quotable = Quotable(read.sentences)
    company = Company(concepts, read.sentences)
    terms = (_term(concept, quotable, company) for concept in concepts)
    return ConceptMap(
        terms=sorted(terms, key=lambda term: (term.page, term.key)),
        mentions=weigh_mentions(concepts, model.page),
        links=link_concepts(concepts, read.sentences, RULE_CONFIDENCE),
        summaries=summarise(book, read.sentences, concepts, quotable),
    )


def _term(concept: Concept, quotable: Quotable, company: Company) -> Term:
    candidate, introduction = concept.candidate, concept.introduction
    return Term(
        key=candidate.key,
        name=name_of(candidate),
        aliases=candidate.aliases,
        page=introduction.use.sentence.page,
        definition=quote_definition(concept, quotable.sentences),
        example=find_example(concept, quotable),
        context=company.of(concept),
        confidence=RULE_CONFIDENCE,
    )
