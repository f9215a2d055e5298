import pytest

from buddy_chat.answers.composing import NOT_KNOWN, NOT_KNOWN_IN_CHINESE, compose
from buddy_chat.answers.questions import is_all_of, read_question
from buddy_shared.text.terms import term_key
from tests.chat.test_answers import by_keyword

PAGES = (
    "蜜蜂用舞蹈告诉同伴花蜜的方向。",
    "蜂蜜含水很少，所以不会发霉。",
    "蚂蚁靠气味找到回家的路。",
)


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("什么是线粒体？", "线粒体"),
        ("请问「线粒体」到底是什么意思呢", "线粒体"),
        ("线粒体的定义是什么?", "线粒体"),
        ("请解释一下主动运输。", "主动运输"),
        ("什么叫做 DNA 聚合酶", "DNA 聚合酶"),
        ("which 是做什么的？", "which"),
        ("What does 线粒体 mean?", "线粒体"),
    ],
)
def test_the_thing_to_define_is_found_however_it_is_asked_for(question, name):
    asked = read_question(question)
    assert (asked.name, asked.wants_meaning) == (name, True)
    assert is_all_of(asked.subject, term_key(name))


@pytest.mark.parametrize("question", ["蜂蜜不发霉是为什么？", "为什么是蜜蜂？", "蜜蜂怎么跳舞？"])
def test_a_why_or_how_asks_for_no_meaning(question):
    assert not read_question(question).wants_meaning


def test_a_question_about_more_than_a_concept_is_not_about_its_meaning():
    assert not is_all_of(read_question("线粒体的大小是什么？").subject, term_key("线粒体"))


@pytest.mark.parametrize(
    ("question", "page"), [("为什么蜂蜜不会发霉？", 1), ("蚂蚁是怎样寻找回家的路的？", 2)]
)
def test_the_sentence_that_answers_is_quoted(question, page):
    assert by_keyword(question, *PAGES) == [PAGES[page]]


def test_sharing_a_word_or_two_is_no_answer():
    assert by_keyword("候鸟迁徙时怎样辨别方向？", *PAGES) == []


def test_not_knowing_is_said_in_the_language_of_the_question():
    assert compose([], [], question="什么是 git rebase？").answer == NOT_KNOWN_IN_CHINESE
    assert compose([], [], question="What is 线粒体?").answer == NOT_KNOWN


def test_a_question_may_point_at_the_page():
    assert read_question("这一页讲的是什么？").about_the_page
    assert not read_question("蜂蜜是什么？").about_the_page
