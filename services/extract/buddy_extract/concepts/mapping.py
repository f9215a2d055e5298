"""From a book to its concept map."""

from pathlib import Path

from buddy_extract.concepts.candidates import survey
from buddy_extract.concepts.company import Company
from buddy_extract.concepts.definitions import quote_definition
from buddy_extract.concepts.examples import find_example
from buddy_extract.concepts.model import SHIPPED, Logistic, load_weights
from buddy_extract.concepts.naming import name_of
from buddy_extract.concepts.prerequisites import link_concepts
from buddy_extract.concepts.profiles import profile_all
from buddy_extract.concepts.quotable import Quotable
from buddy_extract.concepts.salience import weigh_mentions
from buddy_extract.concepts.selection import Concept, choose
from buddy_extract.keyterms.reading import Reading, grammar_of, read
from buddy_extract.summaries.gist import summarise
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.concepts import ConceptMap, Term

# How far a concept found by rules is trusted, until a model or the reader confirms it.
RULE_CONFIDENCE = 0.5


def map_concepts(book: Book, weights: Path = SHIPPED) -> ConceptMap:
    """Find a book's terms, their weight on each page, their links, and each section's gist."""
    model = load_weights(weights)
    if grammar := grammar_of(book):
        found = read(book, grammar)
        quotable = grammar.quotable(found.sentences)
    else:
        found = _read_written_english(book, model.term)
        quotable = Quotable(found.sentences)
    concepts, sentences = found.concepts, found.sentences
    company = Company(concepts, sentences)
    terms = (_term(concept, found, quotable, company) for concept in concepts)
    return ConceptMap(
        terms=sorted(terms, key=lambda term: (term.page, term.key)),
        mentions=weigh_mentions(concepts, model.page),
        links=link_concepts(concepts, sentences, RULE_CONFIDENCE),
        summaries=summarise(book, sentences, concepts, quotable),
    )


def _read_written_english(book: Book, model: Logistic) -> Reading:
    surveyed = survey(book)
    concepts = choose(profile_all(surveyed), model)
    return Reading(
        surveyed.sentences,
        concepts,
        names={each.key: name_of(each.candidate) for each in concepts},
        definitions={each.key: quote_definition(each, surveyed.sentences) for each in concepts},
    )


def _term(concept: Concept, found: Reading, quotable: Quotable, company: Company) -> Term:
    candidate, introduction = concept.candidate, concept.introduction
    return Term(
        key=candidate.key,
        name=found.names[concept.key],
        aliases=candidate.aliases,
        page=introduction.use.sentence.page,
        definition=found.definitions[concept.key],
        example=find_example(concept, quotable),
        context=company.of(concept),
        confidence=RULE_CONFIDENCE,
    )
