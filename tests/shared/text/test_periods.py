from datetime import date

import pytest

from buddy_shared.text.periods import in_words, periods_in

# A Wednesday.
TODAY = date(2023, 6, 14)


def read(text, leaning="past"):
    return [in_words(each.period) for each in periods_in(text, TODAY, leaning=leaning)]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("on 7 May 2023", "7 May 2023"),
        ("May 7th, 2023", "7 May 2023"),
        ("on 7 May,2023", "7 May 2023"),
        ("Sunday, the 7th of May", "7 May 2023"),
        ("2023-05-07T09:30:00Z", "7 May 2023"),
        ("2023/05/07", "7 May 2023"),
        ("25/12/2022", "25 December 2022"),
        ("12/25/2022", "25 December 2022"),
        ("Sept. 3", "3 September 2022"),
        ("on 29 February", "29 February 2020"),
        ("May 3-5", "3–5 May 2023"),
        ("in March", "March 2023"),
        ("in June", "June 2023"),
        ("last June", "June 2022"),
        ("this March", "March 2023"),
        ("in August last year", "August 2022"),
        ("October 2021", "October 2021"),
        ("in 2022", "2022"),
        ("Q2 2022", "April–June 2022"),
        ("last summer", "June–August 2022"),
        ("this summer", "June–August 2023"),
        ("last winter", "December 2022 – February 2023"),
        ("the spring of 2021", "March–May 2021"),
        ("the first week of May", "1–7 May 2023"),
        ("the last week of May 2022", "25–31 May 2022"),
        ("the second weekend of May", "13–14 May 2023"),
        ("the first half of 2022", "January–June 2022"),
        ("early June", "1–10 June 2023"),
        ("mid-April", "11–20 April 2023"),
        ("the end of May", "21–31 May 2023"),
        ("late 2021", "September–December 2021"),
        ("yesterday", "13 June 2023"),
        ("the day before yesterday", "12 June 2023"),
        ("tonight", "14 June 2023"),
        ("last Tuesday", "13 June 2023"),
        ("last Wednesday", "7 June 2023"),
        ("on Friday", "9 June 2023"),
        ("next Monday", "19 June 2023"),
        ("last week", "5–11 June 2023"),
        ("last weekend", "10–11 June 2023"),
        ("this past weekend", "10–11 June 2023"),
        ("next month", "July 2023"),
        ("last year", "2022"),
        ("three weeks ago", "21–27 May 2023"),
        ("a couple of days ago", "11–12 June 2023"),
        ("two months ago", "April 2023"),
        ("a few years ago", "2018–2021"),
        ("in the past two months", "14 April – 14 June 2023"),
        ("over the last week", "7–14 June 2023"),
        ("in the past month", "14 May – 14 June 2023"),
        ("between March and May 2021", "March–May 2021"),
        ("between August 11 and August 15 2022", "11–15 August 2022"),
        ("from November to February", "November 2022 – February 2023"),
        ("from 2019 to 2021", "2019–2021"),
        ("before 2020", "up to 31 December 2019"),
        ("after 3 May", "from 4 May 2023"),
        ("since April", "1 April – 14 June 2023"),
        ("the week before 9 June 2023", "2–8 June 2023"),
        ("the Friday before 9 June 2023", "2 June 2023"),
        ("two days after 9 June 2023", "11 June 2023"),
    ],
)
def test_words_name_their_days(text, days):
    assert read(text) == [days]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("in March", "March 2024"),
        ("on 5 June", "5 June 2024"),
        ("on Friday", "16 June 2023"),
        ("this weekend", "17–18 June 2023"),
        ("in two days", "16 June 2023"),
        ("yesterday", "13 June 2023"),
    ],
)
def test_a_plan_leans_to_the_future(text, days):
    assert read(text, "future") == [days]


@pytest.mark.parametrize(
    "text",
    [
        "I may go, and this may help",
        "May I ask?",
        "Those 2 may differ",
        "We had to march on",
        "It cost $2020",
        "I went from 2000 steps to 9000",
        "I spoke with April",
        "a fall in prices",
        "I read it in two days",
        "on 2023-02-31",
        "the last week of term",
        "every Monday",
        "",
    ],
)
def test_other_words_name_no_time(text):
    assert read(text) == []


def test_a_mention_spans_its_words_and_says_whether_its_year_was_given():
    text = "We met in early March and again the week before 9 June 2023."
    found = [(text[each.start : each.end], each.has_year) for each in periods_in(text, TODAY)]
    assert found == [("early March", False), ("the week before 9 June 2023", True)]


def test_two_times_joined_by_and_stay_apart():
    assert read("in March and May") == ["March 2023", "May 2023"]
