from datetime import date
from typing import get_args

import pytest

from buddy_chat.inquiry import arguments
from buddy_chat.inquiry.checks import for_search, is_relevant
from buddy_chat.inquiry.following import dangles, standalone
from buddy_chat.inquiry.routing import Router
from buddy_chat.phrasing.requests import is_a_request
from buddy_chat.phrasing.statements import statements_in
from buddy_shared.contracts.inquiry import ToolName
from buddy_shared.errors import UnavailableError
from buddy_shared.tools import tools

PRICING = "What did I say about pricing in January?"


@pytest.mark.parametrize(
    ("prev", "text", "meant"),
    [
        ([PRICING], "how about in June?", "What did I say about pricing in June?"),
        ([PRICING], "June?", "What did I say about pricing in June?"),
        ([PRICING, "and in June?"], "and hiring?", "What did I say about hiring in June?"),
        ([PRICING], "What did I say about it in May?", "What did I say about pricing in May?"),
        (["What is variance?"], "How is it computed?", "How is variance computed?"),
        (["What is variance?"], "what about the mean?", "What is the mean?"),
        (["Where does Maria work?"], "What is her dog called?", "What is Maria's dog called?"),
        (["When did I buy my car?"], "How much did it cost?", "How much did my car cost?"),
        (["How is my fitness?"], "what about my finances?", "How is my finances?"),
        (["Compare me"], "last year", "Compare me with last year?"),
        (["Compare me with last year"], "how about Sam?", "Compare me with Sam?"),
        (["Compare me with Sam"], "and last year?", "Compare me with last year?"),
    ],
)
def test_a_follow_up_is_made_to_stand_alone(prev, text, meant):
    assert standalone(text, prev) == meant


@pytest.mark.parametrize(
    "text",
    [
        "What is a histogram?",
        "histogram",
        "I moved to Leeds",
        "So tired today",
        "And where do I work?",
        "What is IT governance?",
        "What is a tuple and how is it made?",
        "How long does it take to boil an egg?",
    ],
)
def test_what_stands_alone_is_left_as_it_is(text):
    assert standalone(text, [PRICING]) == text
    assert not dangles(text)


@pytest.mark.parametrize("text", ["how about in June?", "What is it?", "why?"])
def test_a_follow_up_to_nothing_dangles(text):
    assert dangles(standalone(text, []))


def test_only_statements_are_to_be_remembered():
    assert statements_in("I moved to Leeds. Where can I swim?") == "I moved to Leeds."
    for text in ("my strengths and weaknesses", "I need some advice", "Suppose I quit", PRICING):
        assert statements_in(text) == ""


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("I start a new job soon, so tell me what I am good at.", True),
        ("I have a free evening. Suggest something", True),
        ("I overspent again. what should i cut", True),
        ("Dig up what I wrote in May.", True),
        ("waht are my goals", True),
        ("Kindly rank my scores.", True),
        ("I overspent again. Will cut back tomorrow.", False),
        ("Kindly offered a lift by my neighbour.", False),
        ("Picture frames arrived today.", False),
    ],
)
def test_a_request_needs_no_question_mark_and_may_follow_a_statement(text, asks):
    assert is_a_request(text) == asks


def test_courtesies_are_not_searched_for():
    assert for_search("Hey Buddy, could you tell me where I live, thanks") == "where I live"
    assert for_search("So tired") == "So tired"


def test_the_weather_is_relevant_only_as_a_memory():
    assert not is_relevant("What is the weather like?")
    assert is_relevant("What did I say about the weather?")


@pytest.mark.parametrize(
    ("text", "later", "earlier"),
    [
        ("Compare me with last year", None, date(2023, 6, 20)),
        ("Have I improved since January?", None, date(2024, 1, 31)),
        ("Compare May with February", date(2024, 5, 31), date(2024, 2, 29)),
        ("this year vs 2022", None, date(2022, 12, 31)),
        ("Am I better than I used to be?", None, date(2024, 3, 20)),
    ],
)
def test_the_times_of_a_comparison_count_back_from_the_end_of_the_data(text, later, earlier):
    assert arguments.compared_times(text, date(2024, 6, 20))[:2] == (later, earlier)


def test_a_site_is_named_in_any_case_but_never_by_part_of_a_word():
    assert arguments.site_in("Compare me with Mary Ann's", ["me", "mary-ann", "ann"]) == "mary-ann"
    assert arguments.site_in("Compare me with Sammy", ["me", "sam"]) is None


def test_every_declared_tool_can_be_called():
    by_name_alone = {"ask", "list_sites", "due_cards", "answer_card", "readiness"}
    assert set(tools()) == {*get_args(ToolName), *by_name_alone}
    assert not any(tools()[name].examples for name in by_name_alone)


class NoModel:
    async def ask(self, _):
        raise UnavailableError("There is no embedding model.")


@pytest.mark.parametrize(
    ("text", "tool"),
    [
        ("Please rate my fitness", "dimension_scoring"),
        ("What should I focus on tomorrow?", "action_recommender"),
        ("What is the difference between a set and a list?", "search"),
        ("I keep spending more when I am stressed", "remember"),
        ("Nadia beat me at squash again yesterday.", "remember"),
        ("any corelations in my spendign", "pattern_analysis"),
    ],
)
async def test_questions_are_routed_by_their_words_with_no_embedding_model(text, tool):
    assert await Router(NoModel()).route(text, may_tell="?" not in text) == tool


async def test_a_question_about_someone_else_never_gets_the_owners_profile():
    tool = await Router(NoModel()).route("What are Maria's skills and goals?", may_tell=False)
    assert tool in ("memory_query", "search")
