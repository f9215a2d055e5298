import pytest

from buddy_chat.answers.choosing import choose
from buddy_chat.answers.composing import compose
from buddy_chat.answers.questions import read_question
from buddy_chat.answers.sentences import shortlist
from buddy_shared.contracts.retrieve import Hit
from buddy_shared.text.passages import passages
from tests.support.books import book_of


def hits_in(*pages, document_id="doc", title="A Book"):
    found = passages(document_id, book_of(*pages, title=title))
    return [Hit(**dict(each), score=1) for each in found]


def by_keyword(question, *pages):
    return [each.quote for each in choose(shortlist(read_question(question), hits_in(*pages)), [])]


@pytest.mark.parametrize(
    ("question", "subject"),
    [
        ("What is a p-value?", "a p-value"),
        ("what's the mean again", "the mean"),
        ("What does DNA stand for?", "DNA"),
        ("Can you please explain osmosis to me?", "osmosis"),
        ("What is meant by gross domestic product (GDP)?", "gross domestic product"),
        ("I don't understand entropy.", "entropy"),
        ("entropy", "entropy"),
    ],
)
def test_the_thing_to_define_is_found_however_it_is_asked_for(question, subject):
    assert read_question(question).subject == subject


def test_the_sentence_after_the_match_is_quoted_with_it():
    page = "Wasps are thin. Bees dance for a reason. The steps point to flowers.\n\nAnts march on."
    assert by_keyword("Why do bees dance?", page) == [
        "Bees dance for a reason.",
        "The steps point to flowers.",
    ]


def test_a_sentence_that_leans_on_the_one_before_brings_it_along():
    page = "Honey holds little water. This keeps mould from growing."
    assert by_keyword("What keeps mould from growing?", page)[0] == "Honey holds little water."


def test_an_exercise_gives_way_to_an_explanation():
    pages = ("Exercise 2. Explain why bees dance.", "Bees dance to show where the flowers are.")
    assert by_keyword("Why do bees dance?", *pages) == [pages[1]]


def test_sharing_only_the_common_words_of_a_question_is_no_answer():
    assert by_keyword("Do bees migrate to Africa?", "Bees make honey.", "Bees live in hives.") == []


def test_nearness_in_meaning_makes_up_for_missing_words_and_distance_outweighs_shared_ones():
    hits = hits_in("The hive hums at dusk.", "A quilting bee meets at night.")
    sentences = shortlist(read_question("bee at night"), hits)
    cosines = [0.75 if "hive" in each.text else 0.2 for each in sentences]
    assert [each.quote for each in choose(sentences, cosines)] == ["The hive hums at dusk."]


def test_documents_are_named_when_an_answer_draws_on_several():
    hits = hits_in("Bees dance at noon.") + hits_in(
        "Some bees never dance.", document_id="b", title="B"
    )
    citations = choose(shortlist(read_question("bees dance"), hits), [])
    assert compose(citations, []).answer == (
        "Bees dance at noon. (A Book, p. 1)\n\nSome bees never dance. (B, p. 1)"
    )
