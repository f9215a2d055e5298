"""Sentences, pages and topics of a transcript."""

import re
from itertools import pairwise

import pytest

from buddy_shared.contracts.refs import Ref, clock
from buddy_shared.text.sentences import page_sentences
from tests.support.lectures import SUBJECTS, automatic_captions, spoken_words, srt, stamp
from tests.support.parsed import parse


@pytest.fixture(scope="module")
def lecture():
    return parse(automatic_captions(spoken_words()), "landforms.srt")


def sentences(book):
    return [page.text[start:end] for page in book.pages for start, end in page_sentences(page)]


def test_only_capitals_and_stops_are_added(lecture):
    text = " ".join(page.text for page in lecture.pages)
    assert re.sub("[.?]", "", text).lower().split() == spoken_words()
    assert all(each[0].isupper() and each[-1] in ".?" for each in sentences(lecture))
    assert "guessed where sentences end" in lecture.warnings[0]


def test_english_sentences_end_where_the_wording_turns():
    expected = [
        "The heart has four chambers and two of them pump blood to the lungs and the body.",
        "So if you listen with a stethoscope you can hear the valves close one after another.",
        "Now let's look at what happens when one of those valves starts to leak a little.",
        "Does anyone know what that sound is called in the clinic?",
    ]
    words = re.sub("[.?]", "", " ".join(expected)).lower().split()
    assert sentences(parse(automatic_captions(words), "a.srt")) == expected


def test_a_pause_ends_a_sentence_that_no_word_would():
    first = "most of the salt in the sea was washed out of rocks by rain"
    second = "evaporation leaves it behind in shallow basins near the warmer coasts"
    cues = [(0, 4, first), (7, 11, second)]
    text = "".join(f"{stamp(start)} --> {stamp(end)}\n{line}\n\n" for start, end, line in cues)
    assert sentences(parse(text, "a.srt")) == [f"{first.capitalize()}.", f"{second.capitalize()}."]


def test_chinese_gets_stops_and_commas_but_none_inside_a_clause():
    lines = ["如果月球离地球更近", "潮汐就会比现在大得多", "大家听明白了吗"]
    lines += ["接下来我们把", "太阳的引力也考虑进来", "再用 Python 算一算潮差"]
    assert sentences(parse(srt(lines), "a.srt")) == [
        "如果月球离地球更近，潮汐就会比现在大得多，大家听明白了吗？",
        "接下来我们把太阳的引力也考虑进来，再用 Python 算一算潮差。",
    ]


def test_a_chinese_word_that_a_cues_end_cuts_is_whole_again():
    book = parse(srt(["海水每天都会涨落两次这种现", "象叫做潮汐主要由月球引起"]), "a.srt")
    assert "这种现象叫做" in book.pages[0].text


def test_punctuated_captions_are_left_as_they_are():
    lines = ["Dr. Reyes measured it, so", "we know. iPhones were not used"]
    assert parse(srt(lines), "a.srt").pages[0].text == " ".join(lines)


def test_pages_last_about_two_minutes_and_are_labelled_by_their_start(lecture):
    starts = [page.spoken()[0] for page in lecture.pages]
    assert [page.label for page in lecture.pages] == list(map(clock, starts))
    assert all(60 <= after - before <= 183 for before, after in pairwise(starts))


def test_a_quote_has_the_time_of_its_cue(lecture):
    page = next(page for page in lecture.pages if "stalactite" in page.text)
    at = page.text.index("stalactite")
    ref = Ref.within("doc", lecture, page.number, at, at + len("stalactite"))
    seconds = spoken_words().index("stalactite") // 7 * 3
    assert (ref.type, ref.start_time, ref.end_time) == ("video", clock(seconds), clock(seconds + 3))


def test_one_long_cue_still_gives_pages_with_times_of_their_own():
    book = parse(srt([" ".join(spoken_words())], seconds=900), "a.srt")
    assert len({page.label for page in book.pages}) == len(book.pages) > 5


def topic_at(book, section):
    text = book.pages[section.page - 1].text[section.offset :]
    return re.findall("|".join(SUBJECTS), text)[0]


def test_sections_follow_the_subjects_and_are_named_for_them():
    book = parse(automatic_captions(spoken_words(70)), "a.srt")
    tops = [section for section in book.sections if section.level == 1]
    assert [topic_at(book, section) for section in tops] == list(SUBJECTS)
    assert all(topic_at(book, section) in section.title.lower() for section in tops)


def test_a_long_lecture_has_subtopics_and_no_title_twice():
    sections = parse(automatic_captions(spoken_words(200)), "a.srt").sections
    assert 5 <= sum(section.level == 1 for section in sections) <= 10
    assert {section.level for section in sections} == {1, 2}
    assert len({section.title for section in sections}) == len(sections)


def test_chinese_sections_are_named_by_words():
    subjects = ["冰川", "火山", "河流", "沙漠", "森林"]
    patterns = ["我们来观察{}", "{}的变化很慢", "所以研究{}并不容易", "这就是{}的特点"]
    lines = [pattern.format(subject) for subject in subjects for pattern in patterns * 8]
    titles = [section.title for section in parse(srt(lines), "a.srt").sections]
    assert [title[:2] for title in titles] == subjects
