from buddy_extract.concepts.mapping import map_concepts
from buddy_graph.senses import same_sense
from buddy_shared.contracts.concepts import Term
from tests.support.books import book_of

BOTANY = """A tree is a woody plant with a trunk, a root and many a leaf. A tree draws water from
the soil. Each branch of a tree holds a leaf up to the sunlight."""
FORESTRY = """Plant the tree in damp soil. Give the tree water until its trunk is woody.
Sunlight must reach the tree."""
ALGORITHMS = """A tree is a data structure with a root and many a leaf. A search of a tree follows
one pointer at each branch. A balanced tree keeps the records sorted in memory."""
DEFINING = """The null hypothesis is the assumption that an observed effect is due to chance.
A test weighs the data against the null hypothesis."""
USING = """The trial began from the null hypothesis, and the drug had a large effect. Chance could
not explain the data, so the doctors rejected the null hypothesis."""


def term(text, key):
    terms = map_concepts(book_of(text.replace("\n", " "))).terms
    return next(each for each in terms if each.key == key)


def named(key, *aliases):
    return Term(key=key, name=key, aliases=aliases, page=1, context={"net": 1}, confidence=0.5)


def test_a_word_is_one_concept_within_a_subject_and_two_across_subjects():
    assert same_sense(term(BOTANY, "tree"), term(FORESTRY, "tree"))
    assert not same_sense(term(BOTANY, "tree"), term(ALGORITHMS, "tree"))


def test_a_term_that_one_text_only_uses_is_the_one_that_another_defines():
    used = term(USING, "null hypothesis")
    assert used.definition is None
    assert same_sense(used, term(DEFINING, "null hypothesis"))


def test_an_acronym_joins_its_long_form_but_not_another():
    machine = named("automated teller machine", "atm")
    assert same_sense(machine, named("atm"))
    assert not same_sense(machine, named("asynchronous transfer mode", "atm"))


def test_terms_with_no_name_in_common_are_never_one():
    assert not same_sense(named("trawl"), named("seine"))


def test_terms_stored_without_a_context_are_not_linked():
    bare = named("tree").model_copy(update={"context": {}})
    assert not same_sense(bare, bare)
