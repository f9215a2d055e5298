"""Which of a chapter's prerequisites are asked about, and when the asking ends."""

from datetime import timedelta

from buddy_chat.review.readiness import assess
from buddy_shared.contracts.graph import Chapter, Prerequisite
from tests.chat.review.learners import NOW, graph_of, learner_of, ref

GRAPH = graph_of(dict.fromkeys("abcdefghij", ()))
CHAPTER = Chapter(
    title="Waves",
    ref=ref(20),
    needs=[
        Prerequisite(**dict(each), depth=0, needed_by=None, strength=1 - n / 20, novelty=1)
        for n, each in enumerate(GRAPH.concepts)
    ],
)


def readiness(happenings=(), pages_seen=(), **later):
    return assess(CHAPTER, learner_of(GRAPH, happenings, pages_seen), NOW + timedelta(**later))


def asked(*arguments, **later):
    return "".join(each.name for each in readiness(*arguments, **later).cards)


def each_of(names, what):
    return [(name, what, NOW) for name in names]


def test_it_asks_about_what_matters_most_and_is_least_certain():
    assert asked() == "abcde"
    assert asked([], {1}) == "bcdef"
    assert asked(each_of("b", "understood")) == "acdef"
    assert asked(each_of("h", "stuck"), {8}) == "abcdh"


def test_a_proper_name_that_the_book_never_defines_is_no_prerequisite():
    graph = GRAPH.model_copy(deep=True)
    graph.concepts[0] = graph.concepts[0].model_copy(update={"name": "Fortran"})
    found = assess(CHAPTER, learner_of(graph), NOW)
    assert "".join(each.name for each in found.prerequisites) == "bcdefghi"


def test_answers_use_up_the_questions_and_the_verdict_admits_what_was_not_asked():
    assert asked(each_of("abc", "good")) == "de"
    found = readiness(each_of("abcde", "good"))
    assert (found.verdict, found.cards) == ("ready", [])
    assert "3 went unchecked" in found.message


def test_misses_are_named_in_the_books_order_and_asked_again_after_time_to_read():
    answers = each_of("ace", "good") + each_of("db", "again")
    found = readiness(answers, minutes=1)
    assert found.verdict == "not_yet"
    assert found.message == "Before “Waves”, go over “b” on p. 2 and “d” on p. 4."
    assert asked(answers, hours=1) == "bd"


def test_new_trouble_is_asked_about_even_after_a_verdict():
    assert asked(each_of("abcde", "good") + each_of("g", "stuck")) == "g"


def test_a_pass_of_long_ago_no_longer_counts():
    answers = each_of("abcdefgh", "good")
    assert readiness(answers, days=2).message == "You are ready for “Waves”."
    assert asked(answers, days=200) == "abcde"
