"""The search from a missed card to the gap, and the path back up."""

from datetime import timedelta
from types import SimpleNamespace

import pytest

from buddy_chat.review.gaps import gap_at
from buddy_chat.review.reliance import reliance
from buddy_chat.review.walk import MAX_QUESTIONS, PASSES_THAT_CLEAR, next_step, step_for
from buddy_shared.contracts.graph import GetPlace, Prerequisite, ReadingPath, Step
from tests.chat.review.learners import NOW, graph_of, learner_of

ASIDES = {f"aside {n}": [] for n in range(30)}
MATTER = {
    "atom": [],
    "heat": [],
    "bond": ["atom"],
    **ASIDES,
    "molecule": ["bond"],
    "melting": ["heat"],
    "plastic": ["molecule", "melting"],
}
LADDER = {f"rung {n}": [f"rung {n - 1}"] * bool(n) for n in range(40)}


def walk(needs, first, fails=(), **history):
    graph, passed = graph_of(needs), {first: False}
    while not (step := next_step(graph, passed, **history)).found:
        assert step.concept.id not in passed
        passed[step.concept.id] = step.concept.id not in fails
    return list(passed)[1:], step.concept.id


@pytest.mark.parametrize(
    "fails",
    [["molecule"], ["bond", "molecule"], ["atom", "bond", "molecule"], ["heat", "melting"]],
)
def test_the_lowest_miss_is_the_gap_and_what_lies_between_in_the_book_is_not_asked(fails):
    asked, gap = walk(MATTER, "plastic", fails)
    assert gap == fails[0]
    assert ASIDES.keys().isdisjoint(asked)


def test_a_lucky_guess_does_not_hide_what_lies_beneath():
    assert walk(MATTER, "plastic", {"bond"})[1] == "bond"


def test_a_concept_whose_links_were_missed_is_checked_against_what_most_others_need():
    needs = {"set": [], **ASIDES, "map": ["set"], "group": ["set"], "ring": []}
    assert walk(needs, "ring", {"set"}) == (["set"], "set")


def test_mere_forgetting_costs_few_questions():
    asked, gap = walk(LADDER, "rung 39")
    assert gap == "rung 39"
    assert 0 < len(asked) <= PASSES_THAT_CLEAR


def test_a_reader_who_misses_everything_is_not_asked_for_ever():
    asked, gap = walk(LADDER, "rung 39", LADDER)
    assert len(asked) == MAX_QUESTIONS
    assert gap in asked


def test_a_long_book_does_not_drown_a_concepts_own_links():
    needs = {f"term {n}": [f"term {n - 1}"] * (n % 2) for n in range(2000)}
    assert walk(needs, "term 1999", {"term 1998"}) == (["term 1998"], "term 1998")


def test_the_first_concept_of_a_book_is_its_own_gap():
    assert walk(MATTER, "atom") == ([], "atom")


def test_old_trouble_is_asked_first_and_what_is_known_is_not_asked():
    assert walk(MATTER, "plastic")[0][0] != "heat"
    assert walk(MATTER, "plastic", troubled={"heat"})[0][0] == "heat"
    asked, _ = walk(MATTER, "plastic", known={"molecule", "heat"})
    assert {"molecule", "heat"}.isdisjoint(asked)
    assert "bond" in asked


def test_the_walks_own_answers_do_not_count_again_as_history():
    graph = graph_of(MATTER)
    passed = {"plastic": False, "molecule": False, "melting": True}
    history = {"known": {"melting"}, "troubled": {"plastic", "molecule"}}
    assert next_step(graph, passed, **history) == next_step(graph, passed)


def test_a_prerequisite_that_the_book_comes_to_later_is_asked():
    assert walk({"limit": ["sequence"], "sequence": []}, "limit", {"sequence"})[1] == "sequence"


def test_a_proper_name_is_asked_about_only_if_the_book_says_what_it_is():
    graph = graph_of({"Fortran": [], "loop": ["Fortran"]})
    assert next_step(graph, {"loop": False}).found
    definition = "Fortran is a language that compiles formulas into machine code."
    graph.concepts[0] = graph.concepts[0].model_copy(update={"definition": definition})
    assert next_step(graph, {"loop": False}).concept.id == "Fortran"


def test_what_builds_on_the_miss_is_not_asked_though_it_shares_the_page():
    graph = graph_of({"harmonic": [], "series": ["harmonic"], "timbre": ["series"]})
    graph.concepts[1] = graph.concepts[1].model_copy(update={"page": 1})
    assert next_step(graph, {"harmonic": False}).found


def test_a_card_missed_a_moment_ago_counts_without_being_asked_again():
    learner = learner_of(graph_of(MATTER), [("molecule", "again", NOW)])
    step, answers = step_for(learner, {"plastic": False}, NOW + timedelta(minutes=1))
    assert (step.concept.id, answers) == ("bond", {"plastic": False, "molecule": False})
    step, answers = step_for(learner, {"plastic": False}, NOW + timedelta(hours=1))
    assert (step.concept.id, answers) == ("molecule", {"plastic": False})


def test_two_ways_down_are_surer_than_one():
    needs = {"a": [], "b": ["a"], "c": ["a"], "one": ["b"], "two": ["b", "c"]}
    below = reliance(graph_of(needs))
    assert 0 < below["one"]["a"] < below["two"]["a"] < 1
    assert "c" not in below["one"]


class Book:
    """Graph, for which every earlier concept is on the usual path."""

    def __init__(self, graph):
        rank = {"depth": 1, "needed_by": None, "strength": 1, "novelty": 1}
        self._steps = [
            Step(page=c.page, ref=c.ref, section="", concepts=[Prerequisite(**dict(c), **rank)])
            for c in graph.concepts[:-1]
        ]

    async def ask(self, request):
        if isinstance(request, GetPlace):
            return SimpleNamespace(section=f"Section {request.page}")
        return ReadingPath(steps=self._steps)


async def end_at(name, passed):
    learner = learner_of(graph := graph_of(MATTER))
    gap, first = learner.concept(name), learner.concept("plastic")
    return await gap_at(Book(graph), "me", learner, gap, first, {"plastic": False} | passed)


async def test_the_path_leads_from_the_gap_through_only_what_rests_on_it():
    gap = await end_at("bond", {"bond": False, "atom": True})
    assert [c.name for s in gap.path.steps for c in s.concepts] == ["bond", "molecule", "plastic"]
    assert gap.path.steps[0].section == "Section 3"
    assert "“bond”, which comes before “plastic”. It is explained on p. 3." in gap.message


async def test_a_miss_from_before_the_gap_is_named_and_does_not_turn_the_path_back():
    gap = await end_at("plastic", {"heat": False})
    assert [c.name for s in gap.path.steps for c in s.concepts] == ["plastic"]
    assert gap.message.endswith("You also missed “heat” (p. 2).")


async def test_the_reader_is_told_that_they_knew_the_rest_only_if_they_did():
    assert "You knew" in (await end_at("plastic", {"bond": True})).message
    assert "You knew" not in (await end_at("plastic", {"bond": True, "heat": False})).message
    assert "You knew" not in (await end_at("plastic", {})).message
